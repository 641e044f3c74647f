//! Lets a caller break the ties of a search, to find out whether some correct search could make a
//! given order of expansion.

use super::open::OpenList;
use super::{Key, Merit, NodeId, Observer, Search, Strategy};
use crate::sort::StableSort;

impl Search {
    /// The open list, in the order of popping. With several queues, the first.
    pub fn waiting(&self) -> impl Iterator<Item = (Key, NodeId)> {
        let list = if self.is_plain { &self.open } else { self.variant.queues.current() };
        list.iter()
    }

    /// The nodes that some rule for ties would pop next.
    pub fn tied(&self) -> Vec<NodeId> {
        // A queue keeps the order of the parents, whatever that of their successors.
        let is_queue = self.rules.strategy.merit() == Merit::Shallowest;
        let parent = |node| self.nodes.parent(node).filter(|_| is_queue).map(|it| it.0);
        let class = |&(key, node): &(Key, NodeId)| (self.tie_class(key), parent(node));
        let first = self.waiting().next().as_ref().map(class);
        let tied = self.waiting().take_while(|it| Some(class(it)) == first);
        tied.map(|(_, node)| node).collect()
    }

    /// Sorts the tied nodes by `rank`. A beam drops nodes by their place, so there it sorts each
    /// run of equals.
    pub fn break_ties(&mut self, rank: &dyn Fn(NodeId) -> usize) {
        let count = if self.rules.beam.is_some() { usize::MAX } else { self.tied().len() };
        let mut places = Vec::from_iter(self.waiting().take(count));
        places.stable_sort_by_key(|&(key, node)| (self.tie_class(key), rank(node)));
        let list: &mut OpenList =
            if self.is_plain { &mut self.open } else { self.variant.queues.current_mut() };
        list.overwrite(places.into_iter().map(|it| it.1));
    }

    /// RBFS keeps the depth in the whole part of its tie, and is not free to change that.
    fn tie_class(&self, Key { priority, tie, .. }: Key) -> Key {
        let depth = if self.rules.strategy == Strategy::Rbfs { tie.floor() } else { 0.0 };
        Key { layer: 0, priority, tie: depth.into() }
    }

    /// Whether an open node's state has been reached as cheaply by another.
    pub fn is_outdone(&self, node: NodeId) -> bool {
        self.is_stale(node) || self.is_late_duplicate(node)
    }

    /// Pushes the successors of the node just skipped, as a search that skips nothing would.
    pub fn expand_skipped(&mut self, node: NodeId, observer: &mut impl Observer) {
        if self.is_plain {
            match self.generate(node) {
                Ok(_) => _ = self.resume(observer),
                Err(failure) => self.status = failure,
            }
        }
    }
}
