//! The other paths to a node that have the same cost as the one A* kept.
//!
//! A* keeps one path to each state, but the gate can tell such paths apart: resting before a
//! fight and resting in the middle of it cost the same, and are not equally safe.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::ground::OperatorId;
use crate::model::exact;
use crate::search::{NodeId, Observer, Pop, Search};
use crate::space::Successors;

/// The most routes to one node, since they multiply with the orders of independent steps.
const MAX_ROUTES: usize = 8;

/// Each operator with the node that it leads to.
pub type Route = Vec<(OperatorId, NodeId)>;

#[derive(Default)]
pub struct EqualCostPaths {
    /// Expanded nodes whose edges are not in `other_parents` yet. Only a rejected plan needs them.
    popped: Vec<NodeId>,
    /// The edges into each node, other than from its parent, that give the same g.
    other_parents: FxHashMap<NodeId, Vec<(NodeId, OperatorId)>>,
}

impl Observer for EqualCostPaths {
    fn popped(&mut self, node: NodeId, outcome: Pop) {
        self.popped.extend((outcome != Pop::Skipped).then_some(node));
    }
}

impl EqualCostPaths {
    /// The paths to the goal node that was popped last, except the search's own.
    pub fn to(&mut self, goal: NodeId, search: &Search) -> Vec<Route> {
        self.catch_up(goal, search);
        let (mut routes, mut spare) = (Vec::new(), MAX_ROUTES - 1);
        let mut tails = VecDeque::from([(goal, Route::new())]);
        while let Some((mut node, mut route)) = tails.pop_front() {
            while let Some((parent, operator)) = search.nodes().parent(node) {
                let others = self.other_parents.get(&node).into_iter().flatten();
                for &(other, operator) in others.take(spare) {
                    tails.push_back((other, [&route[..], &[(operator, node)]].concat()));
                    spare -= 1;
                }
                route.push((operator, std::mem::replace(&mut node, parent)));
            }
            route.reverse();
            routes.push(route);
        }
        routes.split_off(1)
    }

    fn catch_up(&mut self, goal: NodeId, search: &Search) {
        let (nodes, mut successors) = (search.nodes(), Successors::default());
        for parent in self.popped.extract_if(.., |node| *node != goal) {
            // An error here would already have ended the search, when the node was expanded.
            let _ = search.space().successors(nodes.state(parent), &mut successors);
            // Zero-cost edges could form a cycle.
            for (edge, state) in successors.iter().filter(|(edge, _)| edge.cost > 0.0) {
                let (way, g) = ((parent, edge.operator), exact::add(nodes.g(parent), edge.cost));
                let is_tied =
                    |&node: &NodeId| nodes.g(node) == g && nodes.parent(node) != Some(way);
                if let Some(node) = nodes.best(state).filter(is_tied) {
                    self.other_parents.entry(node).or_default().push(way);
                }
            }
        }
    }
}
