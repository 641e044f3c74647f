//! The open list: a queue of node ids for each key, four bytes a node.

use std::collections::{BTreeMap, VecDeque};

use ordered_float::OrderedFloat;

use super::NodeId;

/// Nodes pop in rising order of key, and then of id (falling, under LIFO ties).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// In a beam search, the depth, and otherwise 0. An [`OpenList`] holds one layer.
    pub layer: u32,
    /// For A*, f.
    pub priority: OrderedFloat<f64>,
    pub tie: OrderedFloat<f64>,
}

/// Between the bits of a float and an integer that sorts the same way, and compares faster.
#[inline(always)]
fn flip(bits: i64) -> i64 {
    bits ^ (bits >> 63 & i64::MAX)
}

#[inline(always)]
fn key_of(ordinals: (i64, i64)) -> Key {
    let [priority, tie] =
        <[_; 2]>::from(ordinals).map(|part| f64::from_bits(flip(part) as u64).into());
    Key { layer: 0, priority, tie }
}

#[derive(Default)]
pub struct OpenList {
    queues: BTreeMap<(i64, i64), VecDeque<NodeId>>,
    /// Emptied queues. Fractional heuristics make and empty one for nearly every node.
    spare: Vec<VecDeque<NodeId>>,
    newest_first: bool,
    len: usize,
}

impl OpenList {
    pub fn new(newest_first: bool) -> Self {
        Self { queues: BTreeMap::new(), spare: Vec::new(), newest_first, len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key, node: NodeId) {
        let ordinals = [key.priority, key.tie].map(|part| flip((part.0 + 0.0).to_bits() as i64));
        let queue = self
            .queues
            .entry(ordinals.into())
            .or_insert_with(|| self.spare.pop().unwrap_or_default());
        if self.newest_first {
            queue.push_front(node)
        } else {
            queue.push_back(node)
        }
        self.len += 1;
    }

    /// Also returns a node that is likely to be popped soon.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Key, NodeId, Option<NodeId>)> {
        let mut first = self.queues.first_entry()?;
        let (key, node) = (key_of(*first.key()), first.get_mut().pop_front()?);
        let soon = first.get().get(1).copied();
        if first.get().is_empty() {
            let queue = first.remove();
            self.recycle(queue);
        }
        self.len -= 1;
        Some((key, node, soon))
    }

    pub fn peek(&self) -> Option<NodeId> {
        self.queues.first_key_value()?.1.front().copied()
    }

    /// In the order of popping.
    pub fn iter(&self) -> impl Iterator<Item = (Key, NodeId)> {
        self.queues
            .iter()
            .flat_map(|(&key, queue)| queue.iter().map(move |&node| (key_of(key), node)))
    }

    pub fn places(&mut self) -> impl Iterator<Item = &mut NodeId> {
        self.queues.values_mut().flatten()
    }

    pub fn clear(&mut self) {
        while let Some((_, mut queue)) = self.queues.pop_first() {
            queue.clear();
            self.recycle(queue);
        }
        self.len = 0;
    }

    fn recycle(&mut self, queue: VecDeque<NodeId>) {
        self.spare.extend(Some(queue).filter(|queue| queue.capacity() <= 64));
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Roughly, allowing for half-full queues and tree nodes.
    pub fn bytes(&self) -> usize {
        self.len * 6 + self.queues.len() * 110
    }
}
