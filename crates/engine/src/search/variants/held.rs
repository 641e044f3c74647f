//! The nodes that a search has to hold, and the stack of a depth-first tree search.
//!
//! That search needs only its path and the siblings of the nodes on it. They lie in the pool in
//! order of depth, so backtracking frees a finished subtree by shortening the pool.

use crate::search::{NodeId, Observer, Search};

#[derive(Default)]
pub struct Held {
    now: u64,
    pub most: u64,
    /// For each depth of a depth-first tree search, how many nodes are held down to it.
    levels: Vec<u64>,
    is_stack: bool,
}

impl Held {
    /// Lets go of every node, and then holds `count`.
    pub fn reset(&mut self, count: u64, is_stack: bool) {
        (self.now, self.is_stack) = (count, is_stack);
        self.levels.clear();
    }

    pub fn add(&mut self, depth: u32) {
        self.now += 1;
        self.most = self.most.max(self.now);
        if self.is_stack {
            self.levels.truncate(depth as usize);
            self.levels.push(self.now);
        }
    }

    pub fn release(&mut self) {
        self.now -= 1;
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.levels)
    }
}

impl Search {
    /// In a depth-first tree search, every node deeper than the one just popped is finished with.
    pub(super) fn backtrack_to(&mut self, node: NodeId, observer: &dyn Observer) {
        let (marks, held) = (&mut self.variant.marks, &mut self.variant.held);
        if !held.is_stack {
            return;
        }
        let depth = marks[node].depth;
        held.levels.truncate(depth as usize + 1);
        held.now = held.levels[depth as usize];
        if !observer.keeps_nodes() {
            while marks.len() > node.index() + 1 && marks.last().is_some_and(|it| it.depth > depth)
            {
                marks.pop();
            }
            self.nodes.truncate(marks.len());
        }
    }
}
