//! The moment on screen, and the open list as it stood then.

use std::ops::Range;
use std::time::Duration;

use super::ranked_list::RankedList;
use super::{History, PopResult, Recorder};
use crate::limits;
use crate::planner::{Run, Termination};
use crate::search::{Counters, Key, NodeId, Nodes, Ties};

/// An edit of the open list costs about as much as scanning this many nodes to build a new one.
const EDIT_COST: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub iteration: usize,
    /// The iteration has popped its node, but not yet written anything.
    pub is_midway: bool,
}

impl Moment {
    pub fn after(iteration: usize) -> Self {
        Self { iteration, is_midway: false }
    }

    /// The last finished iteration.
    pub fn finished(self) -> usize {
        self.iteration - usize::from(self.is_midway)
    }
}

pub struct Timeline {
    /// It may be ahead of the moment on screen.
    pub recorder: Recorder,
    now: Moment,
    open: RankedList<NodeId>,
}

impl Timeline {
    pub fn new(recorder: Recorder) -> Self {
        let mut timeline = Self { recorder, now: Moment::after(0), open: RankedList::new(&[]) };
        timeline.sort_open();
        timeline
    }

    pub fn run(&self) -> &Run {
        &self.recorder.run
    }

    pub fn history(&self) -> &History {
        &self.recorder.history
    }

    /// Includes nodes pushed after the moment on screen: only the first [`Self::node_count`] nodes exist now.
    pub fn nodes(&self) -> &Nodes {
        self.run().search.nodes()
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn node_count(&self) -> u32 {
        self.history().pushed_in(self.now.finished()).end
    }

    /// The node that this iteration popped.
    pub fn current(&self) -> Option<(NodeId, PopResult)> {
        self.history().pop(self.now.iteration)
    }

    /// Midway through an iteration, its pop counts, and the rest are as of the one before.
    pub fn counters(&self) -> Counters {
        let mut counters = self.history().counters(self.now.finished());
        counters.iterations = self.now.iteration as u64;
        counters
    }

    /// How the search ended, if it has by now.
    pub fn ending(&self) -> Option<&Termination> {
        self.recorder.ending.as_ref().filter(|_| self.now.finished() == self.recorder.iterations())
    }

    pub fn open_len(&self) -> usize {
        self.open.len()
    }

    /// Part of the open list, in the order of popping. Stale nodes are on it until they are popped.
    pub fn open(&self, ranks: Range<usize>) -> impl Iterator<Item = NodeId> {
        self.open.read(ranks)
    }

    pub fn open_rank(&self, node: NodeId) -> Option<usize> {
        self.open.rank(node, order(&self.recorder))
    }

    /// Moves to a moment, or as near to it as the record reaches.
    pub fn seek(&mut self, moment: Moment) {
        let last = self.recorder.iterations();
        let moment = if moment.iteration > last { Moment::after(last) } else { moment };
        let (was, had) = (self.now.iteration, self.node_count());
        self.now = moment;
        let (is, has) = (moment.iteration, self.node_count());
        let (pops, pushes) = (was.min(is) + 1..was.max(is) + 1, had.min(has)..had.max(has));
        let dropped = self.recorder.history.dropped_in(pops.clone());
        if (pops.len() + dropped.len() + pushes.len()) * EDIT_COST
            > (has as usize).max(EDIT_COST * EDIT_COST)
        {
            return self.sort_open();
        }
        let history = &self.recorder.history;
        let popped = pops.filter_map(|iteration| Some(history.pop(iteration)?.0));
        for node in popped.chain(dropped.iter().copied()).chain(pushes.map(NodeId)) {
            let is_open = node.0 < has && is_open_after(history, node, is);
            self.open.set(node, is_open, order(&self.recorder));
        }
    }

    /// Records the next iteration and moves to it, however long that takes, for an export. It stops
    /// at the limits in force.
    pub fn next_iteration(&mut self) -> Result<(), Termination> {
        let next = self.now.iteration + 1;
        while self.recorder.iterations() < next {
            self.ending().cloned().map_or(Ok(()), Err)?;
            limits::poll().map_err(Termination::Limit)?;
            self.recorder.record(next, Duration::from_secs(1));
        }
        self.seek(Moment::after(next));
        Ok(())
    }

    /// A counting sort: nodes with one key are already in order, and there are few keys.
    fn sort_open(&mut self) {
        let history = self.history();
        let mut open: Vec<_> = NodeId::all(self.node_count() as usize)
            .filter(|&node| is_open_after(history, node, self.now.iteration))
            .collect();
        if is_lifo(&self.recorder) {
            open.reverse();
        }
        let mut counts = vec![0; history.scores.len()];
        open.iter().for_each(|&node| counts[history.score_id(node)] += 1);
        let mut used: Vec<_> = (0..counts.len()).filter(|&score| counts[score] > 0).collect();
        used.sort_unstable_by_key(|&score| history.scores[score].key);

        // For each key, the next free place; and for each score, its key.
        let (mut places, mut key_of, mut total) = (Vec::new(), vec![0; counts.len()], 0);
        for scores in used.chunk_by(|&a, &b| history.scores[a].key == history.scores[b].key) {
            scores.iter().for_each(|&score| key_of[score] = places.len());
            places.push(total);
            total += scores.iter().map(|&score| counts[score]).sum::<usize>();
        }
        let mut sorted = vec![NodeId(0); open.len()];
        for node in open {
            let place = &mut places[key_of[history.score_id(node)]];
            sorted[*place] = node;
            *place += 1;
        }
        self.open = RankedList::new(&sorted);
    }
}

/// Whether a node that exists is still to be popped after `iteration`.
fn is_open_after(history: &History, node: NodeId, iteration: usize) -> bool {
    history.left_in(node).is_none_or(|left| left > iteration) && history.key(node).is_some()
}

fn is_lifo(recorder: &Recorder) -> bool {
    recorder.run.search.rules().ties == Ties::Lifo
}

/// The order of the engine's own open list.
fn order(recorder: &Recorder) -> impl Fn(NodeId) -> (Option<Key>, u32) {
    let is_lifo = is_lifo(recorder);
    move |node| (recorder.history.key(node), if is_lifo { !node.0 } else { node.0 })
}
