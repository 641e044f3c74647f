//! The cheapest chain from each action that can start, found backwards from the goals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Chains, Move, Needs, moves, wanted};
use crate::limits::{self, Limit, Limits};
use crate::model::{ActionId, exact};
use crate::watch::Watcher;
use crate::watch::call::Test;
use crate::watch::judge::Found;

/// An iteration pays for looking at this many links, since every action may help every other.
const LINKS_AN_ITERATION: u64 = 100;

/// A step, and the first from it onwards that has a target.
type Link = (ActionId, Option<ActionId>);

#[derive(Clone, Copy)]
struct Node {
    /// From its first target onwards.
    cost: f64,
    next: Option<usize>,
}

pub struct Search<'c, 'a> {
    chains: &'c Chains<'a>,
    movers: FxHashMap<Move<'a>, Vec<ActionId>>,
    nodes: IndexMap<Link, Node, FxBuildHasher>,
    open: BinaryHeap<Reverse<(u64, usize)>>,
    /// For each action that starts a chain: the node of the cheapest, and its full cost.
    starts: IndexMap<ActionId, (usize, f64), FxBuildHasher>,
    /// Whether to keep to chains whose cost leaves nothing out.
    only_whole: bool,
    /// The steps with no target that may come before one that has.
    placeless: FxHashSet<ActionId>,
    links_left: u64,
    iterations: u64,
}

impl<'c, 'a> Search<'c, 'a> {
    pub fn run(chains: &'c Chains<'a>, limits: Limits, only_whole: bool) -> Result<Self, Limit> {
        let (movers, nodes, open, starts, placeless) = Default::default();
        let iterations = limits.iterations.unwrap_or(Watcher::ITERATIONS);
        let links_left = iterations.saturating_mul(LINKS_AN_ITERATION);
        let mut search = Self {
            chains,
            movers,
            nodes,
            open,
            starts,
            only_whole,
            placeless,
            links_left,
            iterations,
        };
        for (id, action) in chains.call.actions() {
            moves(action).for_each(|it| search.movers.entry(it).or_default().push(id));
        }
        if only_whole && chains.partial.distance_cost > 0.0 {
            search.find_placeless();
        }
        for (goal, needs) in &chains.goals {
            search.pay_for(needs)?;
            search.expand(needs, None, Node { cost: goal.cost, next: None });
        }
        while let Some(Reverse((bits, at))) = search.open.pop() {
            let (&(id, anchor), &node) = search.nodes.get_index(at).expect("it was inserted");
            let needs = &chains.needs[id];
            if node.cost.to_bits() != bits {
                continue;
            } else if chains.is_ready(id) {
                let target = anchor.and_then(|it| chains.action(it).target);
                let cost =
                    exact::add(node.cost, chains.partial.travel(chains.partial.position, target));
                let known = search.starts.entry(id).or_insert((at, cost));
                *known = if cost < known.1 { (at, cost) } else { *known };
                continue;
            }
            search.pay_for(needs)?;
            if search.hopeless(needs).is_none() {
                search.expand(needs, anchor, Node { next: Some(at), ..node });
            }
        }
        Ok(search)
    }

    pub fn cheapest(&self) -> Option<Found> {
        let (&id, _) = self.starts.iter().min_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
        self.cheapest_from(id)
    }

    pub fn cheapest_from(&self, first: ActionId) -> Option<Found> {
        let &(at, cost) = self.starts.get(&first)?;
        let path = std::iter::successors(Some(at), |&at| self.nodes[at].next);
        Some((path.filter_map(|at| Some(self.nodes.get_index(at)?.0.0)).collect(), cost))
    }

    /// An unmet test that no action helps.
    pub fn hopeless(&self, needs: &Needs<'a>) -> Option<&'a Test> {
        needs.unmet.iter().copied().find(|test| self.helpers(needs, test).next().is_none())
    }

    fn helpers(&self, needs: &Needs<'a>, test: &'a Test) -> impl Iterator<Item = ActionId> {
        let movers = self.movers.get(&wanted(test)).into_iter().flatten().copied();
        movers.filter(|&id| needs.harmed_by(self.chains.action(id)).is_none())
    }

    /// A step with a second unmet test needs more than its chain. And a planner may keep one node
    /// for a step with no target, though its cost depends on what follows it.
    fn is_whole(&self, id: ActionId) -> bool {
        let (chains, unmet) = (self.chains, self.chains.needs[id].unmet.len());
        match chains.is_ready(id) {
            true => unmet == 0,
            false => unmet == 1 && !self.placeless.contains(&id),
        }
    }

    fn find_placeless(&mut self) {
        let chains = self.chains;
        let placed = chains.call.actions().filter(|(_, it)| it.target.is_some());
        let (mut pending, mut seen) =
            (Vec::from_iter(placed.map(|(id, _)| id)), FxHashSet::default());
        while let Some(id) = pending.pop() {
            let moves = chains.needs[id].helpful.iter().filter(|&&it| seen.insert(it));
            for &mover in moves.filter_map(|it| self.movers.get(it)).flatten() {
                if chains.action(mover).target.is_none() && self.placeless.insert(mover) {
                    pending.push(mover);
                }
            }
        }
    }

    fn pay_for(&mut self, needs: &Needs<'a>) -> Result<(), Limit> {
        let links =
            needs.unmet.iter().filter_map(|it| self.movers.get(&wanted(it))).map(Vec::len).sum();
        let left = self.links_left.checked_sub(links as u64);
        self.links_left = left.ok_or(Limit::Iterations(self.iterations))?;
        limits::spend(links)
    }

    fn expand(&mut self, needs: &Needs<'a>, anchor: Option<ActionId>, rest: Node) {
        let chains = self.chains;
        for test in &needs.unmet {
            for id in Vec::from_iter(self.helpers(needs, test)) {
                let (action, later) =
                    (chains.action(id), anchor.and_then(|it| chains.action(it).target));
                let step = exact::add(action.cost, chains.partial.travel(action.target, later));
                let (link, cost) =
                    ((id, action.target.map(|_| id).or(anchor)), exact::add(rest.cost, step));
                let is_new = self.nodes.get(&link).is_none_or(|known| cost < known.cost);
                if is_new && (!self.only_whole || self.is_whole(id)) {
                    let (at, _) = self.nodes.insert_full(link, Node { cost, ..rest });
                    self.open.push(Reverse((cost.to_bits(), at)));
                }
            }
        }
    }
}
