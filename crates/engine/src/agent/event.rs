//! What an agent reports.

use std::fmt;

use serde::Serialize;

use crate::source::text::{number, plural};

/// Something that happened to an agent. It displays as one sentence, and serializes with
/// the names that `goapscope agent` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event")]
#[non_exhaustive]
pub enum Event {
    /// A plan was adopted.
    #[serde(rename = "goap_plan")]
    #[non_exhaustive]
    Planned {
        /// The goal that it achieves.
        goal: String,
        /// Its actions, in order. They serialize as their count.
        #[serde(serialize_with = "count")]
        steps: Vec<String>,
        /// Its total cost, with the learned corrections.
        cost: f64,
        /// The mean of the gate's rollouts or, without a gate, what the plan should reach.
        satisfaction: f64,
        /// The time that searching and the gate took, by the real clock.
        plan_ms: f64,
    },
    /// A step was finished.
    #[serde(rename = "goap_step")]
    #[non_exhaustive]
    Stepped {
        /// The action.
        step: String,
        /// The seconds that the planner expected.
        estimated_s: f64,
        /// The seconds that it took.
        actual_s: f64,
        /// `actual_s` minus `estimated_s`.
        error_s: f64,
    },
    /// The plan was dropped before its end.
    #[serde(rename = "goap_invalidate")]
    #[non_exhaustive]
    Invalidated {
        /// The plan's goal.
        goal: String,
        /// The step that it had reached, counted from 1.
        step: usize,
        /// How many steps the plan had.
        steps_total: usize,
        /// `emergency_NAME`, `mode_change`, `goal_satisfied`, `goal_unavailable`, `preempted`,
        /// `precondition_failed`, `cannot_execute`, `step_failed`, `timeout` or `interrupted`.
        reason: String,
        /// The reason in words, which may change between releases.
        #[serde(skip)]
        why: String,
    },
    /// The last step was finished.
    #[serde(rename = "goap_complete")]
    #[non_exhaustive]
    Completed {
        /// The plan's goal.
        goal: String,
        /// How many steps it had.
        steps_total: usize,
        /// How many of them were carried out.
        steps_executed: usize,
    },
    /// A goal got no plan. It is not reported again while it goes on failing for the same reason.
    #[serde(rename = "goap_no_plan")]
    #[non_exhaustive]
    NoPlan {
        /// The goal.
        goal: String,
        /// `unreachable`, `limit` if the search gave up, or `rejected` if the gate passed none.
        reason: String,
        /// How many nodes the search popped.
        iterations: u64,
        /// The reason in words, which may change between releases.
        #[serde(skip)]
        why: String,
    },
    /// A goal insists at least three times as much as the plan's, but has no `interrupts`. It is
    /// reported once for each plan.
    #[serde(rename = "goap_waiting")]
    #[non_exhaustive]
    Waiting {
        /// The goal that waits.
        goal: String,
        /// Its insistence.
        insistence: f64,
        /// The goal of the plan that it waits for.
        behind: String,
    },
    /// A sensor reported a number that its variable cannot hold, and had not in the tick before.
    #[serde(rename = "goap_out_of_range")]
    #[non_exhaustive]
    OutOfRange {
        /// The variable.
        variable: String,
        /// The sensor's number.
        reported: f64,
        /// The end of the range that was taken instead. With `None`, the report was left out.
        clamped: Option<f64>,
    },
}

fn count<S: serde::Serializer>(steps: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    steps.len().serialize(serializer)
}

/// Events keep three decimals, which is enough for a duration or a mean of rollouts.
pub(super) fn thousandths(value: f64) -> f64 {
    (value * 1e3).round() / 1e3 + 0.0
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Planned { goal, steps, cost, .. } => {
                let cost = number((cost * 10.0).round() / 10.0);
                write!(f, "{goal}: {} (cost {cost})", steps.join(", "))
            }
            Self::Stepped { step, estimated_s, actual_s, .. } => {
                write!(f, "{step} took {actual_s:.1} s, expected {estimated_s:.1}")
            }
            Self::Invalidated { goal, why, .. } => write!(f, "{goal} dropped: {why}"),
            Self::NoPlan { goal, why, .. } => write!(f, "{goal} {why}"),
            Self::Waiting { goal, behind, .. } => write!(
                f,
                "{goal} insists far more, but waits for {behind} to end; give it `interrupts`"
            ),
            Self::OutOfRange { variable, reported, clamped } => {
                write!(f, "a sensor gave {variable} the value {reported}, which ")?;
                match clamped {
                    Some(value) => write!(f, "was clamped to {}", number(*value)),
                    None => f.write_str("was left out"),
                }
            }
            Self::Completed { goal, steps_executed, .. } => {
                write!(f, "{goal} done in {}", plural(*steps_executed, "step"))
            }
        }
    }
}
