//! What a run may not claim, because of rounding.

use super::Run;
use crate::ground::Num;
use crate::limits::GaveUp;
use crate::model::exact;
use crate::search::{NodeId, SearchStatus};
use crate::source::text::numbers_apart;

impl Run {
    /// What an empty open list comes to, if steps were left out that rounding could change.
    pub(super) fn undecided(&self) -> Option<GaveUp> {
        Some(GaveUp::Rounding(self.search.doubt()?.0.name(self.space.ground())))
    }

    /// What no plan through a step that was left out can cost less than.
    pub(super) fn rounding_bound(&self) -> f64 {
        match self.search.doubt() {
            None => f64::INFINITY,
            Some(_) if self.space.has_rewards() => f64::NEG_INFINITY,
            Some((doubt, g)) => exact::add(g, doubt.least_cost),
        }
    }

    /// Why rounding may hide a plan that is cheaper than the one found.
    pub(super) fn rounding_doubt(&self) -> Option<String> {
        let SearchStatus::Solved(goal) = self.search.status() else { return None };
        let cost = self.search.nodes().g(goal);
        if exact::is_clearly_less(self.rounding_bound(), cost) {
            let name = self.search.doubt()?.0.name(self.space.ground());
            return Some(format!("the rounding of {name} may hide a better plan"));
        }
        let step = self.finest_step(goal).filter(|step| exact::is_lost_beside(*step, cost))?;
        let [step, cost] = numbers_apart(step, cost);
        Some(format!("a difference of {step} in cost is lost to rounding beside {cost}"))
    }

    /// The least by which one step's cost is known to differ from another's, or from 0.
    fn finest_step(&self, goal: NodeId) -> Option<f64> {
        let (ground, nodes) = (self.space.ground(), self.search.nodes());
        let (fixed, some_vary) = self.space.finest_cost();
        let steps = nodes.ancestry(goal).take_while(|_| some_vary && self.backward.is_none());
        let varying = steps.filter_map(|node| nodes.parent(node)).filter_map(|(parent, id)| {
            let cost =
                Some(&ground.operators[id].cost).filter(|it| !matches!(it, Num::Const(_)))?;
            Some(cost.value(&self.space.layout().view(nodes.state(parent))))
        });
        fixed.into_iter().chain(crate::model::finest_difference(varying.collect())).reduce(f64::min)
    }
}
