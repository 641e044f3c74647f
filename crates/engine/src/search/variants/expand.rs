//! An expansion, with every way of turning a successor away.

use super::Mark;
use crate::limits;
use crate::model::exact;
use crate::search::engine::Expansion;
use crate::search::nodes::Lookup;
use crate::search::pool::Path;
use crate::search::{Duplicates, GoalTest, Key, NodeId, Observer, Search, SearchStatus, Strategy};

impl Search {
    pub(super) fn expand_variant(&mut self, node: NodeId, observer: &mut dyn Observer) {
        self.close(node, observer);
        self.counters.expanded += 1;
        match self.generate(node) {
            Err(failure) => self.status = failure,
            Ok(_) => self.push_variant_successors(observer),
        }
    }

    /// Until they are all dealt with, one is found to be a goal, or a limit pauses it.
    pub(super) fn push_variant_successors(&mut self, observer: &mut dyn Observer) {
        let mut expansion = std::mem::take(&mut self.expansion);
        let Expansion { node, ref mut successors, ref hashes, ref mut done } = expansion;
        let (parent, parent_g) = (self.variant.marks[node], self.nodes.g(node));
        let (depth, is_slow) = (parent.depth + 1, self.is_costly && !self.rules.lazy);
        for ((edge, state), &hash) in successors.iter_mut().zip(hashes).skip(*done) {
            let path =
                Path { parent: node, operator: edge.operator, g: exact::add(parent_g, edge.cost) };
            let lookup = self.nodes.look_up(state, hash);
            let is_wanted = match self.rules.duplicates {
                Duplicates::Push => self.admits(lookup, path.g, depth),
                Duplicates::Path => self.nodes.on_path(node, state).is_none(),
                // Staying in place would teach nothing.
                _ if self.rules.strategy == Strategy::Lrta => {
                    !state.starts_with(&self.nodes.state(node)[..self.space.key_words()])
                }
                Duplicates::Pop | Duplicates::Keep => true,
            };
            if !is_wanted {
                *done += 1;
                continue;
            }
            self.space.complete(state);
            let h =
                if self.rules.lazy { parent.h } else { self.variant_estimate(node, state, lookup) };
            if is_slow && limits::stopped().is_some() {
                // The estimate is unfinished.
                self.status = SearchStatus::Paused;
                break;
            }
            *done += 1;
            let mark = Mark { h, depth, is_forgotten: false };
            if h.is_finite() && !self.is_novel(state, node) {
                self.prune(state, path, mark, observer);
            } else {
                let child = self.push_variant(state, path, mark, lookup, observer);
                if self.rules.goal_test == GoalTest::Push && self.space.is_goal(state) {
                    self.counters.generated -= (hashes.len() - *done) as u64;
                    self.status = SearchStatus::Solved(child);
                    break;
                }
            }
            if (if is_slow { limits::poll() } else { limits::spend(16) }).is_err() {
                self.status = SearchStatus::Paused;
                break;
            }
        }
        self.expansion = expansion;
    }

    /// Whether a path to a state is worth a node. A beam compares paths within one depth only.
    pub(super) fn admits(&self, lookup: Lookup, g: f64, depth: u32) -> bool {
        match lookup.known.map(|known| self.variant.marks[known]) {
            Some(known) if known.is_forgotten => true,
            Some(known) if self.rules.beam.is_some() && known.depth != depth => false,
            _ => self.improves(lookup, g),
        }
    }

    fn variant_estimate(&mut self, parent: NodeId, state: &[u64], lookup: Lookup) -> f64 {
        match lookup.known.filter(|_| self.space.is_exact()) {
            Some(known) => self.variant.marks[known].h,
            None if self.rules.strategy == Strategy::Lrta
                && let Some(h) = self.variant.learning.h(state) =>
            {
                h
            }
            None => {
                let h = self.heuristic.estimate_after(self.nodes.state(parent), state);
                self.count_estimate();
                h
            }
        }
    }

    fn is_novel(&mut self, state: &[u64], parent: NodeId) -> bool {
        let parent = self.nodes.state(parent);
        self.variant.novelty.as_mut().is_none_or(|novelty| novelty.record(state, Some(parent)))
    }

    /// A successor that is not novel gets a node only so that it can be shown.
    fn prune(&mut self, state: &[u64], path: Path, mark: Mark, observer: &mut dyn Observer) {
        self.note_pruning();
        if observer.keeps_nodes() {
            self.variant.marks.push(mark);
            observer.pushed(self.nodes.add(state, path), mark.h, None);
        }
    }

    /// A dead end goes into the map, if there is one, but not on the open list.
    pub(super) fn push_variant(
        &mut self,
        state: &[u64],
        path: Path,
        mark: Mark,
        lookup: Lookup,
        observer: &mut dyn Observer,
    ) -> NodeId {
        let node = self.nodes.add(state, path);
        self.variant.marks.push(mark);
        self.enqueue(node, path, observer);
        match lookup.known {
            _ if self.rules.duplicates != Duplicates::Push => {}
            Some(known) if self.variant.marks[known].is_forgotten => {
                self.nodes.record(lookup, node);
                observer.recorded_afresh(node, known);
            }
            _ => self.record(lookup, node, observer),
        }
        if self.rules.strategy == Strategy::Bidirectional {
            self.note_side(node);
        }
        node
    }

    pub(super) fn enqueue(&mut self, node: NodeId, path: Path, observer: &mut dyn Observer) {
        let Mark { h, depth, .. } = self.variant.marks[node];
        let layer = if self.rules.beam.is_some() { depth } else { 0 };
        let parent = if depth == 0 { Key::default() } else { self.current };
        let mut key = h.is_finite().then(|| Key { layer, ..self.key(node, path, h, parent) });
        if self.rules.strategy == Strategy::Rbfs {
            key = key.map(|key| self.recursive_key(node, path, key));
        }
        let variant = &mut self.variant;
        variant.held.add(depth);
        observer.pushed(node, h, key);
        if let Some(key) = key {
            let is_preferred = depth > 0 && variant.preferred.binary_search(&path.operator).is_ok();
            variant.queues.push(key, node, is_preferred);
            if is_preferred {
                observer.preferred(node);
            }
        }
    }
}
