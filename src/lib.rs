//! Watch A* plan: a stepwise planner for PDDL and GOAP scenarios.
#![allow(dead_code, unused_imports)]

// The pipeline, in order. A stage imports only from those above it.
mod source;

mod model;

mod pddl;

mod goap;

mod load;

mod ground;

mod space;

mod heuristics;

mod search;

mod planner;

mod timeline;

mod explain;

mod analysis;

mod agent;

#[cfg(feature = "ui")]
mod export;

#[cfg(feature = "ui")]
mod tui;

#[cfg(feature = "ui")]
mod cli;

#[cfg(feature = "ui")]
#[doc(hidden)]
pub use cli::main;
