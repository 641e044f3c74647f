//! A* where actions earn rewards, which are negative costs: branch and bound.
//!
//! The first goal need not be the best, so the search keeps the best so far, the incumbent, and goes
//! on. It ends when no f on the open list is lower, if h is admissible, or else when that list is
//! empty. As in the Bellman-Ford algorithm, a path with a loop that earns gets a g of minus
//! infinity, and if it leads to a goal the reward has no bound.

use super::{NodeId, Observer, Search, SearchRules, SearchStatus, Strategy};
use crate::heuristics::Guarantee;
use crate::model::exact;
use crate::space::{Covering, Successors};

/// How far back a path is searched for a loop. Every second search goes twice as far, every fourth
/// four times, and so on.
const LOOK_BACK: usize = 64;

pub struct BranchAndBound {
    covering: Covering,
    incumbent: Option<NodeId>,
    /// How many nodes have been looked at.
    seen: usize,
    loop_searches: usize,
    /// The node at which the incumbent's loop begins, and the node at which it ends.
    earning_loop: Option<[NodeId; 2]>,
}

impl SearchRules {
    /// Whether this is a search that goes on past its first goal, where there are rewards.
    pub fn can_branch_and_bound(&self) -> bool {
        self.strategy == Strategy::ASTAR && self.reopen && self.is_plain()
    }
}

impl BranchAndBound {
    pub fn new(covering: Covering) -> Self {
        Self { covering, incumbent: None, seen: 0, loop_searches: 0, earning_loop: None }
    }

    pub fn incumbent(&self) -> Option<NodeId> {
        self.incumbent
    }

    pub fn earning_loop(&self) -> Option<[NodeId; 2]> {
        self.earning_loop
    }

    /// One iteration, in place of [`Search::step`].
    #[inline(never)]
    pub fn step(&mut self, search: &mut Search, observer: &mut impl Observer) {
        if !matches!(search.status, SearchStatus::Searching | SearchStatus::Paused) {
            return;
        }
        let to_beat = self.cost(search);
        if let SearchStatus::Solved(goal) = search.step(observer) {
            let g = search.nodes.g(goal);
            if g <= to_beat && is_hopeless(search, g) {
                self.incumbent = Some(goal);
                return;
            }
            observer.passed_goal();
            search.reject_goal(observer);
        }
        if search.status != SearchStatus::Searching {
            return;
        }
        for node in (self.seen..search.nodes.len()).map(NodeId::new) {
            if self.earning_loop.is_none() {
                self.look_at(search, node);
            }
        }
        self.seen = search.nodes.len();
        if let Some(best) = self.incumbent
            && (self.earning_loop.is_some()
                || search.open_len() == 0
                || is_hopeless(search, to_beat))
        {
            search.end(SearchStatus::Solved(best));
        }
    }

    fn cost(&self, search: &Search) -> f64 {
        self.incumbent.map_or(f64::INFINITY, |goal| search.nodes.g(goal))
    }

    fn look_at(&mut self, search: &mut Search, node: NodeId) {
        let nodes = &search.nodes;
        // Some rotation of a loop that earns ends with a reward.
        if nodes.parent(node).is_some_and(|(parent, _)| nodes.g(node) < nodes.g(parent)) {
            self.loop_searches += 1;
            let reach = LOOK_BACK << self.loop_searches.trailing_zeros();
            if self.loop_start(search, node, reach).is_some() {
                search.nodes.set_g(node, f64::NEG_INFINITY);
            }
        }
        let g = search.nodes.g(node);
        if g < self.cost(search) && search.space.is_goal(search.nodes.state(node)) {
            self.incumbent = Some(node);
            if g.is_infinite() {
                let is_endless = |&it: &NodeId| search.nodes.g(it).is_infinite();
                let end = search.nodes.ancestry(node).take_while(is_endless).last().unwrap_or(node);
                search.restore_costs(node);
                self.earning_loop = self.loop_start(search, end, usize::MAX).map(|it| [it, end]);
            }
        }
    }

    /// An ancestor from which the steps to `end` earn something, and can be taken again and again.
    fn loop_start(&self, search: &Search, end: NodeId, reach: usize) -> Option<NodeId> {
        let nodes = &search.nodes;
        nodes.ancestry(end).skip(1).take(reach).find(|&start| {
            exact::is_clearly_less(nodes.g(end), nodes.g(start))
                && self.covering.covers(nodes.state(end), nodes.state(start))
        })
    }
}

/// Whether the node just popped, and so every open one, leads to nothing cheaper than `cost`.
fn is_hopeless(search: &Search, cost: f64) -> bool {
    search.heuristic.guarantee() >= Guarantee::Admissible
        && cost.is_finite()
        && !exact::is_clearly_less(search.current_priority(), cost)
}

impl Search {
    /// Gives each node of a path the cost of its steps, taken once.
    fn restore_costs(&mut self, last: NodeId) {
        let (mut parent, mut successors) = (NodeId(0), Successors::default());
        for (operator, node) in self.nodes.path(last) {
            // This did not fail when the parent was expanded.
            _ = self.space.successors(self.nodes.state(parent), &mut successors);
            let edge = successors.iter().find(|(edge, _)| edge.operator == operator);
            let cost = edge.map_or(0.0, |(edge, _)| edge.cost);
            self.nodes.set_g(node, exact::add(self.nodes.g(parent), cost));
            parent = node;
        }
    }
}
