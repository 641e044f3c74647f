//! Long work that another thread can watch and cancel.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use web_time::Instant;

use crate::source::{Diagnostic, Error};

/// Shared between a long job and the thread that watches it.
#[derive(Debug, Default)]
pub struct Progress {
    cancelled: AtomicBool,
    found: AtomicUsize,
    deadline: Option<Instant>,
}

impl Progress {
    /// A job that cancels itself at the deadline.
    pub fn until(deadline: Option<Instant>) -> Self {
        Self { deadline, ..Self::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// How many things the job has found so far: ground actions, or states.
    pub fn found(&self) -> usize {
        self.found.load(Relaxed)
    }

    pub fn report(&self, found: usize) {
        self.found.store(found, Relaxed);
    }
}

/// Why a long job ended without its result.
#[derive(Debug)]
pub enum Halt {
    Cancelled,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl Halt {
    /// For a caller that never cancels.
    pub fn into_error(self) -> Error {
        match self {
            Self::Failed(error) => error,
            Self::Cancelled => Diagnostic::error("the work was cancelled").into(),
        }
    }
}

/// A thread with as much stack as the main one has, since parsers and evaluators recurse.
pub fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}
