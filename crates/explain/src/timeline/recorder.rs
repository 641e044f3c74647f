//! Runs the engine ahead, a slice of time at a go, and keeps its history.

use std::time::Duration;

use super::History;
use crate::limits::{Halt, Limit, Limits};
use crate::planner::{Run, Termination};
use crate::search::Observer;

pub struct Recorder {
    pub(super) run: Run,
    pub(super) history: History,
    pub(super) ending: Option<Termination>,
    /// Only the time spent searching counts.
    limits: Limits,
}

impl Recorder {
    /// `start` makes the run, with the history as its observer. The first `rejections` goals are
    /// turned down, as an agent's gate did.
    pub fn new(
        limits: Limits,
        rejections: usize,
        start: impl FnOnce(&mut History) -> Result<Run, Halt>,
    ) -> Result<Self, Halt> {
        let mut history = History::default();
        history.rejections = rejections;
        let run = limits.untimed().within(|| start(&mut history))?;
        history.iterated(&run.search);
        let mut recorder = Self { run, history, ending: None, limits };
        recorder.record(0, Duration::ZERO);
        Ok(recorder)
    }

    /// Searches until `target` iterations are on record, the search ends, or `slice` has passed.
    pub fn record(&mut self, target: usize, slice: Duration) {
        if self.is_complete() {
            return;
        }
        let (last, time) =
            (self.limits.iterations.unwrap_or(u64::MAX), self.limits.time.unwrap_or(Duration::MAX));
        let portion = Limits {
            iterations: Some(last.min(target as u64)),
            time: Some(slice.min(time.saturating_sub(self.run.elapsed))),
            ..self.limits
        };
        self.ending = match self.run.advance_observed(&portion, &mut self.history) {
            Termination::Limit(Limit::Iterations(_) | Limit::Time) => {
                let is_last = self.iterations() as u64 == last;
                let limit = if is_last { Limit::Iterations(last) } else { Limit::Time };
                (is_last || self.run.elapsed >= time).then_some(Termination::Limit(limit))
            }
            ending => Some(ending),
        }
        .map(|ending| self.run.settle(ending));
    }

    pub fn iterations(&self) -> usize {
        self.history.iterations()
    }

    pub fn is_complete(&self) -> bool {
        self.ending.is_some()
    }
}
