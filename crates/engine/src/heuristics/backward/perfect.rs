//! The true cost of a set of conditions: that of the nearest state to the start that meets them.

use std::sync::Arc;

use ordered_float::OrderedFloat;
use petgraph::graph::NodeIndex;

use crate::heuristics::perfect::every_state;
use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::limits::Halt;
use crate::model::exact::PathCost;
use crate::source::text;
use crate::space::BackwardSpace;

/// Every reachable state, nearest first: its cost from the start, and the values that it holds.
pub struct BackwardPerfect(Vec<(OrderedFloat<f64>, Vec<u64>)>);

impl BackwardPerfect {
    pub fn new(space: &Arc<BackwardSpace>) -> Result<Self, Halt> {
        let states = every_state(&space.forward)?;
        let costs = petgraph::algo::dijkstra(&states.graph, NodeIndex::new(0), None, |edge| {
            PathCost(edge.weight().cost)
        });
        let held = |node| space.domains.held_in(states.state(node));
        let mut perfect: Vec<_> =
            costs.into_iter().map(|(node, cost)| (cost.0.into(), held(node))).collect();
        perfect.sort_unstable();
        Ok(Self(perfect))
    }

    fn cost(&self, node: &[u64]) -> f64 {
        let meets = |held: &[u64]| held.iter().zip(node).all(|(held, banned)| held & banned == 0);
        self.0.iter().find(|(_, held)| meets(held)).map_or(f64::INFINITY, |(cost, _)| cost.0)
    }
}

impl Heuristic for BackwardPerfect {
    fn estimate(&mut self, node: &[u64]) -> f64 {
        self.cost(node)
    }

    fn explain(&self, node: &[u64]) -> Explanation {
        let (cost, count) = (text::number(self.cost(node)), text::plural(self.0.len(), "state"));
        Explanation::new(format!("{cost}, the true cost, from a map of all {count}"))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }

    fn is_costly(&self) -> bool {
        true
    }
}
