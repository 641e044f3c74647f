//! Puts the stages together: a task is grounded once as a [`GroundTask`], which starts a [`Run`] for
//! each [`SearchConfig`], which ends in a [`SolveReport`].

mod anytime;
mod auto;
#[cfg(test)]
mod builtin_tests;
mod config;
mod defaults;
mod ground_task;
mod lower_bound;
mod options;
mod proof;
mod quick;
#[cfg(test)]
mod quick_tests;
mod report;
mod rewards;
mod rounding;
#[cfg(test)]
mod rounding_tests;
mod run;
mod spec;
mod start;

pub use anytime::Anytime;
pub use config::SearchConfig;
pub use ground_task::GroundTask;
pub use options::SearchOptions;
pub use report::{SolveReport, SolveStatus};
pub use run::{Run, Termination};
pub use spec::HeuristicSpec;
