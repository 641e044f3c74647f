//! What a search has proved about the cost of the cheapest plan, whether or not it has found one.

use super::{Run, Termination};
use crate::heuristics::Guarantee;
use crate::limits::GaveUp;
use crate::model::exact;
use crate::search::Strategy;
use crate::source::text::number;

impl Run {
    /// What no plan can cost less than. `None` if nothing is proved, or if there is no plan.
    pub fn lower_bound(&self) -> Option<f64> {
        let task = &self.space.ground().task;
        match self.ending() {
            _ if task.metric_ignored => return None,
            Some(Termination::Solved(goal)) if self.suboptimality_reason().is_none() => {
                return Some(self.cost(goal));
            }
            _ if self.timing_doubt().is_some() => return self.floor().filter(|it| it.is_finite()),
            Some(Termination::Solved(_))
                if self.rounding_doubt().is_some() && self.search.doubt().is_none() =>
            {
                return None;
            }
            Some(Termination::Unsolvable | Termination::Failed(_)) => return None,
            Some(Termination::GaveUp(GaveUp::Below(cost))) if self.has_tried_every_path() => {
                return Some(cost.min(self.rounding_bound()));
            }
            _ => {}
        }
        let is_admissible = self.search.heuristic().guarantee() >= Guarantee::Admissible;
        let bound = (is_admissible && self.space.has_no_negative_cost()).then(|| {
            self.frontier()
                .max(self.earlier_bound)
                .max(self.search.initial_h())
                .min(self.rounding_bound())
        });
        bound.into_iter().chain(self.floor()).reduce(f64::max).filter(|bound| bound.is_finite())
    }

    /// Whether an empty open list means that every state was reached by its cheapest path.
    fn has_tried_every_path(&self) -> bool {
        let rules = self.search.rules();
        matches!(rules.strategy, Strategy::AStar { .. })
            && rules.reopen
            && self.drops_no_state()
            && self.space.has_no_negative_cost()
    }

    fn drops_no_state(&self) -> bool {
        let rules = self.search.rules();
        self.search.space().is_exact() && rules.beam.is_none() && rules.depth.is_none()
    }

    /// With an admissible heuristic, A* always has a node of a cheapest plan on its open list, so it
    /// pops no f above that plan's cost (Hart, Nilsson and Raphael, 1968).
    fn frontier(&self) -> f64 {
        let (search, rules) = (&self.search, self.search.rules());
        let is_consistent = search.heuristic().guarantee() == Guarantee::Consistent;
        let bound = match rules.strategy {
            _ if !self.drops_no_state() || rules.lazy || rules.has_several_queues() => 0.0,
            Strategy::AStar { weight } if rules.reopen || (is_consistent && weight <= 1.0) => {
                exact::divide(search.current_priority(), weight.max(1.0))
            }
            Strategy::IdaStar if rules.is_tree_search() => {
                search.bounds().last().copied().unwrap_or_default()
            }
            _ => 0.0,
        };
        bound.min(rules.below.unwrap_or(f64::INFINITY))
    }
}

/// A lower bound as a sentence, without the full stop.
pub fn no_plan_under(bound: f64) -> String {
    // Rounding up would claim more than was proved.
    format!("No plan costs less than {}", number(exact::multiply(bound, 1e3).floor() / 1e3))
}
