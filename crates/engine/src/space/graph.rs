//! A state space written out as a graph, for questions about every state at once.

use indexmap::IndexSet;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{EdgeFiltered, EdgeRef, Reversed};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Edge, Space, Successors};
use crate::ground::OperatorId;
use crate::limits::{self, Halt};
use crate::model::exact::PathCost;

/// States are numbered as they are found, breadth-first from the start, and a node's weight says
/// whether it is a goal.
pub struct StateGraph {
    states: IndexSet<SmallVec<[u64; 2]>, FxBuildHasher>,
    pub graph: DiGraph<bool, Edge>,
    /// The states before this one have all their edges.
    pub expanded: usize,
    successors: Successors,
}

impl StateGraph {
    /// The start alone, not yet expanded.
    pub fn new(space: &dyn Space) -> Self {
        let (states, graph) = (IndexSet::default(), DiGraph::new());
        let mut explored = Self { states, graph, expanded: 0, successors: Successors::default() };
        explored.intern(space, space.start());
        explored
    }

    /// Expands states until none is left, or the graph would take more than about `bytes`.
    pub fn explore(space: &dyn Space, bytes: usize) -> Result<Self, Halt> {
        let mut explored = Self::new(space);
        while !explored.is_complete() && explored.bytes() <= bytes {
            explored.expand_next(space)?;
            limits::report(explored.states.len());
            limits::spend(1 + explored.successors.len())?;
        }
        Ok(explored)
    }

    /// Adds the edges of the first state that lacks them. There must be one.
    pub fn expand_next(&mut self, space: &dyn Space) -> Result<(), Halt> {
        let mut successors = std::mem::take(&mut self.successors);
        space.successors(&self.states[self.expanded], &mut successors)?;
        space.refuse_negative_costs(&successors)?;
        if let Some(doubt) = successors.doubt {
            return Err(space.undecided(doubt).into());
        }
        for (edge, successor) in successors.iter_mut() {
            space.complete(successor);
            let target = self.intern(space, successor);
            self.graph.add_edge(NodeIndex::new(self.expanded), target, edge);
        }
        self.successors = successors;
        self.expanded += 1;
        Ok(())
    }

    /// Roughly.
    pub fn bytes(&self) -> usize {
        self.states.len() * (64 + 8 * self.states[0].len()) + self.graph.edge_count() * 32
    }

    /// Adds a reachable state out of its turn, so that the graph spreads from there too.
    pub fn intern(&mut self, space: &dyn Space, state: &[u64]) -> NodeIndex {
        match self.states.insert_full(state.into()) {
            (_, true) => self.graph.add_node(space.is_goal(state)),
            (known, false) => NodeIndex::new(known),
        }
    }

    /// Whether it holds every reachable state.
    pub fn is_complete(&self) -> bool {
        self.expanded == self.states.len()
    }

    pub fn state(&self, node: NodeIndex) -> &[u64] {
        &self.states[node.index()]
    }

    /// The places of the states that this one leads to, with the costs, in the order written.
    pub fn exits(&self, node: NodeIndex) -> Vec<(usize, f64)> {
        let edges = self.graph.edges(node).map(|it| (it.target().index(), it.weight().cost));
        let mut exits = Vec::from_iter(edges);
        // petgraph lists the newest edge first.
        exits.reverse();
        exits
    }

    pub fn find(&self, state: &[u64]) -> Option<NodeIndex> {
        self.states.get_index_of(state).map(NodeIndex::new)
    }

    /// The cheapest way from each state to a goal, or infinity. In a graph that is not complete
    /// there may be cheaper ways still.
    pub fn costs_to_goal(&mut self) -> Vec<f64> {
        // Dijkstra's algorithm wants one source, so every goal briefly leads to the same sink.
        let goals: Vec<_> = self.graph.node_indices().filter(|&node| self.graph[node]).collect();
        let sink = self.graph.add_node(true);
        for goal in goals {
            self.graph.add_edge(goal, sink, Edge { operator: OperatorId(0), cost: 0.0 });
        }
        let reversed = EdgeFiltered::from_fn(Reversed(&self.graph), |_| limits::spend(1).is_ok());
        let costs = petgraph::algo::dijkstra(&reversed, sink, None, |e| PathCost(e.weight().cost));
        self.graph.remove_node(sink);
        let cost = |node| costs.get(&node).map_or(f64::INFINITY, |cost| cost.0);
        self.graph.node_indices().map(cost).collect()
    }
}
