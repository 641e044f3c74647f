//! Puts the stages together: a task is grounded once as a [`Problem`], which starts a [`Run`] for
//! each [`Contestant`], which ends in a [`Report`].

#[cfg(test)]
mod builtin_tests;
mod contestant;
mod defaults;
mod limits;
mod problem;
mod recipe;
mod report;
mod run;
mod start;

pub use contestant::{Contestant, Settings};
pub use limits::{Ending, Limit, Limits};
pub use problem::Problem;
pub use recipe::Recipe;
pub use report::{Outcome, Report};
pub use run::Run;
