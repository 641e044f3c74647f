//! A stepwise A* planner for PDDL and GOAP scenarios: the engine of the `goapscope` explorer.
//!
//! Load a [`Task`], give it to a [`Planner`], and step or solve:
//!
//! ```
//! use goapscope::{Planner, Task};
//!
//! let task = Task::builtin("soldier")?;
//! let mut planner = Planner::with_heuristic(&task, "lmcut")?;
//! let plan = planner.solve()?.plan().expect("the soldier has a plan");
//! assert_eq!((plan.cost(), plan.is_optimal()), (9.0, true));
//!
//! // The world changes, and the plan with it.
//! planner.start_from(&[(&task.variable("has_grenade")?, true.into())])?;
//! let plan = planner.solve()?.plan().expect("he still has one");
//! let names: Vec<_> = plan.actions().map(|action| action.name()).collect();
//! assert_eq!(names, ["Scout", "ThrowGrenade"]);
//! # Ok::<(), goapscope::Error>(())
//! ```
//!
//! The default feature `ui` builds the program. Without it, nothing here knows of a terminal.
// Without `ui`, the tests still borrow stages whose callers are all left out.
#![cfg_attr(all(test, not(feature = "ui")), allow(dead_code, unused_imports))]
// The page has no command line. The native build finds what is dead in both.
#![cfg_attr(all(feature = "ui", target_family = "wasm"), allow(dead_code, unused_imports))]

// The pipeline, in order. A stage imports only from those above it.
mod sort;

mod source;

mod limits;

// A scenario is read whole, its pictures and its simulated world included.
#[cfg_attr(not(feature = "ui"), allow(dead_code))]
mod model;

mod pddl;

mod goap;

mod load;

mod ground;

mod space;

mod heuristics;

mod search;

mod planner;

#[cfg(any(feature = "ui", test))]
mod timeline;

#[cfg(any(feature = "ui", test))]
mod explain;

#[cfg(any(feature = "ui", test))]
mod analysis;

mod capture;

mod api;

pub mod agent;

#[cfg(feature = "ui")]
mod export;

#[cfg(feature = "ui")]
mod tui;

#[cfg(all(feature = "ui", not(target_family = "wasm")))]
mod cli;

#[cfg(test)]
mod testing;

#[cfg(all(feature = "ui", not(target_family = "wasm")))]
#[doc(hidden)]
pub use cli::main;

pub use api::{
    Action, Budget, Condition, Cost, Effect, Node, Outcome, Plan, Planner, State, Stop, Task,
    TaskBuilder, Value, Variable,
};
#[cfg(feature = "ui")]
#[doc(hidden)]
pub use limits::CountingAllocator;
pub use search::Counters;
pub use source::{Diagnostic, Error, Severity};
