//! The status of each node at the moment on screen, and the best-cost map as it was then.

use std::iter::successors;
use std::ops::Range;

use super::{PopResult, Timeline};
use crate::model::exact;
use crate::search::{Duplicates, NodeId, Strategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeStatus {
    Open,
    /// Still on the open list, but a cheaper path to its state has been found.
    Stale,
    Closed,
    Skipped,
    Goal,
    /// The heuristic proved the goal to be out of reach, so it was never on the open list.
    DeadEnd,
}

/// What a node did to the best-cost map as it entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapUpdate {
    Added,
    Improved,
    Reopened,
}

impl Strategy {
    /// g + h, with the weight if there is one.
    pub fn f(self, g: f64, h: f64) -> f64 {
        match self {
            Self::AStar { weight } if h.is_finite() => exact::add(g, exact::multiply(weight, h)),
            _ => exact::add(g, h),
        }
    }
}

impl Timeline {
    pub fn g(&self, node: NodeId) -> f64 {
        self.nodes().g(node)
    }

    pub fn h(&self, node: NodeId) -> f64 {
        self.history().h(node)
    }

    pub fn f(&self, node: NodeId) -> f64 {
        self.run().search.rules().strategy.f(self.g(node), self.h(node))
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
            Some((_, PopResult::Skipped)) => NodeStatus::Skipped,
            Some((_, PopResult::Goal)) => NodeStatus::Goal,
            Some(_) => NodeStatus::Closed,
            None if self.history().key(node).is_none() => NodeStatus::DeadEnd,
            None if self.superseded_by(node).is_some() => NodeStatus::Stale,
            None => NodeStatus::Open,
        }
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
        iteration.map_or(0..0, |iteration| self.history().pushed_in(iteration))
    }

    /// The iteration that wrote a node into the best-cost map. Meaningless for any other node.
    pub fn mapped_in(&self, node: NodeId) -> usize {
        match self.run().search.rules().duplicates {
            Duplicates::Push => self.history().born_in(node),
            Duplicates::Pop => self.history().popped_in(node).unwrap_or(usize::MAX),
        }
    }

    pub fn entry(&self, node: NodeId) -> MapUpdate {
        let was_closed =
            |older| self.history().popped_in(older).is_some_and(|pop| pop <= self.mapped_in(node));
        match self.history().older(node) {
            None => MapUpdate::Added,
            Some(older) if was_closed(older) => MapUpdate::Reopened,
            Some(_) => MapUpdate::Improved,
        }
    }

    fn superseded_by(&self, node: NodeId) -> Option<NodeId> {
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
