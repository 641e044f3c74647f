//! How a search ended, and the words for it, wherever they are shown.

use std::fmt;

use crate::limits::{GaveUp, Halt, Limit};
use crate::search::NodeId;
use crate::source::Error;
use crate::source::text::{number, plural};

#[derive(Clone, Debug)]
pub enum Termination {
    Solved(NodeId),
    Unsolvable,
    /// More budget may yet give an answer.
    Limit(Limit),
    /// It has ended with neither a plan nor a proof.
    GaveUp(GaveUp),
    Failed(Error),
}

impl Termination {
    /// Whether every state was tried in vain, even if timings that were not might yet give a plan.
    pub fn is_exhausted(&self) -> bool {
        matches!(self, Self::Unsolvable | Self::GaveUp(GaveUp::Overlap | GaveUp::Untried(_)))
    }

    /// The goal, or `None` if there is no plan, or else why there is no answer.
    pub fn answer(&self) -> Result<Option<NodeId>, Halt> {
        match self.clone() {
            Self::Solved(goal) => Ok(Some(goal)),
            Self::Unsolvable => Ok(None),
            Self::Limit(limit) => Err(limit.into()),
            Self::GaveUp(cause) => Err(cause.into()),
            Self::Failed(error) => Err(error.into()),
        }
    }
}

/// A [`Termination`] with all that is said of it. It displays as what follows the search's name.
#[derive(Clone, Debug)]
pub enum Outcome {
    Plan {
        cost: f64,
        steps: usize,
        claim: Claim,
    },
    /// With what ends the sentence "There is no plan".
    NoPlan(String),
    NoAnswer(Halt),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Optimal,
    /// With the reason.
    Unproved(String),
    /// A loop earns a reward each time.
    Unbounded,
}

impl Claim {
    /// `doubt` is why a cheaper plan may exist.
    pub fn unless(doubt: Option<String>) -> Self {
        doubt.map_or(Self::Optimal, Self::Unproved)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => f.write_str("No plan is cheaper."),
            Self::Unproved(why) => write!(f, "It may not be optimal: {why}."),
            Self::Unbounded => f.write_str("No plan is the best."),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plan { cost, .. } => write!(f, "found a plan of cost {}", number(*cost)),
            Self::NoPlan(_) => f.write_str("showed that there is no plan"),
            Self::NoAnswer(halt) => halt.fmt(f),
        }
    }
}

impl Outcome {
    /// Its first sentence, without the full stop.
    pub fn headline(&self) -> String {
        match self {
            Self::Plan { cost, steps, .. } => {
                format!("Cost {} in {}", number(*cost), plural(*steps, "step"))
            }
            Self::NoPlan(why) => format!("There is no plan{why}"),
            Self::NoAnswer(halt) => format!("The search {halt}"),
        }
    }

    /// For a cell or a title.
    pub fn brief(&self) -> String {
        match self {
            Self::Plan { cost, .. } => return format!("cost {}", number(*cost)),
            Self::NoPlan(_) => "no plan",
            Self::NoAnswer(Halt::Stopped(_)) => "stopped at a limit",
            Self::NoAnswer(Halt::GaveUp(cause)) => cause.brief(),
            Self::NoAnswer(Halt::Failed(_)) => "failed",
        }
        .into()
    }
}
