//! The events of a search, for histories and traces.

use super::{Key, NodeId, Search};

/// What became of a popped node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pop {
    /// The best-cost map already had as good a path to its state.
    Skipped,
    Goal,
    Expanded,
}

/// `()` watches nothing, and compiles to nothing.
pub trait Observer {
    /// A node was made, with the next id. A dead end has no key, and stays off the open list.
    fn pushed(&mut self, _node: NodeId, _h: f64, _key: Option<Key>) {}

    /// The best-cost map now points at `node`. This follows its push or, when duplicates are
    /// caught on popping, its pop. `reopens` says that the node it supersedes was closed.
    fn recorded(&mut self, _node: NodeId, _supersedes: Option<NodeId>, _reopens: bool) {}

    /// Comes once in each iteration, before the pushes.
    fn popped(&mut self, _node: NodeId, _outcome: Pop) {}

    /// Whether to turn down the goal just popped, and expand it like any other node.
    fn rejects_goal(&mut self) -> bool {
        false
    }

    /// Comes after the last push of each iteration.
    fn iterated(&mut self, _search: &Search) {}

    /// The memory that it holds, which counts towards the search's limit.
    fn bytes(&self) -> usize {
        0
    }
}

impl Observer for () {}
