//! The planner and the agent loop of `goapscope`. Depend on that crate, which has what is public here.
//!
//! The hidden modules are the stages of the pipeline. They serve the explorer, and change freely.

#[warn(missing_docs)]
pub mod agent;
#[warn(missing_docs)]
mod api;
#[doc(hidden)]
pub mod capture;
#[doc(hidden)]
pub mod goap;
#[doc(hidden)]
pub mod ground;
#[doc(hidden)]
pub mod heuristics;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod load;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod pddl;
#[doc(hidden)]
pub mod planner;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod sort;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod space;
#[cfg(any(test, feature = "testing"))]
#[doc(hidden)]
pub mod testing;

pub use api::{
    Action, Budget, Condition, Cost, Effect, Node, Outcome, Plan, Planner, State, Stop, Task,
    TaskBuilder, Value, Variable,
};
pub use search::Counters;
pub use source::{Diagnostic, Error, Severity};
