//! What one tick may spend on searching, so that a game can spread a search over frames.

use web_time::Instant;

use crate::limits::Limits;

/// The default has no limit.
#[derive(Clone, Copy, Default)]
pub struct Allowance {
    deadline: Option<Instant>,
    iterations: Option<u64>,
    megabytes: Option<usize>,
}

impl Allowance {
    pub fn starting_now(Limits { iterations, time, megabytes }: Limits) -> Self {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Self { deadline, iterations, megabytes: Some(megabytes) }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.iterations == Some(0) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    pub(super) fn spend(&mut self, iterations: u64) {
        self.iterations = self.iterations.map(|left| left.saturating_sub(iterations));
    }

    /// The tighter of this and a search's own limits, once it has had `done` iterations.
    pub(super) fn narrow(&self, own: Limits, done: u64) -> Limits {
        let last = self.iterations.map(|left| done.saturating_add(left));
        let time = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        Limits {
            iterations: own.iterations.into_iter().chain(last).min(),
            time: own.time.into_iter().chain(time).min(),
            megabytes: self.megabytes.unwrap_or(own.megabytes),
        }
    }
}
