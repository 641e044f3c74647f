//! What the library promises. Everything here is opaque, so the stages behind it are free to change.

mod budget;
mod builder;
mod cost;
mod diagnostic;
mod node;
mod own_heuristic;
mod plan;
mod planner;
mod state;
mod task;
#[cfg(test)]
mod tests;

pub use budget::Budget;
pub use builder::{Condition, Effect, TaskBuilder};
pub use cost::Cost;
pub use node::Node;
pub use plan::{Action, Outcome, Plan, Stop};
pub use planner::Planner;
pub use state::{State, Value, Variable};
pub use task::Task;
