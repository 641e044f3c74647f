//! The one search loop. The screen, the comparison, the agent and the headless commands all call
//! [`Search::step`].
//!
//! It is A* (Hart, Nilsson and Raphael, 1968) and, by the choice of key, its best-first relatives.
//! A search that does more takes its iteration from `variants`.

use std::sync::Arc;

use super::changes::Earlier;
use super::nodes::Lookup;
use super::open::OpenList;
use super::ordered::in_order;
use super::pool::Path;
use super::variants::Variant;
use super::{Duplicates, Key, NodeId, Nodes, Observer, Pop, SearchRules, Ties};
use crate::heuristics::Heuristic;
use crate::limits::{self, Limit};
use crate::model::exact;
use crate::source::Error;
use crate::space::{Doubt, Space, StubbornSets, Successors};

/// How much work a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Counters {
    /// Pops, including skipped ones and the goal.
    pub iterations: u64,
    /// Pops whose actions were tried.
    pub expanded: u64,
    /// Successors produced, duplicates included.
    pub generated: u64,
    /// Closed states put back on the open list.
    pub reopened: u64,
    /// Entries in the best-cost map.
    pub states: u64,
    /// The most nodes that the search had to hold at once: open, closed or on its path.
    pub most_held: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchStatus {
    Searching,
    /// A limit interrupted an expansion, which the next step will finish.
    Paused,
    Solved(NodeId),
    /// The open list is empty.
    Exhausted,
    /// The system would give no more memory.
    OutOfMemory,
    /// An operator met a mistake in the task, such as a negative cost: see [`Search::error`].
    Failed,
}

pub struct Search {
    pub(super) space: Arc<dyn Space>,
    pub(super) heuristic: Box<dyn Heuristic>,
    pub(super) rules: SearchRules,
    pub(super) nodes: Nodes,
    pub(super) open: OpenList,
    /// Each node's h, kept only where remembering is cheaper than computing again.
    pub(super) estimates: Option<Vec<f64>>,
    /// The heuristic that was replaced, if one was.
    pub(super) earlier: Option<Earlier>,
    /// Set once successors are pruned, with the last iteration in which none was.
    pub(super) stubborn: Option<Box<(StubbornSets, u64)>>,
    /// What the estimates of a costly heuristic have taken.
    pub(super) heuristic_work: u64,
    /// An expansion pauses once that passes this.
    pub pause_at_work: u64,
    pub(super) counters: Counters,
    pub(super) status: SearchStatus,
    error: Option<Error>,
    /// What rounding has left open nearest to the start, and the g of the node where it did.
    doubt: Option<(Doubt, f64)>,
    pub(super) initial_h: f64,
    /// The key of the node popped last.
    pub(super) current: Key,
    pub(super) is_costly: bool,
    pub(super) expansion: Expansion,
    pub(super) is_plain: bool,
    pub(super) variant: Variant,
}

/// An expansion with more successors than this polls the limits, however cheap the heuristic.
const WIDE: usize = 1024;

/// The latest expansion. Its buffers serve the next.
#[derive(Default)]
pub(super) struct Expansion {
    pub(super) node: NodeId,
    pub(super) successors: Successors,
    pub(super) hashes: Vec<u64>,
    /// How many successors had been dealt with when it was paused.
    pub(super) done: usize,
}

impl Search {
    /// Pushes the start. If a limit stops the work meanwhile, the search must be discarded.
    pub fn new(
        space: Arc<dyn Space>,
        heuristic: Box<dyn Heuristic>,
        rules: SearchRules,
        observer: &mut impl Observer,
    ) -> Self {
        let (rules, is_plain) = (rules.resolved(), rules.is_plain());
        let mut search = Self {
            nodes: Nodes::new(
                space.start().len(),
                space.key_words(),
                space.grid().filter(|_| is_plain),
            ),
            open: OpenList::new(rules.ties == Ties::Lifo),
            estimates: (is_plain && heuristic.is_costly() && space.is_exact()).then(Vec::new),
            earlier: None,
            stubborn: None,
            heuristic_work: 0,
            pause_at_work: u64::MAX,
            counters: Counters::default(),
            status: SearchStatus::Searching,
            error: None,
            doubt: None,
            initial_h: 0.0,
            current: Key::default(),
            is_costly: heuristic.is_costly(),
            expansion: Expansion::default(),
            variant: Variant::default(),
            is_plain,
            space,
            heuristic,
            rules,
        };
        search.restart(search.space.clone(), observer);
        search
    }

