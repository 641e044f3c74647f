//! What `goapscope` says of a search: its history, its explanation, analyses of a task, and exports.
//!
//! It serves the program, and changes freely. Nothing here knows of a terminal.

pub mod analysis;
pub mod explain;
pub mod export;
#[cfg(test)]
mod fuzz;
pub mod grade;
pub mod timeline;
pub mod watch;

#[cfg(test)]
use goapscope_engine::{agent, testing};
use goapscope_engine::{
    capture, goap, ground, heuristics, limits, load, model, pddl, planner, search, sort, source,
    space,
};

#[cfg(test)]
#[global_allocator]
static ALLOCATOR: limits::CountingAllocator = limits::CountingAllocator;
