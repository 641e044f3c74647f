//! The events of a search, for histories and traces.

use super::{Key, NodeId, Search};

/// What became of a popped node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pop {
    /// The best-cost map already had as good a path to its state.
    Skipped,
    Goal,
    Expanded,
    /// Not expanded, though a plan might lie beyond it.
    CutOff(Cut),
    /// Its h, evaluated late, is infinite.
    DeadEnd,
}

/// Why a popped node was cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// Its f is over the round's bound.
    Cost,
    /// No plan through it can cost less than `below`.
    Below,
    /// It is at the depth limit, or at the round's bound on the depth.
    Depth,
    /// It is a hill-climber's best successor, and its h is no lower than its parent's.
    NoBetter,
    /// The two sides of a bidirectional search can meet no more cheaply than they have.
    Met,
    /// It is a goal, but LRTA* has learned something on the way, and so walks again.
    Trial,
}

/// `()` watches nothing, and compiles to nothing.
pub trait Observer {
    /// A node was made, with the next id. With no key it stays off the open list: as a dead end
    /// if h is infinite, and otherwise because its novelty is over the width.
    fn pushed(&mut self, _node: NodeId, _h: f64, _key: Option<Key>) {}

    /// A bidirectional search has made a node of its plan, beyond where the sides meet.
    fn joined(&mut self, node: NodeId) {
        self.pushed(node, 0.0, None);
    }

    /// RBFS has left the branch of `old`, which waits again as the node just pushed.
    fn backed_up(&mut self, _node: NodeId, _old: NodeId) {}

    /// The node just pushed went on the preferred queue too.
    fn preferred(&mut self, _node: NodeId) {}

    /// The best-cost map now points at `node`. This follows its push or, when duplicates are
    /// caught on popping, its pop. `reopens` says that the node it supersedes was closed.
    fn recorded(&mut self, _node: NodeId, _supersedes: Option<NodeId>, _reopens: bool) {}

    /// The map now points at `node`, in place of one that had been dropped or forgotten.
    fn recorded_afresh(&mut self, node: NodeId, forgotten: NodeId) {
        self.recorded(node, Some(forgotten), false);
    }

    /// A lazy search has found the h of the node that it is popping, or LRTA* has raised it.
    fn evaluated(&mut self, _node: NodeId, _h: f64) {}

    /// Comes once in each iteration, before the drops and the pushes.
    fn popped(&mut self, _node: NodeId, _outcome: Pop) {}

    /// A node left the open list without being popped: it fell outside the beam, or a
    /// hill-climber went another way.
    fn dropped(&mut self, _node: NodeId) {}

    /// A round after the first begins, and every node so far is forgotten, except `root`. That is
    /// the node just popped under enforced hill-climbing, and otherwise the next to be pushed.
    fn round_began(&mut self, _root: NodeId, _bound: f64) {}

    /// Whether to turn down the goal just popped, and expand it like any other node.
    fn rejects_goal(&mut self) -> bool {
        false
    }

    /// The goal just popped is expanded like any other node, since more may be earned beyond it.
    fn passed_goal(&mut self) {}

    /// Comes after the last push of each iteration.
    fn iterated(&mut self, _search: &Search) {}

    /// Whether it may ask about any node later. If not, the search frees the nodes that it has
    /// finished with, and uses their ids again.
    fn keeps_nodes(&self) -> bool {
        true
    }

    /// The memory that it holds, which counts towards the search's limit.
    fn bytes(&self) -> usize {
        0
    }
}

/// The expanded nodes, in order.
#[derive(Default)]
pub struct Expanded(pub Vec<NodeId>);

impl Observer for Expanded {
    fn popped(&mut self, node: NodeId, outcome: Pop) {
        self.0.extend((outcome == Pop::Expanded).then_some(node));
    }
}

impl Observer for () {
    fn keeps_nodes(&self) -> bool {
        false
    }
}
