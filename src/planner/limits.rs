//! How far a search may go, and the ways in which it can end.

use std::fmt;

use web_time::Instant;

use crate::search::NodeId;
use crate::source::{Error, text};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub iterations: Option<u64>,
    pub deadline: Option<Instant>,
    pub megabytes: usize,
}

impl Limits {
    pub const DEFAULT_MEGABYTES: usize = 2048;
}

impl Default for Limits {
    fn default() -> Self {
        Self { iterations: None, deadline: None, megabytes: Self::DEFAULT_MEGABYTES }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Iterations(u64),
    Time,
    Memory(usize),
    /// The system refused memory before our own limit was reached.
    System,
    /// The open list ran dry, but buckets may have hidden a plan.
    Buckets,
}

#[derive(Clone, Debug)]
pub enum Termination {
    Solved(NodeId),
    Unsolvable,
    Limit(Limit),
    Failed(Error),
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
        }
    }
}
