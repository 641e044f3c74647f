//! Limits on one call that searches.

use std::time::Duration;

use crate::limits::Limits;

/// How much searching a call to [`solve_within`](super::Planner::solve_within), or an agent's
/// `tick_within`, may do. The default limits only memory, to 2048 MB.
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

    /// About this much time. A slow iteration is paused part of the way through, and the next
    /// call finishes it.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// About this much memory for the whole search.
    pub fn megabytes(self, megabytes: usize) -> Self {
        Self { megabytes: Some(megabytes), ..self }
    }

    /// For a search that goes on now, after `done` iterations.
    pub(crate) fn limits(self, done: u64) -> Limits {
        Limits {
            iterations: self.iterations.map(|more| more.saturating_add(done)),
            time: self.time,
            megabytes: self.megabytes.unwrap_or(Limits::DEFAULT_MEGABYTES),
        }
    }
}
