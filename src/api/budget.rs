//! Limits on one stretch of searching.

use web_time::{Duration, Instant};

use crate::planner::Limits;

/// How much a call to [`solve_within`](super::Planner::solve_within) may do. The default limits only memory, to 2048 MB.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Budget {
    iterations: Option<u64>,
    time: Option<Duration>,
    megabytes: Option<usize>,
}

impl Budget {
    /// At most this many more iterations.
    pub fn iterations(self, count: u64) -> Self {
        Self { iterations: Some(count), ..self }
    }

    /// About this much time. The clock is read between iterations, and not after each cheap one.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// About this much memory for the whole search.
    pub fn megabytes(self, megabytes: usize) -> Self {
        Self { megabytes: Some(megabytes), ..self }
    }

    /// For a search that goes on now, after `done` iterations.
    pub(super) fn limits(self, done: u64) -> Limits {
        Limits {
            iterations: self.iterations.map(|more| more.saturating_add(done)),
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
            megabytes: self.megabytes.unwrap_or(Limits::DEFAULT_MEGABYTES),
        }
    }
}