    /// Forgets every node, and pushes the start of a space that differs in nothing else.
    pub fn restart(&mut self, space: Arc<dyn Space>, observer: &mut impl Observer) {
        self.nodes.clear();
        self.open.clear();
        self.estimates.iter_mut().for_each(Vec::clear);
        (self.counters, self.current, self.error, self.doubt) = Default::default();
        (self.earlier, self.stubborn, self.heuristic_work) = (None, None, 0);
        self.status = SearchStatus::Searching;
        self.space = in_order(space.clone(), self.rules.order);

        let start = space.start();
        self.initial_h = self.heuristic.estimate(start);
        if !self.is_plain {
            return self.start_variant(observer);
        }
        let lookup = self.nodes.look_up(start, self.nodes.hash(start));
        self.push(start, Path::default(), self.initial_h, lookup, observer);
    }

    /// One iteration. Once the search has ended, this only returns its status.
    #[inline]
    pub fn step(&mut self, observer: &mut impl Observer) -> SearchStatus {
        match self.status {
            SearchStatus::Searching if self.is_plain => {}
            SearchStatus::Searching => return self.step_variant(observer),
            SearchStatus::Paused => return self.resume(observer),
            ended => return ended,
        }
        let Some(node) = self.pop() else { return self.end(SearchStatus::Exhausted) };

        if self.is_stale(node) {
            observer.popped(node, Pop::Skipped);
        } else if self.space.is_goal(self.nodes.state(node)) {
            observer.popped(node, Pop::Goal);
            return self.end(SearchStatus::Solved(node));
        } else if self.is_late_duplicate(node) {
            observer.popped(node, Pop::Skipped);
        } else {
            observer.popped(node, Pop::Expanded);
            self.expand(node, observer);
        }
        self.status
    }

    /// Rejects the goal just popped, and expands it like any other node.
    pub fn reject_goal(&mut self, observer: &mut impl Observer) {
        if let SearchStatus::Solved(node) = self.status {
            self.status = SearchStatus::Searching;
            if !self.is_plain {
                self.reject_variant_goal(node, observer);
            } else if !self.is_late_duplicate(node) {
                self.expand(node, observer);
            }
        }
    }

    /// Tries every action, and pushes each successor that is new or cheaper than the map says.
    #[inline]
    fn expand(&mut self, node: NodeId, observer: &mut impl Observer) {
        self.close(node, observer);
        self.counters.expanded += 1;
        match self.generate(node) {
            Err(failure) => self.status = failure,
            Ok(count) if self.is_costly || count > WIDE => _ = self.resume(observer),
            Ok(_) => self.push_successors::<false>(observer),
        }
    }

    /// Goes on with a slow expansion, until it is finished or a limit pauses it.
    #[inline(never)]
    pub(super) fn resume(&mut self, observer: &mut impl Observer) -> SearchStatus {
        self.status = SearchStatus::Searching;
        match self.is_plain {
            true => self.push_successors::<true>(observer),
            false => self.resume_variant(observer),
        }
        self.status
    }

    /// Without `CAN_PAUSE`, the polling compiles to nothing.
    #[inline(always)]
    fn push_successors<const CAN_PAUSE: bool>(&mut self, observer: &mut impl Observer) {
        let mut expansion = std::mem::take(&mut self.expansion);
        let Expansion { node, ref mut successors, ref hashes, ref mut done } = expansion;
        let parent_g = self.nodes.g(node);
        let mut rest = successors.iter_mut().zip(hashes).enumerate();
        if CAN_PAUSE && *done > 0 {
            rest.nth(*done - 1);
        }
        for (index, ((edge, state), &hash)) in rest {
            let lookup = self.nodes.look_up(state, hash);
            let keeps_all = self.rules.duplicates == Duplicates::Pop;
            // Most successors are no cheaper than a known path, which the rounded sum can tell.
            let is_no_cheaper = |known| parent_g + edge.cost >= self.nodes.g(known);
            if lookup.known.is_some_and(is_no_cheaper) && !keeps_all {
                continue;
            }
            let path =
                Path { parent: node, operator: edge.operator, g: exact::add(parent_g, edge.cost) };
            if self.improves(lookup, path.g) || keeps_all {
                self.space.complete(state);
                let h = self.estimate(node, state, lookup);
                if CAN_PAUSE && self.is_costly && limits::stopped().is_some() {
                    // The estimate is unfinished.
                    (self.status, *done) = (SearchStatus::Paused, index);
                    break;
                }
                self.push(state, path, h, lookup, observer);
                if CAN_PAUSE && (self.poll().is_err() || self.heuristic_work > self.pause_at_work) {
                    (self.status, *done) = (SearchStatus::Paused, index + 1);
                    break;
                }
            }
        }
        self.expansion = expansion;
    }

