//! The record of a search: 16 bytes for each push, and 24 for each pop.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::variant_events::{Round, VariantEvents};
use crate::search::{Counters, Cut, Key, NodeId, Observer, Pop, Search};

const NONE: u32 = u32::MAX;

/// What became of a popped node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PopResult {
    Skipped,
    Goal,
    /// A goal that was turned down, and expanded like any other node.
    Rejected,
    #[default]
    Expanded,
    CutOff(Cut),
    /// Its h, evaluated late, is infinite.
    DeadEnd,
}

#[derive(Default)]
pub struct History {
    pushes: Vec<Push>,
    /// The pop and the running totals of each iteration, from 0 for the start.
    iterations: Vec<Iteration>,
    /// The first node of each state, in the order in which they entered the best-cost map.
    pub(super) first_nodes: Vec<NodeId>,
    /// Each distinct h and key once, since most nodes share theirs with many others.
    pub(super) scores: Vec<Score>,
    score_ids: FxHashMap<[u64; 4], u32>,
    /// Rare events, stored as the iterations in which they happened.
    unexpanded: Vec<u32>,
    reopenings: Vec<u32>,
    pub(super) variant_events: VariantEvents,
    last_pop: (NodeId, PopResult),
    /// How many more goals are to be turned down.
    pub(super) rejections: usize,
}

pub(super) struct Score {
    h: f64,
    /// A dead end has none.
    pub key: Option<Key>,
}

struct Push {
    score: u32,
    /// The iteration that popped it or dropped it.
    left_in: u32,
    /// The nodes that held the same state in the best-cost map, before and after this one.
    older: u32,
    newer: u32,
}

struct Iteration {
    popped: NodeId,
    outcome: PopResult,
    generated: u64,
    nodes: u32,
    states: u32,
}

const _: () = assert!(size_of::<Push>() == 16 && size_of::<Iteration>() == 24);

fn present(value: u32) -> Option<u32> {
    (value != NONE).then_some(value)
}

impl Observer for History {
    #[inline]
    fn pushed(&mut self, _: NodeId, h: f64, key: Option<Key>) {
        let Key { layer, priority, tie } = key.unwrap_or(Key { layer: NONE, ..Key::default() });
        let bits = [h.to_bits(), layer.into(), priority.to_bits(), tie.to_bits()];
        let score = *self.score_ids.entry(bits).or_insert_with(|| {
            self.scores.push(Score { h, key });
            self.scores.len() as u32 - 1
        });
        self.pushes.push(Push { score, left_in: NONE, older: NONE, newer: NONE });
    }

    #[inline]
    fn recorded(&mut self, node: NodeId, supersedes: Option<NodeId>, _: bool) {
        match supersedes {
            Some(older) => (self.pushes[older].newer, self.pushes[node].older) = (node.0, older.0),
            None => self.first_nodes.push(node),
        }
    }

    #[inline]
    fn popped(&mut self, node: NodeId, pop: Pop) {
        self.pushes[node].left_in = self.iterations.len() as u32;
        self.last_pop = match pop {
            Pop::Skipped => (node, PopResult::Skipped),
            Pop::Goal => (node, PopResult::Goal),
            Pop::Expanded => (node, PopResult::Expanded),
            Pop::CutOff(cut) => (node, PopResult::CutOff(cut)),
            Pop::DeadEnd => (node, PopResult::DeadEnd),
        };
    }

    fn preferred(&mut self, node: NodeId) {
        self.variant_events.preferred.push(node);
    }

    fn backed_up(&mut self, node: NodeId, old: NodeId) {
        self.variant_events.backed_up.push((node, old));
        self.variant_events.waits_again_as.insert(old, node);
    }

    fn evaluated(&mut self, node: NodeId, h: f64) {
        self.variant_events.late_h.insert(node, h);
    }

    fn dropped(&mut self, node: NodeId) {
        self.pushes[node].left_in = self.iterations.len() as u32;
        self.variant_events.dropped.push(node);
    }

    fn round_began(&mut self, root: NodeId, bound: f64) {
        let (number, iteration) = (self.variant_events.rounds.len() + 1, self.iterations.len());
        let first = NodeId::new(if iteration == 0 { 0 } else { self.pushes.len() });
        self.variant_events.rounds.push(Round { number, iteration, root, first, bound });
    }

    fn rejects_goal(&mut self) -> bool {
        let rejects = self.rejections > 0;
        if rejects {
            (self.rejections, self.last_pop.1) = (self.rejections - 1, PopResult::Rejected);
        }
        rejects
    }

    fn passed_goal(&mut self) {
        self.last_pop.1 = PopResult::Rejected;
    }

