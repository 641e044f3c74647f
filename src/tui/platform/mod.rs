//! All that the interface needs from the machine: input, the clock, background work and files.
//!
//! A host, `terminal` or `browser`, turns its own events into [`Input`] and draws the `App`. Nothing else
//! in `tui` may touch crossterm, threads or the file system, which a test enforces.

#[cfg(target_family = "wasm")]
pub mod browser;
pub mod files;
mod input;
mod job;
#[cfg(target_family = "wasm")]
pub mod queued_jobs;

pub use input::{Input, KeyCode, KeyPress};
pub use job::{Job, in_parallel};
pub use web_time::Instant;
