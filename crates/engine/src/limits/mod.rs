//! Limits on time, memory and iterations, and the means by which slow work honours them.
//!
//! Limits are in force for a thread, so no function has to pass them on. A slow loop calls
//! [`spend`] or [`poll`], and gives up when that fails. If it has no way to fail, it may leave its
//! result unfinished: every later call fails too, and [`Limits::within`] discards the result.

mod halt;
mod heap;
mod progress;
mod scope;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use halt::{GaveUp, Halt, Limit, Untried};
pub use heap::CountingAllocator;
pub use progress::*;
pub use scope::*;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Counted from the start of a search.
    pub iterations: Option<u64>,
    /// Counted from the start of the work that is given these limits.
    pub time: Option<Duration>,
    pub megabytes: usize,
}

impl Limits {
    pub const DEFAULT_MEGABYTES: usize = 2048;

    /// For work on screen that Esc can stop instead.
    pub fn untimed(self) -> Self {
        Self { time: None, ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { iterations: None, time: None, megabytes: Self::DEFAULT_MEGABYTES }
    }
}
