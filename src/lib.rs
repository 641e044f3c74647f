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
// The page has no command line. The native build finds what is dead in both.
#![cfg_attr(all(feature = "ui", target_family = "wasm"), allow(dead_code, unused_imports))]
#![warn(missing_docs)]

#[cfg(all(feature = "ui", not(target_family = "wasm")))]
mod cli;
#[cfg(feature = "ui")]
mod tui;

#[cfg(all(feature = "ui", not(target_family = "wasm")))]
#[doc(hidden)]
pub use cli::main;
#[cfg(all(feature = "ui", test))]
use goapscope_engine::testing;
#[doc(inline)]
pub use goapscope_engine::{
    Action, Budget, Condition, Cost, Counters, Diagnostic, Effect, Error, Node, Outcome, Plan,
    Planner, Severity, State, Stop, Task, TaskBuilder, Value, Variable, agent,
};
#[cfg(feature = "ui")]
use {
    goapscope_engine::{
        goap, ground, heuristics, limits, load, model, planner, search, sort, source, space,
    },
    goapscope_explain::{analysis, explain, export, grade, timeline, watch},
};

#[cfg(all(feature = "ui", test))]
#[global_allocator]
static ALLOCATOR: limits::CountingAllocator = limits::CountingAllocator;