    fn poll(&self) -> Result<(), Limit> {
        if self.is_costly { limits::poll() } else { limits::spend(16) }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<NodeId> {
        let (key, node, soon) = self.open.pop()?;
        soon.inspect(|&soon| self.nodes.prefetch_node(soon));
        self.current = key;
        self.counters.iterations += 1;
        Some(node)
    }

    /// Whether a cheaper path to this node's state was pushed while it waited.
    #[inline]
    pub(super) fn is_stale(&self, node: NodeId) -> bool {
        self.rules.duplicates == Duplicates::Push && !self.nodes.is_in_map(node)
    }

    /// When every successor is pushed, duplicates are detected only as they are popped.
    #[inline]
    pub(super) fn is_late_duplicate(&self, node: NodeId) -> bool {
        self.rules.duplicates == Duplicates::Pop
            && !self.improves(self.look_up(node), self.nodes.g(node))
    }

    #[inline(always)]
    pub(super) fn improves(&self, lookup: Lookup, g: f64) -> bool {
        lookup.known.is_none_or(|known| {
            exact::is_clearly_less(g, self.nodes.g(known))
                && self.rules.takes_cheaper_path(self.nodes.is_closed(known))
        })
    }

    pub(super) fn look_up(&self, node: NodeId) -> Lookup {
        let state = self.nodes.state(node);
        self.nodes.look_up(state, self.nodes.hash(state))
    }

    #[inline]
    pub(super) fn close(&mut self, node: NodeId, observer: &mut (impl Observer + ?Sized)) {
        if self.rules.duplicates == Duplicates::Pop {
            self.record(self.look_up(node), node, observer);
        }
        self.nodes.close(node);
    }

    #[inline]
    pub(super) fn generate(&mut self, node: NodeId) -> Result<usize, SearchStatus> {
        (self.expansion.node, self.expansion.done) = (node, 0);
        let Expansion { successors, hashes, .. } = &mut self.expansion;
        self.space.successors(self.nodes.state(node), successors).map_err(|error| {
            self.error = Some(error);
            SearchStatus::Failed
        })?;
        if let Some(stubborn) = &mut self.stubborn {
            stubborn.0.prune(self.nodes.state(node), successors);
        }
        if let Some(doubt) = &successors.doubt {
            keep_cheaper(&mut self.doubt, (*doubt, self.nodes.g(node)));
        }
        self.counters.generated += successors.len() as u64;
        self.nodes.make_room(successors.len()).map_err(|_| SearchStatus::OutOfMemory)?;
        self.nodes.prepare(successors.states(), hashes);
        Ok(successors.len())
    }

    #[inline]
    fn estimate(&mut self, parent: NodeId, state: &[u64], lookup: Lookup) -> f64 {
        match (&self.estimates, lookup.known) {
            (Some(estimates), Some(known)) if !self.is_earlier(known) => estimates[known],
            _ if self.is_costly => {
                let h = self.heuristic.estimate_after(self.nodes.state(parent), state);
                self.count_estimate();
                h
            }
            _ => self.heuristic.estimate(state),
        }
    }

    /// An estimate that a limit has cut short is counted when it is finished.
    pub(super) fn count_estimate(&mut self) {
        if self.is_costly && limits::stopped().is_none() {
            self.heuristic_work += self.heuristic.work() as u64;
        }
    }

    /// A dead end goes into the map, so that it is recognised again, but not on the open list.
    #[inline(always)]
    fn push(
        &mut self,
        state: &[u64],
        path: Path,
        h: f64,
        lookup: Lookup,
        observer: &mut impl Observer,
    ) {
        let node = self.nodes.add(state, path);
        if let Some(estimates) = &mut self.estimates {
            estimates.push(h);
        }
        let key = h.is_finite().then(|| self.key(node, path, h, self.current));
        if let Some(key) = key {
            self.open.push(key, node);
        }
        observer.pushed(node, h, key);
        if self.rules.duplicates == Duplicates::Push {
            self.record(lookup, node, observer);
        }
    }

    #[inline(always)]
    pub(super) fn key(&self, node: NodeId, path: Path, h: f64, parent: Key) -> Key {
        let tie = match self.rules.ties {
            Ties::H if self.rules.strategy.is_informed() => h,
            Ties::Name if node != path.parent => {
                self.space.name_rank(self.nodes.state(node), path.operator)
            }
            _ => 0.0,
        };
        let priority = self.rules.strategy.priority(path.g, h, parent.priority);
        Key { layer: 0, priority: priority.into(), tie: tie.into() }
    }

    #[inline(always)]
    pub(super) fn record(
        &mut self,
        lookup: Lookup,
        node: NodeId,
        observer: &mut (impl Observer + ?Sized),
    ) {
        let reopens = lookup.known.is_some_and(|known| self.nodes.is_closed(known));
        self.counters.reopened += u64::from(reopens);
        self.counters.states += u64::from(lookup.known.is_none());
        self.nodes.record(lookup, node);
        observer.recorded(node, lookup.known, reopens);
    }

    pub(super) fn end(&mut self, status: SearchStatus) -> SearchStatus {
        self.status = status;
        status
    }
}

/// What can be asked of a search between steps.
impl Search {
    pub fn status(&self) -> SearchStatus {
        self.status
    }

    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub fn doubt(&self) -> Option<(Doubt, f64)> {
        self.doubt
    }

