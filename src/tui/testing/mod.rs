//! Drives the views without a terminal.

mod harness;
mod monkey;

pub use harness::Harness;
