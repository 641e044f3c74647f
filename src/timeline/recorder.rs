//! Runs the engine ahead, a slice of time at a go, and keeps its history.

use web_time::{Duration, Instant};

use super::{History, PopResult};
use crate::ground::Halt;
use crate::planner::{Limit, Limits, Run, Termination};
use crate::search::Status;

/// How far a recorded search may go. Only the time spent searching counts.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub iterations: Option<u64>,
    pub time: Option<Duration>,
    pub megabytes: usize,
    /// How many goals are turned down before one is accepted, as an agent's gate did.
    pub rejections: usize,
}

impl From<Limits> for Allowance {
    fn from(Limits { iterations, deadline, megabytes }: Limits) -> Self {
        let time = deadline.map(|end| end.saturating_duration_since(Instant::now()));
        Self { iterations, time, megabytes, rejections: 0 }
    }
}

impl Allowance {
    /// For a search that starts now, and runs without a break.
    pub fn limits(self) -> Limits {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        Limits { iterations: self.iterations, deadline, megabytes: self.megabytes }
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Limits::default().into()
    }
}

pub struct Recorder {
    pub(super) run: Run,
    pub(super) history: History,
    pub(super) ending: Option<Termination>,
    allowance: Allowance,
}

impl Recorder {
    /// `start` makes the run, with the history as its observer.
    pub fn new(
        allowance: Allowance,
        start: impl FnOnce(&mut History) -> Result<Run, Halt>,
    ) -> Result<Self, Halt> {
        let mut history = History::default();
        let run = start(&mut history)?;
        history.end_round(&run.search);
        let mut recorder = Self { run, history, ending: None, allowance };
        recorder.look_for_ending(Duration::ZERO);
        Ok(recorder)
    }

    /// Searches until `target` iterations are on record, the search ends, or `slice` has passed.
    pub fn record(&mut self, target: usize, slice: Duration) {
        let started = Instant::now();
        let batch = self.run.batch();
        let target = target.min(self.allowance.iterations.map_or(usize::MAX, |most| most as usize));
        while self.ending.is_none() && self.history.iterations() < target {
            for _ in 0..batch.min(target - self.history.iterations()) {
                if !self.iterate() {
                    break;
                }
            }
            let spent = started.elapsed();
            self.look_for_ending(spent);
            if spent >= slice {
                break;
            }
        }
        self.run.elapsed += started.elapsed();
    }

    /// Says whether there is more to pop.
    #[inline]
    fn iterate(&mut self) -> bool {
        let (search, history) = (&mut self.run.search, &mut self.history);
        if matches!(search.step(history), Status::Solved(_)) && self.allowance.rejections > 0 {
            self.allowance.rejections -= 1;
            history.last_pop.1 = PopResult::Rejected;
            search.reject_goal(history);
        }
        history.end_round(search);
        search.status() == Status::Searching && search.open_len() > 0
    }

    fn look_for_ending(&mut self, spent: Duration) {
        if self.run.search.open_len() == 0 {
            // Finding the open list empty is not an iteration.
            self.run.search.step(&mut self.history);
        }
        let Allowance { iterations, time, megabytes, .. } = self.allowance;
        let done = self.run.search.counters().iterations;
        let limit = if iterations == Some(done) {
            Some(Limit::Iterations(done))
        } else if (self.run.search.bytes() + self.history.bytes()) >> 20 >= megabytes {
            Some(Limit::Memory(megabytes))
        } else {
            time.filter(|&time| self.run.elapsed + spent >= time).map(|_| Limit::Time)
        };
        self.ending = self.run.ending().or(limit.map(Termination::Limit));
    }

    pub fn iterations(&self) -> usize {
        self.history.iterations()
    }

    pub fn is_complete(&self) -> bool {
        self.ending.is_some()
    }
}
