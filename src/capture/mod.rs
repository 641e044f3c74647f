//! Captures: JSON Lines with one planning call of a game on each line.
//!
//! [`record`] writes them from our own planner, and is part of a game's build. [`watch`] reads them
//! from any planner, and judges each plan. `docs/capture-1.schema.json` describes a line.

pub mod record;
#[cfg(test)]
mod tests;
#[cfg(any(feature = "ui", test))]
pub mod watch;

/// The version that is written, and the latest that is read.
const FORMAT: u64 = 1;
/// The longest line, in mebibytes.
const MAX_LINE_MIB: usize = 4;
