//! Slow work that another thread can watch and cancel.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Shared between the work and the thread that watches it. See [`Progress::track`].
#[derive(Debug, Default)]
pub struct Progress {
    pub(super) cancelled: AtomicBool,
    pub(super) count: AtomicUsize,
}

impl Progress {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// What the work last [reported](super::report): ground actions, states or iterations.
    pub fn count(&self) -> usize {
        self.count.load(Relaxed)
    }
}

/// A thread with as much stack as the main one has, since parsers and evaluators recurse.
pub fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}
