//! What `auto` may change in the middle of a search, and what a search remembers of that.

use super::{NodeId, Search};
use crate::heuristics::Heuristic;
use crate::space::{StubbornSets, Successors};

pub(super) struct Earlier {
    heuristic: Box<dyn Heuristic>,
    /// Of the nodes that it estimated, which are the first.
    pub estimates: Vec<f64>,
}

impl Search {
    /// Estimates all further nodes of a plain A* with another heuristic. Those so far keep their h.
    /// If both are admissible and closed states are reopened, the plan is still optimal.
    pub fn change_heuristic(&mut self, heuristic: Box<dyn Heuristic>) {
        let estimates = Vec::from_iter((0..self.nodes.len()).map(|it| self.h(NodeId::new(it))));
        self.is_costly = heuristic.is_costly();
        self.estimates = (self.is_costly && self.space.is_exact()).then(|| estimates.clone());
        let heuristic = std::mem::replace(&mut self.heuristic, heuristic);
        self.earlier = Some(Earlier { heuristic, estimates });
    }

    /// From the next iteration on, tries only the actions of each state's stubborn set.
    pub fn prune_by(&mut self, sets: StubbornSets) {
        self.stubborn = Some(Box::new((sets, self.counters.iterations)));
    }

    /// Whether a node was estimated before the heuristic was [changed](Self::change_heuristic).
    pub fn is_earlier(&self, node: NodeId) -> bool {
        self.earlier.as_ref().is_some_and(|it| node.index() < it.estimates.len())
    }

    /// The heuristic that estimated a node.
    pub fn heuristic_of(&self, node: NodeId) -> &dyn Heuristic {
        let earlier = self.earlier.as_ref().filter(|_| self.is_earlier(node));
        earlier.map_or(&*self.heuristic, |it| &*it.heuristic)
    }

    /// Drops those of a node's successors that its expansion in this iteration left out.
    pub fn prune_as_in(&self, iteration: u64, node: NodeId, successors: &mut Successors) {
        if let Some(stubborn) = self.stubborn.as_ref().filter(|it| iteration > it.1) {
            stubborn.0.clone().prune(self.nodes.state(node), successors);
        }
    }

    pub fn is_pruned(&self) -> bool {
        self.stubborn.is_some()
    }
}
