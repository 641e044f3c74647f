//! Questions about a task, a plan or a heuristic, beyond finding one plan.

pub mod action_graph;
pub mod audit;
mod causes;
mod check;
mod distance;
mod no_plan;
mod repairs;
mod searcher;
#[cfg(test)]
mod tests;
pub mod unfinished;
mod validate;
pub mod why_not;

pub use causes::{Cause, why_never_applies};
pub use check::{check, off_the_scale, warnings_on_result};
pub use no_plan::{NoPlan, why_no_plan};
pub use repairs::Repair;
pub use searcher::Searcher;
pub use validate::{Validation, validate};

pub mod estimates;