    pub fn counters(&self) -> Counters {
        let most_held =
            if self.is_plain { self.nodes.len() as u64 } else { self.variant.most_held() };
        Counters { most_held, ..self.counters }
    }

    /// The iterations that are over, which leaves out a paused one.
    pub fn finished_iterations(&self) -> u64 {
        self.counters.iterations - u64::from(self.status == SearchStatus::Paused)
    }

    pub fn rules(&self) -> SearchRules {
        self.rules
    }

    pub fn nodes(&self) -> &Nodes {
        &self.nodes
    }

    pub fn space(&self) -> &dyn Space {
        &*self.space
    }

    pub fn heuristic(&self) -> &dyn Heuristic {
        &*self.heuristic
    }

    /// What all the estimates and any pruning have taken, in the units of [`Heuristic::work`].
    pub fn heuristic_work(&self) -> u64 {
        let cheap = if self.is_costly { 0 } else { self.nodes.len() as u64 };
        let pruning = self.stubborn.as_ref().map_or(0, |it| it.0.work);
        self.heuristic_work + cheap * self.heuristic.work() as u64 + pruning
    }

    /// Nodes do not keep their h, so this may have to work it out again.
    pub fn h(&mut self, node: NodeId) -> f64 {
        self.known_h(node).unwrap_or_else(|| self.heuristic.estimate(self.nodes.state(node)))
    }

    /// A node's h, if that is at hand. In a lazy search, its parent's until it is popped.
    pub fn known_h(&self, node: NodeId) -> Option<f64> {
        match (&self.estimates, &self.earlier) {
            (Some(estimates), _) => Some(estimates[node]),
            (None, Some(earlier)) => earlier.estimates.get(node.index()).copied(),
            (None, None) => (!self.is_plain).then(|| self.variant.h(node)),
        }
    }

    pub fn heuristic_mut(&mut self) -> &mut dyn Heuristic {
        &mut *self.heuristic
    }

    pub fn initial_h(&self) -> f64 {
        self.initial_h
    }

    /// The priority of the node popped last: for A*, its f.
    pub fn current_priority(&self) -> f64 {
        self.current.priority.0
    }

    pub fn open_len(&self) -> usize {
        self.open.len() + self.variant.open_len()
    }

    /// The memory that grows with the search.
    pub fn bytes(&self) -> usize {
        let estimates = self.estimates.as_deref().map_or(0, size_of_val);
        self.nodes.bytes()
            + self.open.bytes()
            + estimates
            + self.variant.bytes()
            + self.heuristic.bytes()
            + self.space.bytes()
    }
}

/// Keeps the doubt that could hide the cheaper plan.
#[cold]
fn keep_cheaper(kept: &mut Option<(Doubt, f64)>, new: (Doubt, f64)) {
    let bound = |(doubt, g): (Doubt, f64)| g + doubt.least_cost;
    *kept = kept.filter(|&it| bound(it) <= bound(new)).or(Some(new));
}
