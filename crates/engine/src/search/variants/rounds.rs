//! What a search gives up, and how it begins again: cut-offs, dropped nodes and rounds.

use super::Mark;
use super::novelty::Novelty;
use crate::limits::GaveUp;
use crate::search::pool::Path;
use crate::search::{Cut, NodeId, Observer, Search, SearchStatus, Strategy};

#[derive(Default)]
pub struct Rounds {
    pub bounds: Vec<f64>,
    /// The lowest bound that would have let in something that this round turned away.
    pub next: Option<f64>,
    /// Every earlier node has been forgotten.
    root: NodeId,
}

impl Rounds {
    /// Only for a search that has rounds.
    pub fn bound(&self) -> f64 {
        self.bounds[self.bounds.len() - 1]
    }

    fn ask_for(&mut self, bound: f64) {
        self.next = Some(self.next.map_or(bound, |next| next.min(bound)));
    }
}

impl Search {
    pub(super) fn begin_first_round(&mut self, observer: &mut dyn Observer) {
        self.variant.rounds.bounds.extend(match self.rules.strategy {
            Strategy::IterativeDeepening => Some(0.0),
            Strategy::IdaStar | Strategy::EnforcedHillClimbing | Strategy::Lrta => {
                Some(self.initial_h)
            }
            Strategy::Width(width) => Some(width.unwrap_or(1).into()),
            _ => None,
        });
        self.push_start(observer);
        self.push_far_roots(observer);
    }

    /// Begins again with the next bound, once a round that turned something away is over.
    pub(super) fn begin_round_if_due(&mut self, observer: &mut dyn Observer) {
        if self.status != SearchStatus::Searching || self.variant.queues.len() > 0 {
            return;
        }
        let Some(bound) = self.variant.rounds.next.take() else { return };
        self.variant.rounds.bounds.push(bound);
        if self.rules.holds_one_path() && !observer.keeps_nodes() {
            // The root serves again, so that the pool does not grow from round to round.
            let root = self.variant.rounds.root;
            self.variant.held.reset(0, true);
            observer.round_began(root, bound);
            self.enqueue(root, Path { parent: root, ..Path::default() }, observer);
        } else if self.rules.strategy == Strategy::Lrta && !observer.keeps_nodes() {
            self.nodes.clear();
            self.variant.marks.clear();
            self.push_start(observer);
        } else if self.nodes.make_room(1).is_ok() {
            self.forget_all_but(NodeId::new(self.nodes.len()), bound, observer);
            self.push_start(observer);
        } else {
            self.status = SearchStatus::OutOfMemory;
        }
    }

    fn push_start(&mut self, observer: &mut dyn Observer) {
        let (space, root) = (self.space.clone(), self.variant.rounds.root);
        let start = space.start();
        if let Strategy::Width(_) = self.rules.strategy {
            let novelty = Novelty::new(space.atoms(), self.variant.rounds.bound() as u32);
            self.variant.novelty.insert(novelty).record(start, None);
        }
        self.variant.held.reset(0, self.rules.holds_one_path());
        self.variant.learning.begin_trial();
        let mark = Mark { h: self.start_h(), depth: 0, is_forgotten: false };
        let lookup = self.nodes.look_up(start, self.nodes.hash(start));
        self.push_variant(start, Path { parent: root, ..Path::default() }, mark, lookup, observer);
    }

    fn forget_all_but(&mut self, root: NodeId, bound: f64, observer: &mut dyn Observer) {
        let first = std::mem::replace(&mut self.variant.rounds.root, root);
        for node in (first.index()..self.nodes.len()).map(NodeId::new).filter(|&it| it != root) {
            self.variant.marks[node].is_forgotten = true;
            self.nodes.unclose(node);
        }
        observer.round_began(root, bound);
    }

    /// Narrows a beam as it reaches a new depth, or commits a hill-climber to the popped node.
    pub(super) fn drop_rivals(&mut self, node: NodeId, observer: &mut dyn Observer) {
        let Mark { h, depth, .. } = self.variant.marks[node];
        match (self.rules.beam, self.rules.strategy) {
            (Some(width), _) if self.variant.queues.has_deepened => {
                let room = width - u32::from(!self.is_stale(node));
                self.keep_first(room, Some(GaveUp::Beam(width)), observer);
            }
            (_, Strategy::Lrta) => self.keep_first(0, None, observer),
            (_, Strategy::Rbfs) => self.report_unwinding(observer),
            (_, Strategy::HillClimbing) => self.keep_first(0, Some(GaveUp::DeadEnd), observer),
            (_, Strategy::EnforcedHillClimbing) if h < self.variant.rounds.bound() => {
                self.keep_first(0, Some(GaveUp::DeadEnd), observer);
                self.variant.rounds.bounds.push(h);
                self.forget_all_but(node, h, observer);
                self.variant.held.reset(u64::from(depth) + 1, false);
            }
            _ => {}
        }
    }

    /// Drops all but the first nodes of the open list. A stale one takes no room, and is no loss.
    pub(super) fn keep_first(
        &mut self,
        mut room: u32,
        loss: Option<GaveUp>,
        observer: &mut dyn Observer,
    ) {
        let mut queues = std::mem::take(&mut self.variant.queues);
        let dropped = queues.retain(&mut |node| {
            let keeps = room > 0;
            room -= u32::from(keeps && !self.is_stale(node));
            keeps
        });
        self.variant.queues = queues;
        for node in dropped {
            if !self.is_stale(node) {
                self.variant.loss.clone_from(&loss);
            }
            self.variant.marks[node].is_forgotten = true;
            self.variant.held.release();
            observer.dropped(node);
        }
    }

    pub(super) fn note_cut(&mut self, node: NodeId, cut: Cut) {
        let (f, Mark { h, depth, .. }) = (self.f(node), self.variant.marks[node]);
        let variant = &mut self.variant;
        match cut {
            Cut::Below => {
                variant.loss = variant.loss.take().or(self.rules.below.map(GaveUp::Below));
            }
            Cut::Met => {}
            Cut::Trial => self.ask_for_trial(),
            Cut::Cost => variant.rounds.ask_for(f),
            Cut::Depth if self.rules.depth == Some(depth) => {
                variant.loss = Some(GaveUp::Depth(depth));
            }
            Cut::Depth => variant.rounds.ask_for(f64::from(depth) + 1.0),
            Cut::NoBetter => {
                let is_level = self.nodes.parent(node).is_some_and(|it| variant.marks[it.0].h == h);
                variant.loss = Some(if is_level { GaveUp::Plateau } else { GaveUp::LocalMinimum });
            }
        }
    }

    pub(super) fn note_pruning(&mut self) {
        let width = self.variant.rounds.bound() as u32;
        if self.rules.strategy == Strategy::Width(None) && width < Strategy::MAX_WIDTH {
            self.variant.rounds.ask_for((width + 1).into());
        } else {
            self.variant.loss = Some(GaveUp::Width(width));
        }
    }
}
