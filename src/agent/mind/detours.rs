//! The other ways to a node that cost just as much.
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
const MOST_ROUTES: usize = 8;

/// Each operator with the node that it leads to.
pub type Route = Vec<(OperatorId, NodeId)>;

#[derive(Default)]
pub struct Detours {
    /// Popped, and not yet looked at. Nothing is, unless a plan is rejected.
    popped: Vec<NodeId>,
    /// The ways into each node beside its parent.
    ways_in: FxHashMap<NodeId, Vec<(NodeId, OperatorId)>>,
}

impl Observer for Detours {
    fn popped(&mut self, node: NodeId, outcome: Pop) {
        self.popped.extend((outcome != Pop::Skipped).then_some(node));
    }
}

impl Detours {
    /// To the goal that was popped last, leaving out the search's own path.
    pub fn to(&mut self, goal: NodeId, search: &Search) -> Vec<Route> {
        self.catch_up(goal, search);
        let (mut routes, mut spare) = (Vec::new(), MOST_ROUTES - 1);
        let mut tails = VecDeque::from([(goal, Route::new())]);
        while let Some((mut node, mut route)) = tails.pop_front() {
            while let Some((parent, operator)) = search.nodes().parent(node) {
                for &(other, operator) in self.ways_in.get(&node).into_iter().flatten().take(spare)
                {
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
            // Any mistake in it ended the search when it was expanded.
            let _ = search.space().successors(nodes.state(parent), &mut successors);
            // A step that is free could lead round in a circle.
            for (edge, state) in successors.iter().filter(|(edge, _)| edge.cost > 0.0) {
                let (way, g) = ((parent, edge.operator), exact::add(nodes.g(parent), edge.cost));
                let is_tied =
                    |&node: &NodeId| nodes.g(node) == g && nodes.parent(node) != Some(way);
                if let Some(node) = nodes.best(state).filter(is_tied) {
                    self.ways_in.entry(node).or_default().push(way);
                }
            }
        }
    }
}
