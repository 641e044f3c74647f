//! Heuristics for regression, which estimate the cost from the task's start to a set of conditions.
//!
//! The start never moves, so each is built once, not for each node.

mod descent;
mod per_fact_cost;
mod perfect;
mod relaxed;

pub use descent::{BackwardDescent, Descent};
pub use per_fact_cost::{PerFactCost, Pricing};
pub use perfect::BackwardPerfect;
pub use relaxed::RelaxedSubgoals;
