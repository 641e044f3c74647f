//! Puts the stages together: a task is grounded once as a [`Problem`], which starts a [`Run`] for
//! each [`Contestant`], which ends in a [`Report`].

#[cfg(test)]
mod builtin_tests;
mod contestant;
mod problem;
mod report;
mod run;

pub use contestant::{Contestant, Settings};
pub use problem::{Problem, Recipe};
pub use report::{Outcome, Report, plain_number};
pub use run::{Ending, Limit, Limits, Run};
