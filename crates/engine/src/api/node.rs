//! The node that a search has just popped.

use super::{Action, State};
use crate::planner::Run;
use crate::search::NodeId;

/// A path that the search has found, and the state at its end.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) run: &'a Run,
    pub(super) id: NodeId,
}

impl<'a> Node<'a> {
    /// The cost of its path.
    pub fn g(&self) -> f64 {
        self.run.search.nodes().g(self.id)
    }

    /// What the open list ordered it by. For A* that is g + h.
    pub fn f(&self) -> f64 {
        self.run.search.current_priority()
    }

    /// The action that led to it. The first node has none.
    pub fn action(&self) -> Option<Action<'a>> {
        let ((_, operator), ground) =
            (self.run.search.nodes().parent(self.id)?, self.run.space.ground());
        Some(Action { task: &ground.task, call: &ground.operators[operator].call })
    }

    /// `None` in a backward search, where a node is a set of conditions. A variable that cannot
    /// affect the goal reads as it did at the start, unless the heuristic has `:no-prune`.
    pub fn state(&self) -> Option<State<'a>> {
        let Run { space, search, backward, .. } = self.run;
        let values = space.values(search.nodes().state(self.id));
        backward.is_none().then_some(State { task: &space.ground().task, values })
    }
}
