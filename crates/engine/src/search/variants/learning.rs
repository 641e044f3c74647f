//! LRTA* with one step of lookahead: the h that it has learned, and when a trial is over.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::limits::GaveUp;
use crate::model::exact;
use crate::search::{NodeId, Observer, Search, SearchStatus};
use crate::space::Successors;

/// The fewest steps between two looks at whether the walk is shut in.
const PATIENCE: usize = 16;

type State = SmallVec<[u64; 2]>;

#[derive(Default)]
pub struct Learning {
    /// For each state that was walked through: its h, and the `epoch` of the latest visit.
    table: FxHashMap<State, (f64, u64)>,
    /// Rises with each trial, and with each thing learned.
    epoch: u64,
    pub has_learned: bool,
    steps_unchecked: usize,
}

impl Learning {
    pub fn h(&self, state: &[u64]) -> Option<f64> {
        self.table.get(state).map(|it| it.0)
    }

    pub fn begin_trial(&mut self) {
        (self.epoch, self.has_learned, self.steps_unchecked) = (self.epoch + 1, false, 0);
    }

    pub fn bytes(&self) -> usize {
        self.table.capacity() * size_of::<(State, (f64, u64))>()
    }
}

impl Search {
    /// Raises the h of the node just expanded to the least cost plus h among its successors.
    pub(super) fn learn(&mut self, node: NodeId, observer: &mut dyn Observer) {
        let best = self.variant.queues.peek().map_or(f64::INFINITY, |it| self.f(it.0));
        let mut h = self.variant.marks[node].h;
        if self.is_shut_in(node) || best.is_infinite() {
            h = f64::INFINITY;
            self.keep_first(0, None, observer);
        } else if exact::is_clearly_less(self.f(node), best) {
            h = exact::subtract(best, self.nodes.g(node));
        }
        let learning = &mut self.variant.learning;
        if h != self.variant.marks[node].h {
            (learning.epoch, learning.has_learned) = (learning.epoch + 1, true);
            observer.evaluated(node, h);
        }
        let visit = (h, learning.epoch);
        if learning.table.insert(self.nodes.state(node).into(), visit) == Some(visit) {
            // Nothing has changed since it was last here, so it would go round for ever.
            self.keep_first(0, None, observer);
            (self.variant.loss, self.status) = (Some(GaveUp::FreeLoop), SearchStatus::Exhausted);
        } else if h.is_infinite() {
            self.ask_for_trial();
        }
    }

    /// Another trial follows, unless the start is now known to be a dead end.
    pub(super) fn ask_for_trial(&mut self) {
        self.variant.rounds.next = Some(self.start_h()).filter(|h| h.is_finite());
    }

    pub(super) fn start_h(&self) -> f64 {
        self.variant.learning.h(self.space.start()).unwrap_or(self.initial_h)
    }

    /// Whether every state that it can reach has been walked through, and so none is a goal. Their
    /// h would rise for ever, so it becomes infinite at once.
    fn is_shut_in(&mut self, node: NodeId) -> bool {
        let learning = &mut self.variant.learning;
        learning.steps_unchecked += 1;
        if learning.steps_unchecked < PATIENCE.max(2 * learning.table.len()) {
            return false;
        }
        learning.steps_unchecked = 0;
        let mut region = IndexSet::from([State::from(self.nodes.state(node))]);
        let (mut next, mut successors) = (0, Successors::default());
        while let Some(state) = region.get_index(next) {
            next += 1;
            match learning.h(state) {
                Some(f64::INFINITY) => continue,
                None if self.heuristic.estimate(state).is_infinite() => continue,
                None => return false,
                Some(_) if self.space.successors(state, &mut successors).is_err() => return false,
                Some(_) => {}
            }
            for (_, state) in successors.iter_mut() {
                self.space.complete(state);
                region.insert(State::from(&*state));
            }
        }
        learning.table.extend(region.into_iter().map(|state| (state, (f64::INFINITY, 0))));
        true
    }
}
