//! Recursive best-first search, with the recursion unrolled.
//!
//! The open list holds the siblings of the nodes on one path. Popping the lowest f, and of those
//! the deepest, is what the recursion's f-limits come to. A pop that leaves the path forgets the
//! branch that it leaves, whose root then waits again under the lowest f that was forgotten.

use crate::search::pool::Path;
use crate::search::{Key, NodeId, Observer, Search, SearchStatus};

/// Leaves room in a tie for the place among this many siblings.
const SIBLINGS: f64 = (1 << 24) as f64;

#[derive(Default)]
pub struct Recursion {
    /// For each node.
    keys: Vec<Key>,
    /// The depth of the nodes that were pushed last.
    deepest: u32,
    forgotten: Vec<NodeId>,
    /// The root of the branch that was left, and its key from now on.
    backed_up: Option<(NodeId, Key)>,
}

impl Recursion {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.keys)
    }
}

impl Search {
    /// Of equal f, the deeper goes first, and then the earlier sibling.
    pub(super) fn recursive_key(&mut self, node: NodeId, path: Path, key: Key) -> Key {
        let (depth, recursion) = (self.variant.marks[node].depth, &mut self.variant.recursion);
        recursion.keys.resize(node.index(), Key::default());
        let is_sibling = |it: NodeId| self.nodes.parent(it).is_some_and(|it| it.0 == path.parent);
        let elders = (0..node.0).rev().map(NodeId).take_while(|&it| is_sibling(it)).count();
        let key = Key { tie: (elders as f64 / SIBLINGS - f64::from(depth)).into(), ..key };
        recursion.keys.push(key);
        recursion.deepest = depth;
        key
    }

    /// Takes every node that is deeper than the one just popped off the open list.
    pub(super) fn unwind_to(&mut self, node: NodeId) {
        let variant = &mut self.variant;
        let (marks, recursion) = (&variant.marks, &mut variant.recursion);
        let depth = marks[node].depth;
        recursion.forgotten.clear();
        if std::mem::replace(&mut recursion.deepest, depth) > depth {
            recursion.forgotten = variant.queues.retain(&mut |it| marks[it].depth <= depth);
        }
        recursion.backed_up = recursion.forgotten.first().and_then(|&best| {
            let root = self.nodes.ancestry(best).find(|&it| marks[it].depth == depth)?;
            Some((root, Key { priority: recursion.keys[best].priority, ..recursion.keys[root] }))
        });
    }

    pub(super) fn report_unwinding(&mut self, observer: &mut dyn Observer) {
        self.variant.recursion.forgotten.iter().for_each(|&node| observer.dropped(node));
    }

    pub(super) fn back_up(&mut self, observer: &mut dyn Observer) {
        let Some((old, key)) = self.variant.recursion.backed_up.take() else { return };
        let mut node = old;
        // A history needs a node for each wait on the open list.
        if let Some((parent, operator)) = self.nodes.parent(old).filter(|_| observer.keeps_nodes())
        {
            if self.nodes.make_room(1).is_err() {
                return self.status = SearchStatus::OutOfMemory;
            }
            let (state, mark) = (self.nodes.state(old).to_vec(), self.variant.marks[old]);
            node = self.nodes.add(&state, Path { parent, operator, g: self.nodes.g(old) });
            self.variant.marks.push(mark);
            self.variant.recursion.keys.resize(node.index() + 1, key);
            observer.pushed(node, mark.h, Some(key));
            observer.backed_up(node, old);
        }
        self.variant.recursion.keys[node] = key;
        self.variant.queues.push(key, node, false);
    }
}
