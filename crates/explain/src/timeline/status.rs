//! The status of each node at the moment on screen, and the best-cost map as it was then.

use std::iter::successors;
use std::ops::Range;

use super::{PopResult, Timeline};
use crate::planner::Termination;
use crate::search::{Duplicates, NodeId, Strategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeStatus {
    Open,
    /// Still on the open list, but a cheaper path to its state has been found.
    Stale,
    Closed,
    Skipped,
    Goal,
    /// The heuristic proved the goal to be out of reach, so it is never expanded.
    DeadEnd,
    /// Popped, but not expanded, because of a bound.
    CutOff,
    /// Taken off the open list by a beam or a hill-climber.
    Dropped,
    /// Not novel enough to go on the open list.
    Pruned,
    /// Part of a plan that was put together where two sides met.
    Joined,
}

/// What a node did to the best-cost map as it entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapUpdate {
    Added,
    Improved,
    Reopened,
}

impl Timeline {
    pub fn g(&self, node: NodeId) -> f64 {
        self.nodes().g(node)
    }

    /// In a lazy search, its parent's until it has been evaluated.
    pub fn h(&self, node: NodeId) -> f64 {
        self.late_h(node).unwrap_or_else(|| self.history().h(node))
    }

    /// What a lazy search has found a node's own h to be by now.
    pub fn late_h(&self, node: NodeId) -> Option<f64> {
        let late = self.history().variant_events.late_h.get(&node);
        late.copied().filter(|_| self.popped_by_now(node).is_some())
    }

    /// Under RBFS, as inherited or backed up.
    pub fn f(&self, node: NodeId) -> f64 {
        match (self.run().search.rules().strategy, self.history().key(node)) {
            (Strategy::Rbfs, Some(key)) => key.priority.0,
            (strategy, _) => strategy.f(self.g(node), self.h(node)),
        }
    }

    /// For a chart: `score` of the popped node, at about `samples` iterations up to now.
    pub fn curve(&self, score: fn(&Self, NodeId) -> f64, samples: usize) -> Vec<(f64, f64)> {
        let last = self.now().iteration;
        let iterations = (0..last).step_by(last.div_ceil(samples.max(1)).max(1)).chain([last]);
        let node = |iteration| self.history().pop(iteration).map_or(NodeId(0), |(node, _)| node);
        iterations.map(|iteration| (iteration as f64, score(self, node(iteration)))).collect()
    }

    pub fn status(&self, node: NodeId) -> NodeStatus {
        match self.popped_by_now(node).and_then(|iteration| self.history().pop(iteration)) {
            Some((_, PopResult::CutOff(_))) if self.goal() == Some(node) => NodeStatus::Goal,
            Some((_, PopResult::Skipped)) => NodeStatus::Skipped,
            Some((_, PopResult::Goal)) => NodeStatus::Goal,
            Some((_, PopResult::CutOff(_))) => NodeStatus::CutOff,
            Some((_, PopResult::DeadEnd)) => NodeStatus::DeadEnd,
            Some((_, PopResult::Expanded | PopResult::Rejected)) => NodeStatus::Closed,
            None if self.goal() == Some(node) => NodeStatus::Goal,
            None if self.h(node).is_infinite() => NodeStatus::DeadEnd,
            None if self.history().key(node).is_none() && self.run().is_two_way() => {
                NodeStatus::Joined
            }
            None if self.history().key(node).is_none() => NodeStatus::Pruned,
            None if self.history().left_in(node).is_some_and(|at| at <= self.now().iteration) => {
                NodeStatus::Dropped
            }
            None if self.superseded_by(node).is_some() => NodeStatus::Stale,
            None => NodeStatus::Open,
        }
    }

    /// The goal node, if the search has ended with one by now.
    pub fn goal(&self) -> Option<NodeId> {
        if let Termination::Solved(goal) = self.ending()? { Some(*goal) } else { None }
    }

    pub fn popped_by_now(&self, node: NodeId) -> Option<usize> {
        self.history().popped_in(node).filter(|&iteration| iteration <= self.now().iteration)
    }

    /// The iteration that tried this node's actions, if one has by now.
    pub fn expanded_in(&self, node: NodeId) -> Option<usize> {
        self.popped_by_now(node).filter(|_| self.status(node) == NodeStatus::Closed)
    }

    /// The ids of the nodes that this one has pushed by now.
    pub fn children(&self, node: NodeId) -> Range<u32> {
        let iteration = self.expanded_in(node).filter(|&at| at <= self.now().finished());
        iteration.map_or(0..0, |iteration| self.history().successors_in(iteration))
    }

    /// The iteration that wrote a node into the best-cost map. Meaningless for any other node.
    pub fn mapped_in(&self, node: NodeId) -> usize {
        match self.run().search.rules().duplicates {
            Duplicates::Push if self.history().key(node).is_none() && self.run().is_two_way() => {
                usize::MAX
            }
            Duplicates::Push => self.history().born_in(node),
            Duplicates::Pop => self.history().popped_in(node).unwrap_or(usize::MAX),
            Duplicates::Path | Duplicates::Keep => usize::MAX,
        }
    }

    pub fn entry(&self, node: NodeId) -> MapUpdate {
        let (history, at) = (self.history(), self.mapped_in(node));
        let was_closed = |older| {
            let pop = history.popped_in(older).filter(|&pop| pop <= at);
            pop.is_some_and(|pop| !matches!(history.pop(pop), Some((_, PopResult::CutOff(_)))))
        };
        match history.older(node) {
            None => MapUpdate::Added,
            Some(older) if history.has_forgotten(older, at) => MapUpdate::Added,
            Some(older) if was_closed(older) => MapUpdate::Reopened,
            Some(_) => MapUpdate::Improved,
        }
    }

    /// The more expensive node that this one replaced in the map, unless that had been forgotten.
    pub fn beaten(&self, node: NodeId) -> Option<NodeId> {
        self.history().older(node).filter(|_| self.entry(node) != MapUpdate::Added)
    }

    pub fn superseded_by(&self, node: NodeId) -> Option<NodeId> {
        self.history().newer(node).filter(|&newer| self.mapped_in(newer) <= self.now().finished())
    }

    pub fn map_len(&self) -> usize {
        self.counters().states as usize
    }

    /// The best node of a state. States keep the row in which they first entered the map.
    pub fn map_row(&self, row: usize) -> NodeId {
        let first = self.history().first_nodes[row];
        successors(Some(first), |&node| self.superseded_by(node)).last().unwrap_or(first)
    }

    /// The row of the best-cost map that holds a node's state.
    pub fn map_rank(&self, node: NodeId) -> Option<usize> {
        let first = self.map_entries(self.nodes().state(node)).last()?;
        let order = |&node: &NodeId| (self.mapped_in(node), node);
        self.history().first_nodes[..self.map_len()]
            .binary_search_by_key(&order(&first), order)
            .ok()
    }

    /// The node that the map holds for a node's state.
    pub fn best(&self, node: NodeId) -> Option<NodeId> {
        self.map_rank(node).map(|row| self.map_row(row))
    }

    /// Every node that the map will ever have held for a state, the latest first.
    pub(super) fn map_entries(&self, state: &[u64]) -> impl Iterator<Item = NodeId> + use<'_> {
        successors(self.nodes().best(state), |&node| self.history().older(node))
    }
}
