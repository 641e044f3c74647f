//! Limits on time, memory and iterations, and the means by which slow work honours them.
//!
//! Limits are in force for a thread, so no function has to pass them on. A slow loop calls
//! [`spend`] or [`poll`], and gives up when that fails. If it has no way to fail, it may leave its
//! result unfinished: every later call fails too, and [`Limits::within`] discards the result.

mod heap;
mod progress;
mod scope;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use ordered_float::OrderedFloat;

pub use heap::CountingAllocator;
pub use progress::*;
pub use scope::*;

use crate::source::{Diagnostic, Error, text};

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

/// Why work stopped short of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Iterations(u64),
    Time,
    Memory(usize),
    /// The system refused memory before our own limit was reached.
    System,
    /// The open list ran dry, but buckets may have hidden a plan.
    Buckets,
    /// It ran dry, but nodes were cut off at this depth.
    Depth(u32),
    /// It ran dry, but nodes were cut off that could lead to no plan cheaper than this.
    Below(OrderedFloat<f64>),
    /// The searches for a cheaper plan are over, but none of them gives a proof.
    Unprovable,
    /// It ran dry, but nodes had fallen outside a beam of this width.
    Beam(u32),
    /// It ran dry, but states had been pruned for a novelty over this width.
    Width(u32),
    /// Every successor of a hill-climber's node has a higher h.
    LocalMinimum,
    /// None has a lower h, and the best has the same.
    Plateau,
    /// A hill-climber went where there is no way on.
    DeadEnd,
    /// The open list ran dry, but durative actions ran one at a time, and may need to overlap.
    Overlap,
    /// There is no best plan to find, since a loop earns a reward each time.
    Unbounded,
    /// It ran dry, but steps were left out that the rounding of this number could change.
    Rounding(&'static str),
    Cancelled,
}

impl Limit {
    /// A limit is copied freely, so each name that one has carried is kept, once.
    pub fn rounding(number: String) -> Self {
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let name = names.get(&*number).copied().unwrap_or_else(|| number.leak());
        names.insert(name);
        Self::Rounding(name)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Iterations(count) => {
                write!(f, "stopped at the limit of {}", text::plural(count as usize, "iteration"))
            }
            Self::Time => f.write_str("stopped at the time limit"),
            Self::Memory(megabytes) => write!(f, "stopped at the memory limit of {megabytes} MB"),
            Self::System => f.write_str("stopped because the system has no more memory to give"),
            Self::Buckets => {
                f.write_str("found no plan, but buckets merge states and may hide one")
            }
            Self::Depth(depth) => write!(f, "found no plan, but cut paths off at depth {depth}"),
            Self::Below(cost) => write!(f, "found no plan cheaper than {}", text::number(cost.0)),
            Self::Unprovable => f.write_str("ended without a proof"),
            Self::Beam(width) => {
                write!(f, "found no plan, but dropped nodes that a beam of {width} has no room for")
            }
            Self::Width(width) => {
                write!(f, "found no plan of width {width}: it pruned states of higher novelty")
            }
            Self::LocalMinimum => {
                f.write_str("is stuck in a local minimum: every successor has a higher h")
            }
            Self::Plateau => f.write_str("is stuck on a plateau: no successor has a lower h"),
            Self::DeadEnd => f.write_str("climbed into a dead end, and never goes back"),
            Self::Overlap => f.write_str(
                "found no plan with one action at a time, but actions that overlap may give one",
            ),
            Self::Unbounded => {
                f.write_str("found that the reward has no bound, so no plan is best")
            }
            Self::Rounding(name) => {
                write!(f, "cannot tell, since {name} needs more digits than a number keeps")
            }
            Self::Cancelled => f.write_str("was cancelled"),
        }
    }
}

/// Why slow work ended without its result.
#[derive(Debug)]
pub enum Halt {
    Stopped(Limit),
    Failed(Error),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl Halt {
    /// For a caller that reports a limit as it would any other failure.
    pub fn into_error(self) -> Error {
        match self {
            Self::Failed(error) => error,
            Self::Stopped(limit) => {
                let help = matches!(limit, Limit::Memory(_))
                    .then(|| "raise `--memory-limit`, or use a smaller task".into());
                Diagnostic { help, ..Diagnostic::error(format!("the work {limit}")) }.into()
            }
        }
    }
}
