//! Any forward heuristic, asked about the start with a node's conditions as its goal.

use std::sync::Arc;

use crate::ground::{Halt, Progress};
use crate::heuristics::{BuiltIn, Explanation, Guarantee, Heuristic};
use crate::space::{BackwardSpace, Space};

pub struct ForwardAdapter {
    space: Arc<BackwardSpace>,
    forward: &'static BuiltIn,
    guarantee: Guarantee,
}

impl ForwardAdapter {
    pub fn new(
        space: &Arc<BackwardSpace>,
        forward: &'static BuiltIn,
        progress: &Progress,
    ) -> Result<Self, Halt> {
        // Consistency from state to state says nothing of consistency from goal to goal.
        let guarantee = (forward.build)(&space.forward, progress)?.guarantee();
        Ok(Self { space: space.clone(), forward, guarantee: guarantee.min(Guarantee::Admissible) })
    }

    fn aimed_at(&self, node: &[u64]) -> Option<Box<dyn Heuristic>> {
        let goal = self.space.conditions(node).iter().map(|c| self.space.as_cond(c)).collect();
        (self.forward.build)(&self.space.forward.clone().with_goal(goal), &Progress::default()).ok()
    }
}

impl Heuristic for ForwardAdapter {
    fn estimate(&mut self, node: &[u64]) -> f64 {
        self.aimed_at(node).map_or(0.0, |mut aimed| aimed.estimate(self.space.forward.start()))
    }

    fn explain(&self, node: &[u64]) -> Explanation {
        let aimed = self.aimed_at(node);
        aimed.map(|aimed| aimed.explain(self.space.forward.start())).unwrap_or_default()
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    fn is_costly(&self) -> bool {
        true
    }
}
