//! Drives the views without a terminal.

mod harness;
mod monkey;
mod slow_steps;

pub use harness::Harness;
