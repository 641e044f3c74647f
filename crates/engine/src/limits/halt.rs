//! Why work has no answer: it ran out of budget, it gave up, or its input is wrong.

use std::fmt;

use crate::source::{Diagnostic, Error, text};

/// The budget that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Iterations(u64),
    Time,
    Memory(usize),
    /// The system refused memory before our own limit was reached.
    System,
    /// The counted work that a plain `solve` allows itself once it has a plan.
    Effort,
    Cancelled,
}

/// Why a search came to its end with neither a plan nor a proof. More budget would not help.
#[derive(Clone, Debug, PartialEq)]
pub enum GaveUp {
    Buckets,
    /// Nodes were cut off at this depth.
    Depth(u32),
    /// Nodes were cut off that could lead to no plan cheaper than this.
    Below(f64),
    /// The searches for a cheaper plan are over, but none of them gives a proof.
    Unprovable,
    /// Nodes fell outside a beam of this width.
    Beam(u32),
    /// States were pruned for a novelty over this width.
    Width(u32),
    LocalMinimum,
    Plateau,
    /// A hill-climber went where there is no way on.
    DeadEnd,
    /// LRTA* goes round steps that cost nothing, and so learns nothing.
    FreeLoop,
    /// Durative actions ran one at a time, and may need to overlap.
    Overlap,
    /// A search over time has ended, but left some timed plans out.
    Untried(Untried),
    /// There is no best plan to find, since a loop earns a reward each time.
    Unbounded,
    /// Steps were left out that the rounding of this number could change.
    Rounding(String),
}

/// What a search over time leaves out for the action of this name. It displays as what follows
/// "a plan in which".
#[derive(Clone, Debug, PartialEq)]
pub enum Untried {
    SelfOverlap(String),
    Durations(String),
    Coincidences(String),
}

impl fmt::Display for Untried {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SelfOverlap(name) => write!(f, "`{name}` does not overlap itself"),
            Self::Durations(name) => write!(f, "`{name}` has one of the durations that are tried"),
            Self::Coincidences(name) => {
                write!(
                    f,
                    "nothing coincides with `{name}` that a conditional effect of it might touch"
                )
            }
        }
    }
}

/// It displays as what follows "the search".
#[derive(Clone, Debug)]
pub enum Halt {
    Stopped(Limit),
    GaveUp(GaveUp),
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
            Self::Effort => f.write_str("stopped after its usual amount of work"),
            Self::Cancelled => f.write_str("was cancelled"),
        }
    }
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Buckets => {
                f.write_str("found no plan, but buckets merge states and may hide one")
            }
            Self::Depth(depth) => write!(f, "found no plan, but cut paths off at depth {depth}"),
            Self::Below(cost) => write!(f, "found no plan cheaper than {}", text::number(*cost)),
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
            Self::FreeLoop => f.write_str(
                "walks round a loop that costs nothing, so h never rises to lead it out",
            ),
            Self::Overlap => f.write_str(
                "found no plan with one action at a time, but actions that overlap may give one",
            ),
            Self::Untried(what) => write!(f, "found no plan in which {what}, and tries no others"),
            Self::Unbounded => {
                f.write_str("found that the reward has no bound, so no plan is best")
            }
            Self::Rounding(name) => {
                write!(f, "cannot tell, since {name} needs more digits than a number keeps")
            }
        }
    }
}

impl GaveUp {
    pub fn brief(&self) -> &'static str {
        match self {
            Self::LocalMinimum => "in a local minimum",
            Self::Plateau => "on a plateau",
            Self::DeadEnd => "in a dead end",
            Self::Depth(_) => "none to that depth",
            Self::Below(_) => "none that cheap",
            Self::Beam(_) => "none in the beam",
            Self::Width(_) => "none of that width",
            _ => "gave up",
        }
    }
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(limit) => limit.fmt(f),
            Self::GaveUp(cause) => cause.fmt(f),
            Self::Failed(error) => write!(f, "cannot go on: {}", error.summary()),
        }
    }
}

impl From<GaveUp> for Halt {
    fn from(cause: GaveUp) -> Self {
        Self::GaveUp(cause)
    }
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
        let help = match self {
            Self::Failed(error) => return error,
            Self::Stopped(Limit::Memory(_)) => {
                Some("raise `--memory-limit`, or use a smaller task")
            }
            _ => None,
        };
        Diagnostic { help: help.map(String::from), ..Diagnostic::error(format!("the work {self}")) }
            .into()
    }

    /// For a caller that reports the lack of an answer, and passes a mistake on.
    pub fn unless_failed(self) -> Result<Self, Error> {
        if let Self::Failed(error) = self { Err(error) } else { Ok(self) }
    }
}
