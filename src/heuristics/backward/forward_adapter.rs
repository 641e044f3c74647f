//! Any forward heuristic, asked about the start with a node's conditions as its goal.

use std::sync::Arc;

use crate::heuristics::{BuiltIn, Explanation, Guarantee, Heuristic};
use crate::limits::{self, Halt};
use crate::space::{BackwardSpace, Space};

pub struct ForwardAdapter {
    space: Arc<BackwardSpace>,
    forward: &'static BuiltIn,
    guarantee: Guarantee,
    /// An evaluation that a limit interrupted: its node, and the heuristic that can go on with it.
    paused: Option<(Vec<u64>, Box<dyn Heuristic>)>,
}

impl ForwardAdapter {
    pub fn new(space: &Arc<BackwardSpace>, forward: &'static BuiltIn) -> Result<Self, Halt> {
        // Consistency from state to state says nothing of consistency from goal to goal.
        let guarantee = (forward.build)(&space.forward)?.guarantee();
        Ok(Self {
            space: space.clone(),
            forward,
            guarantee: guarantee.min(Guarantee::Admissible),
            paused: None,
        })
    }

    fn aimed_at(&self, node: &[u64]) -> Option<Box<dyn Heuristic>> {
        let goal = self.space.conditions(node).iter().map(|c| self.space.as_cond(c)).collect();
        // A build cannot be resumed, so one that outlasts a slice of time would never end.
        limits::lifted(|| (self.forward.build)(&self.space.forward.clone().with_goal(goal))).ok()
    }
}

impl Heuristic for ForwardAdapter {
    fn estimate(&mut self, node: &[u64]) -> f64 {
        let resumed = self.paused.take().filter(|(earlier, _)| earlier == node).map(|it| it.1);
        let Some(mut aimed) = resumed.or_else(|| self.aimed_at(node)) else { return 0.0 };
        let h = aimed.estimate(self.space.forward.start());
        self.paused = limits::stopped().map(|_| (node.to_vec(), aimed));
        h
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
