//! The events that A* never has: rounds, drops, late evaluations and the turns of several queues.
//! They are kept beside the pushes and pops, so that A*'s record is no larger for them.

use rustc_hash::FxHashMap;

use super::{History, Timeline};
use crate::search::{Meeting, NodeId, Queue};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    /// From 1.
    pub number: usize,
    /// The iteration in which it began.
    pub iteration: usize,
    pub root: NodeId,
    /// The first node that it made.
    pub first: NodeId,
    /// On the depth, on f or on novelty, or the h to be beaten.
    pub bound: f64,
}

#[derive(Default)]
pub(super) struct VariantEvents {
    pub rounds: Vec<Round>,
    /// Each iteration that lowered the next round's bound, and to what.
    next_bounds: Vec<(usize, f64)>,
    /// In the order of their iterations.
    pub dropped: Vec<NodeId>,
    pub late_h: FxHashMap<NodeId, f64>,
    /// Each node under which a branch waits again in RBFS, and the one that it was before.
    pub backed_up: Vec<(NodeId, NodeId)>,
    /// The same, the other way round.
    pub waits_again_as: FxHashMap<NodeId, NodeId>,
    /// Each iteration that found a cheaper meeting of two sides.
    pub meetings: Vec<(usize, Meeting)>,
    /// In rising order.
    pub preferred: Vec<NodeId>,
    /// After each iteration of a search with several queues, what the next will pop.
    pub upcoming: Vec<Option<(NodeId, Queue)>>,
    /// For each iteration since it first fell behind the number of nodes made.
    pub most_held: Vec<u32>,
}

impl VariantEvents {
    pub fn note_next_bound(&mut self, iteration: usize, bound: f64) {
        if self.next_bound_after(iteration) != Some(bound) {
            self.next_bounds.push((iteration, bound));
        }
    }

    fn next_bound_after(&self, iteration: usize) -> Option<f64> {
        let round = self.rounds_by(iteration).last()?;
        let noted = &self.next_bounds[..self.next_bounds.partition_point(|it| it.0 <= iteration)];
        noted.last().filter(|(at, _)| *at > round.iteration).map(|(_, bound)| *bound)
    }

    fn rounds_by(&self, iteration: usize) -> &[Round] {
        &self.rounds[..self.rounds.partition_point(|round| round.iteration <= iteration)]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.rounds)
            + size_of_val(&*self.next_bounds)
            + size_of_val(&*self.dropped)
            + self.late_h.capacity() * size_of::<(NodeId, f64)>()
            + 3 * size_of_val(&*self.backed_up)
            + size_of_val(&*self.preferred)
            + size_of_val(&*self.upcoming)
            + size_of_val(&*self.most_held)
    }
}

impl History {
    /// The round that is under way after an iteration, in a search that has rounds.
    pub fn round_after(&self, iteration: usize) -> Option<Round> {
        self.variant_events.rounds_by(iteration).last().copied()
    }

    /// The round whose bound an iteration's pop was held to.
    pub fn round_of(&self, iteration: usize) -> Option<Round> {
        self.round_after(iteration.saturating_sub(1))
    }

    pub fn round_begun_in(&self, iteration: usize) -> Option<Round> {
        self.round_after(iteration).filter(|round| round.iteration == iteration && iteration > 0)
    }

    /// In the order in which they would have been popped.
    pub fn dropped_in(&self, iterations: std::ops::Range<usize>) -> &[NodeId] {
        let dropped = &self.variant_events.dropped;
        let before = |end| dropped.partition_point(|&node| self.left_in(node) < Some(end));
        &dropped[before(iterations.start)..before(iterations.end)]
    }

    /// The node that an iteration of RBFS pushed for the branch that it left, and that branch's root.
    pub fn backed_up_in(&self, iteration: usize) -> Option<(NodeId, NodeId)> {
        let last = NodeId(self.pushed_in(iteration).next_back()?);
        Some((last, self.before_backing_up(last)?))
    }

    pub fn before_backing_up(&self, node: NodeId) -> Option<NodeId> {
        let all = &self.variant_events.backed_up;
        all.binary_search_by_key(&node, |it| it.0).ok().map(|at| all[at].1)
    }

    /// The cheapest meeting after an iteration, and the iteration that found it.
    pub fn meeting_after(&self, iteration: usize) -> Option<(usize, Meeting)> {
        self.variant_events.meetings.iter().rfind(|it| it.0 <= iteration).copied()
    }

    pub fn is_preferred(&self, node: NodeId) -> bool {
        self.variant_events.preferred.binary_search(&node).is_ok()
    }

    /// Which of several queues an iteration pops from.
    pub fn queue_of(&self, iteration: usize) -> Option<Queue> {
        Some((*self.variant_events.upcoming.get(iteration.checked_sub(1)?)?)?.1)
    }

    /// Whether the search counts a node's state as new again after an iteration.
    pub fn has_forgotten(&self, node: NodeId, iteration: usize) -> bool {
        self.popped_in(node).is_none() && self.left_in(node).is_some_and(|left| left <= iteration)
            || self.round_after(iteration).is_some_and(|it| node < it.first && node != it.root)
    }
}

impl Timeline {
    /// The rounds that have begun by now.
    pub fn rounds(&self) -> &[Round] {
        self.history().variant_events.rounds_by(self.now().finished())
    }

    /// The bound that the next round would have, if this one ended now.
    pub fn next_bound(&self) -> Option<f64> {
        self.history().variant_events.next_bound_after(self.now().finished())
    }

    /// The start of the tree that the node just popped is in. Earlier nodes are of earlier rounds.
    pub fn root(&self) -> NodeId {
        let round = self.history().round_of(self.now().iteration);
        round.filter(|round| round.root == round.first).map_or(NodeId(0), |round| round.root)
    }

    /// What this iteration took off the open list besides its pop, the best first.
    pub fn dropped(&self) -> &[NodeId] {
        let now = self.now().iteration;
        self.history().dropped_in(now..now + 1)
    }

    /// Whether a lazy search still has only the h of this node's parent for it.
    pub fn inherits_h(&self, node: NodeId) -> bool {
        self.run().search.rules().lazy
            && self.late_h(node).is_none()
            && self.nodes().parent(node).is_some()
    }

    /// The node that stands for this one by now, if RBFS has backed its branch up.
    pub fn latest_wait(&self, node: NodeId) -> NodeId {
        let later = |node| self.history().variant_events.waits_again_as.get(&node).copied();
        let waits = std::iter::successors(Some(node), |&it| later(it));
        waits.take_while(|it| it.0 < self.node_count()).last().unwrap_or(node)
    }

    /// The node that the next iteration pops.
    pub fn next(&self) -> Option<NodeId> {
        match self.history().variant_events.upcoming.get(self.now().iteration) {
            _ if self.ending().is_some() || self.now().is_midway => None,
            Some(upcoming) => upcoming.map(|(node, _)| node),
            None => self.open(0..1).next(),
        }
    }

    pub fn depth(&self, node: NodeId) -> usize {
        let priority = self.history().key(node).map(|key| key.priority.0);
        match priority.filter(|_| !self.run().search.rules().strategy.is_informed()) {
            // Such a list is ordered by depth, and a deep path is slow to walk.
            Some(priority) => priority.abs() as usize - 1,
            None => self.nodes().ancestry(node).count() - 1,
        }
    }
}
