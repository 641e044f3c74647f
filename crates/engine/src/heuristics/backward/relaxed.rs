//! A delete-relaxation heuristic for subgoals. Its relaxed task is built once, and reads the start
//! followed by a subgoal's words, which switch off the values that the subgoal rules out.

use crate::heuristics::relaxed::task::RelaxedTask;
use crate::heuristics::{Explanation, Guarantee, Heuristic, Step};
use crate::limits::Limit;
use crate::space::{BackwardSpace, Bits, Space};

pub struct RelaxedSubgoals {
    forward: Box<dyn Heuristic>,
    start: Vec<u64>,
}

impl RelaxedSubgoals {
    pub fn new(
        space: &BackwardSpace,
        over: fn(RelaxedTask) -> Box<dyn Heuristic>,
    ) -> Result<Self, Limit> {
        let start = space.forward.start().to_vec();
        let with_test = |value: u32| {
            let (word, mask) = (start.len() as u32 + value / 64, 1 << (value % 64));
            (space.domains.literal(value), Bits { word, mask, value: 0 })
        };
        let variables =
            space.domains.ids().map(|it| space.domains.values(it).map(with_test).collect());
        let task = RelaxedTask::with_goal_in_state(&space.forward, &Vec::from_iter(variables))?;
        Ok(Self { forward: over(task), start })
    }

    fn state(&self, node: &[u64]) -> Vec<u64> {
        [&self.start, node].concat()
    }
}

impl Heuristic for RelaxedSubgoals {
    fn estimate(&mut self, node: &[u64]) -> f64 {
        self.forward.estimate(&self.state(node))
    }

    fn explain(&self, node: &[u64]) -> Explanation {
        self.forward.explain(&self.state(node))
    }

    fn steps(&self, node: &[u64]) -> Vec<Step> {
        self.forward.steps(&self.state(node))
    }

    /// Consistency from state to state says nothing of consistency from goal to goal.
    fn guarantee(&self) -> Guarantee {
        self.forward.guarantee().min(Guarantee::Admissible)
    }

    fn is_costly(&self) -> bool {
        true
    }
}
