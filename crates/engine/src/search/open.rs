//! The open list: a queue of node ids for each key, four bytes a node.
//!
//! Many keys share a priority, and most pushes have its lowest or its highest tie. So only the
//! priorities are in a tree, and the ties of each are a sorted stack.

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

fn ordinal(part: OrderedFloat<f64>) -> i64 {
    flip((part.0 + 0.0).to_bits() as i64)
}

#[inline(always)]
fn key_of(group: Group, bucket: &Bucket) -> Key {
    let [priority, tie] = [group.0, bucket.tie].map(|it| f64::from_bits(flip(it) as u64).into());
    Key { layer: 0, priority, tie }
}

/// A priority, and the tie in bands of 1,024, which keeps a stack short.
type Group = (i64, i64);

/// The nodes of one key. Under fractional costs most keys have only one.
#[derive(Clone, Copy)]
struct Bucket {
    tie: i64,
    first: NodeId,
    /// The place of the queue that holds any others.
    rest: u32,
}

const NO_QUEUE: u32 = u32::MAX;
/// An emptied stack or queue is used again unless it has grown past this.
const SPARE_CAPACITY: usize = 256;

#[derive(Default)]
pub struct OpenList {
    /// No stack is empty, and the lowest tie is on top.
    groups: BTreeMap<Group, Vec<Bucket>>,
    queues: Vec<VecDeque<NodeId>>,
    spare_stacks: Vec<Vec<Bucket>>,
    spare_queues: Vec<u32>,
    newest_first: bool,
    len: usize,
    buckets: usize,
}

impl OpenList {
    pub fn new(newest_first: bool) -> Self {
        Self { newest_first, ..Self::default() }
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key, node: NodeId) {
        self.len += 1;
        let spare = || self.spare_stacks.pop().unwrap_or_default();
        let group = (ordinal(key.priority), key.tie.0 as i64 >> 10);
        let (stack, tie) = (self.groups.entry(group).or_insert_with(spare), ordinal(key.tie));
        let place = match stack[..] {
            [.., top] if top.tie > tie => stack.len(),
            [bottom, ..] if bottom.tie <= tie => 0,
            _ => stack.partition_point(|it| it.tie > tie),
        };
        let Some(bucket) = stack.get_mut(place).filter(|it| it.tie == tie) else {
            self.buckets += 1;
            return stack.insert(place, Bucket { tie, first: node, rest: NO_QUEUE });
        };
        if bucket.rest == NO_QUEUE {
            bucket.rest = self.spare_queues.pop().unwrap_or_else(|| {
                self.queues.push(VecDeque::new());
                self.queues.len() as u32 - 1
            });
        }
        let queue = &mut self.queues[bucket.rest as usize];
        if self.newest_first {
            queue.push_front(std::mem::replace(&mut bucket.first, node));
        } else {
            queue.push_back(node);
        }
    }

    /// Also returns a node that is likely to be popped soon.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Key, NodeId, Option<NodeId>)> {
        let mut entry = self.groups.first_entry()?;
        let (group, stack) = (*entry.key(), entry.get_mut());
        let bucket = stack.last_mut()?;
        let (key, node) = (key_of(group, bucket), bucket.first);
        self.len -= 1;
        if let Some(queue) = self.queues.get_mut(bucket.rest as usize) {
            if let Some(next) = queue.pop_front() {
                bucket.first = next;
                return Some((key, node, queue.front().copied()));
            }
            if queue.capacity() > SPARE_CAPACITY {
                *queue = VecDeque::new();
            }
            self.spare_queues.push(bucket.rest);
        }
        stack.pop();
        self.buckets -= 1;
        let soon = stack.last().map(|it| it.first);
        if soon.is_none() {
            let stack = Some(entry.remove()).filter(|it| it.capacity() <= SPARE_CAPACITY);
            self.spare_stacks.extend(stack);
        }
        Some((key, node, soon))
    }

    pub fn peek(&self) -> Option<NodeId> {
        Some(self.groups.first_key_value()?.1.last()?.first)
    }

    /// In the order of popping.
    pub fn iter(&self) -> impl Iterator<Item = (Key, NodeId)> {
        let buckets = self.groups.iter().flat_map(|(&group, stack)| {
            stack.iter().rev().map(move |bucket| (key_of(group, bucket), bucket))
        });
        buckets.flat_map(|(key, bucket)| {
            let rest = self.queues.get(bucket.rest as usize).into_iter().flatten();
            [&bucket.first].into_iter().chain(rest).map(move |&node| (key, node))
        })
    }

    /// Puts these nodes in the first places.
    pub fn overwrite(&mut self, mut nodes: impl Iterator<Item = NodeId>) {
        for bucket in self.groups.values_mut().flat_map(|stack| stack.iter_mut().rev()) {
            let rest = self.queues.get_mut(bucket.rest as usize).into_iter().flatten();
            for place in [&mut bucket.first].into_iter().chain(rest) {
                let Some(node) = nodes.next() else { return };
                *place = node;
            }
        }
    }

    /// Keeps the buffers, for the next search.
    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Roughly, allowing for half-full queues, stacks and tree nodes.
    pub fn bytes(&self) -> usize {
        self.len * 6 + self.buckets * 24 + self.groups.len() * 120 + self.queues.len() * 64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Dice;

    #[test]
    fn it_keeps_the_order_of_a_sorted_list() {
        let numbers =
            [-1e300, -1025.0, -1.5, -0.0, 0.0, 0.25, 1.0, 1023.5, 1024.0, 1e19, f64::INFINITY];
        for seed in 0..40 {
            let (mut dice, is_lifo) = (Dice::new(seed), seed % 2 == 1);
            let (mut open, mut sorted) = (OpenList::new(is_lifo), Vec::<(Key, NodeId)>::new());
            for node in (0..400).map(NodeId) {
                if dice.chance(0.3) {
                    let least = (!sorted.is_empty()).then(|| sorted.remove(0));
                    assert_eq!(open.peek(), least.map(|it| it.1));
                    assert_eq!(open.pop().map(|it| (it.0, it.1)), least);
                } else if dice.chance(0.005) {
                    open.clear();
                    sorted.clear();
                } else {
                    let [priority, tie] = [(); 2].map(|()| dice.pick(&numbers).into());
                    let key = Key { layer: 0, priority, tie };
                    open.push(key, node);
                    let place = sorted.partition_point(|it| it.0 < key || it.0 == key && !is_lifo);
                    sorted.insert(place, (key, node));
                }
                assert_eq!(
                    (open.len(), Vec::from_iter(open.iter())),
                    (sorted.len(), sorted.clone())
                );
            }
        }
    }
}
