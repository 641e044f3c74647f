//! What the library promises. Everything here is opaque, so the stages behind it are free to change.

mod diagnostic;
mod plan;
mod planner;
mod state;
mod task;
#[cfg(test)]
mod tests;

pub use plan::{Action, Outcome, Plan};
pub(crate) use planner::failure;
pub use planner::{Budget, Node, Planner};
pub use state::{State, Value, Variable};
pub use task::Task;