    #[inline]
    fn iterated(&mut self, search: &Search) {
        let (counters, iteration) = (search.counters(), self.iterations.len() as u32);
        self.unexpanded.resize((counters.iterations - counters.expanded) as usize, iteration);
        self.reopenings.resize(counters.reopened as usize, iteration);
        if let (0, [bound]) = (iteration, search.bounds()) {
            self.round_began(NodeId(0), *bound);
        }
        if let Some(meeting) = search.meeting()
            && self.variant_events.meetings.last().is_none_or(|it| it.1 != meeting)
        {
            self.variant_events.meetings.push((iteration as usize, meeting));
        }
        if let Some(bound) = search.next_bound() {
            self.variant_events.note_next_bound(iteration as usize, bound);
        }
        if counters.most_held < self.pushes.len() as u64 {
            self.variant_events.most_held.push(counters.most_held as u32);
        }
        if search.rules().has_several_queues() {
            self.variant_events.upcoming.push(search.upcoming());
        }
        self.iterations.push(Iteration {
            popped: self.last_pop.0,
            outcome: self.last_pop.1,
            generated: counters.generated,
            nodes: self.pushes.len() as u32,
            states: counters.states as u32,
        });
    }

    fn bytes(&self) -> usize {
        // A score is in the hash map too, which is half empty at worst.
        let scores = 3 * size_of_val(&*self.scores);
        size_of_val(&*self.pushes)
            + size_of_val(&*self.iterations)
            + size_of_val(&*self.first_nodes)
            + self.variant_events.bytes()
            + scores
    }
}

impl History {
    pub fn iterations(&self) -> usize {
        self.iterations.len() - 1
    }

    /// Iteration 0 pops nothing.
    pub fn pop(&self, iteration: usize) -> Option<(NodeId, PopResult)> {
        (iteration > 0)
            .then(|| (self.iterations[iteration].popped, self.iterations[iteration].outcome))
    }

    pub fn counters(&self, iteration: usize) -> Counters {
        let totals = &self.iterations[iteration];
        let count = |events: &[u32]| events.partition_point(|&at| at as usize <= iteration) as u64;
        let lagging = &self.variant_events.most_held;
        let since_lagging = (iteration + lagging.len()).checked_sub(self.iterations.len());
        let mut counters = Counters::default();
        counters.iterations = iteration as u64;
        counters.expanded = iteration as u64 - count(&self.unexpanded);
        counters.generated = totals.generated;
        counters.reopened = count(&self.reopenings);
        counters.states = totals.states.into();
        counters.most_held = since_lagging.map_or(totals.nodes, |at| lagging[at]).into();
        counters
    }

    /// How many successors an iteration produced, duplicates included.
    pub fn generated_in(&self, iteration: usize) -> usize {
        (self.iterations[iteration].generated
            - self.iterations[iteration.saturating_sub(1)].generated) as usize
    }

    /// The ids of the nodes that an iteration pushed.
    pub fn pushed_in(&self, iteration: usize) -> Range<u32> {
        let first = iteration.checked_sub(1).map_or(0, |before| self.iterations[before].nodes);
        first..self.iterations[iteration].nodes
    }

    /// The nodes that an iteration pushed, without the start of a new round or a backed-up branch.
    pub fn successors_in(&self, iteration: usize) -> Range<u32> {
        let Range { start, end } = self.pushed_in(iteration);
        let has_root = self.round_begun_in(iteration).is_some_and(|it| it.root == it.first);
        start..end - u32::from(has_root || self.backed_up_in(iteration).is_some())
    }

    pub fn born_in(&self, node: NodeId) -> usize {
        self.iterations.partition_point(|totals| totals.nodes <= node.0)
    }

    pub fn popped_in(&self, node: NodeId) -> Option<usize> {
        self.left_in(node).filter(|&at| self.iterations.get(at).is_some_and(|it| it.popped == node))
    }

    /// The iteration that took a node off the open list, by popping it or by dropping it.
    pub fn left_in(&self, node: NodeId) -> Option<usize> {
        present(self.pushes[node].left_in).map(|iteration| iteration as usize)
    }

    /// As it was pushed: in a lazy search, its parent's.
    pub fn h(&self, node: NodeId) -> f64 {
        self.scores[self.score_id(node)].h
    }

    /// The nodes whose h has changed since they were pushed.
    pub fn learned(&self) -> impl Iterator<Item = NodeId> {
        self.variant_events.late_h.keys().copied()
    }

    /// A dead end has none.
    pub fn key(&self, node: NodeId) -> Option<Key> {
        self.scores[self.score_id(node)].key
    }

    pub(super) fn score_id(&self, node: NodeId) -> usize {
        self.pushes[node].score as usize
    }

    /// The node that this one took over from in the best-cost map.
    pub fn older(&self, node: NodeId) -> Option<NodeId> {
        present(self.pushes[node].older).map(NodeId)
    }

    pub(super) fn newer(&self, node: NodeId) -> Option<NodeId> {
        present(self.pushes[node].newer).map(NodeId)
    }
}
