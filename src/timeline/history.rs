//! The record of a search: 24 bytes for each push, and 40 for each pop.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::search::{Counters, Key, NodeId, Observer, Pop, Search};

const NONE: u32 = u32::MAX;

/// What became of a popped node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    Skipped,
    Goal,
    /// A goal that was turned down, and expanded like any other node.
    Rejected,
    #[default]
    Expanded,
}

#[derive(Default)]
pub struct History {
    pushes: Vec<Push>,
    /// How things stood at the start, and after each iteration.
    rounds: Vec<Round>,
    /// The first node of each state, in the order in which they entered the best-cost map.
    pub(super) firsts: Vec<NodeId>,
    /// Each key once, since most nodes share theirs with many others.
    pub(super) keys: Vec<Key>,
    key_ids: FxHashMap<[u64; 2], u32>,
    pub(super) last_pop: (NodeId, Outcome),
}

struct Push {
    h: f64,
    key: u32,
    popped_in: u32,
    /// The nodes that held the same state in the best-cost map, before and after this one.
    older: u32,
    newer: u32,
}

struct Round {
    pop: (NodeId, Outcome),
    generated: u64,
    nodes: u32,
    open: u32,
    expanded: u32,
    reopened: u32,
    states: u32,
}

fn present(value: u32) -> Option<u32> {
    (value != NONE).then_some(value)
}

impl Observer for History {
    #[inline]
    fn pushed(&mut self, _: NodeId, h: f64, key: Option<Key>) {
        let key = key.map_or(NONE, |key| {
            let bits = [key.priority, key.tie].map(|part| (part.0 + 0.0).to_bits());
            *self.key_ids.entry(bits).or_insert_with(|| {
                self.keys.push(key);
                self.keys.len() as u32 - 1
            })
        });
        self.pushes.push(Push { h, key, popped_in: NONE, older: NONE, newer: NONE });
    }

    #[inline]
    fn recorded(&mut self, node: NodeId, supersedes: Option<NodeId>, _: bool) {
        match supersedes {
            Some(older) => (self.pushes[older].newer, self.pushes[node].older) = (node.0, older.0),
            None => self.firsts.push(node),
        }
    }

    #[inline]
    fn popped(&mut self, node: NodeId, pop: Pop) {
        self.pushes[node].popped_in = self.rounds.len() as u32;
        self.last_pop = match pop {
            Pop::Skipped => (node, Outcome::Skipped),
            Pop::Goal => (node, Outcome::Goal),
            Pop::Expanded => (node, Outcome::Expanded),
        };
    }
}

impl History {
    #[inline]
    pub(super) fn end_round(&mut self, search: &Search) {
        let counters = search.counters();
        self.rounds.push(Round {
            pop: self.last_pop,
            generated: counters.generated,
            nodes: self.pushes.len() as u32,
            open: search.open_len() as u32,
            expanded: counters.expanded as u32,
            reopened: counters.reopened as u32,
            states: counters.states as u32,
        });
    }

    pub fn iterations(&self) -> usize {
        self.rounds.len() - 1
    }

    /// Iteration 0 pops nothing.
    pub fn pop(&self, iteration: usize) -> Option<(NodeId, Outcome)> {
        (iteration > 0).then(|| self.rounds[iteration].pop)
    }

    pub fn counters(&self, iteration: usize) -> Counters {
        let round = &self.rounds[iteration];
        Counters {
            iterations: iteration as u64,
            expanded: round.expanded.into(),
            generated: round.generated,
            reopened: round.reopened.into(),
            states: round.states.into(),
        }
    }

    /// How many successors an iteration produced, duplicates included.
    pub fn generated_in(&self, iteration: usize) -> usize {
        (self.rounds[iteration].generated - self.rounds[iteration.saturating_sub(1)].generated)
            as usize
    }

    pub fn open_len(&self, iteration: usize) -> usize {
        self.rounds[iteration].open as usize
    }

    /// The ids of the nodes that an iteration pushed.
    pub fn pushed_in(&self, iteration: usize) -> Range<u32> {
        let first = iteration.checked_sub(1).map_or(0, |before| self.rounds[before].nodes);
        first..self.rounds[iteration].nodes
    }

    pub fn born_in(&self, node: NodeId) -> usize {
        self.rounds.partition_point(|round| round.nodes <= node.0)
    }

    pub fn popped_in(&self, node: NodeId) -> Option<usize> {
        present(self.pushes[node].popped_in).map(|iteration| iteration as usize)
    }

    pub fn h(&self, node: NodeId) -> f64 {
        self.pushes[node].h
    }

    /// A dead end has none.
    pub fn key(&self, node: NodeId) -> Option<Key> {
        self.key_id(node).map(|id| self.keys[id])
    }

    pub(super) fn key_id(&self, node: NodeId) -> Option<usize> {
        present(self.pushes[node].key).map(|id| id as usize)
    }

    /// The node that this one took over from in the best-cost map.
    pub fn older(&self, node: NodeId) -> Option<NodeId> {
        present(self.pushes[node].older).map(NodeId)
    }

    pub(super) fn newer(&self, node: NodeId) -> Option<NodeId> {
        present(self.pushes[node].newer).map(NodeId)
    }

    pub(super) fn bytes(&self) -> usize {
        let keys = self.keys.len() * 3 * size_of::<Key>();
        size_of_val(&*self.pushes) + size_of_val(&*self.rounds) + size_of_val(&*self.firsts) + keys
    }
}
