//! h² for regression, as in HSPr: every pair is costed once from the start, and a subgoal looks its
//! pairs up.

use std::sync::Arc;

use super::task::{MOST_PAIRED, PairTask};
use super::working::PairCosts;
use crate::heuristics::relaxed::task::ALWAYS;
use crate::heuristics::relaxed::{value_propositions, wanting_any_value};
use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::limits::Limit;
use crate::space::{BackwardSpace, Condition, Space};

pub struct SubgoalH2 {
    space: Arc<BackwardSpace>,
    task: PairTask,
    costs: PairCosts,
    /// For each value.
    props: Vec<u32>,
}

impl SubgoalH2 {
    pub fn new(space: &Arc<BackwardSpace>) -> Result<Self, Limit> {
        let task = PairTask::new(&wanting_any_value(space), MOST_PAIRED)?;
        let costs = PairCosts::find(&task, space.forward.start(), true)?;
        let props = value_propositions(space, &task.relaxed);
        Ok(Self { space: space.clone(), task, costs, props })
    }

    /// The cheapest way to meet two conditions. There is none if one allows no value.
    fn cheapest(&self, first: &Condition, second: &Condition) -> (f64, Option<[u32; 2]>) {
        let pairs = first.allowed.iter().flat_map(|&a| {
            let others = second.allowed.iter().filter(move |&&b| first != second || a == b);
            others.map(move |&b| [self.props[a as usize], self.props[b as usize]])
        });
        let priced = pairs.map(|[a, b]| (self.costs.of(a, b), Some([a, b])));
        priced.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, None))
    }

    fn most_expensive(&self, node: &[u64]) -> (f64, Option<[u32; 2]>) {
        let conditions = &self.space.conditions(node);
        let pairs = (0..conditions.len()).flat_map(|at| {
            conditions[..=at].iter().map(move |other| self.cheapest(other, &conditions[at]))
        });
        pairs.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Some([ALWAYS; 2])))
    }
}

impl Heuristic for SubgoalH2 {
    fn estimate(&mut self, node: &[u64]) -> f64 {
        self.most_expensive(node).0
    }

    fn explain(&self, node: &[u64]) -> Explanation {
        match self.most_expensive(node).1 {
            Some(pair) => self.costs.explain(&self.task, &pair),
            None => Explanation::new("∞, as the conditions contradict one another"),
        }
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}
