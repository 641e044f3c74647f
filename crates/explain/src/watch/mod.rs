//! Reads a capture, and judges each of its calls.
//!
//! Bytes become [`lines`], a line becomes a [`Call`], a call becomes a [`task`], and the [`judge`]
//! replays the game's plan on it and searches for the cheapest, again in [`floats`] before it convicts.
//! A partial plan is judged as a [`chain`] instead. A [`Watcher`] runs these in turn.

mod call;
mod chain;
mod flips;
mod floats;
mod history;
mod json;
mod judge;
mod lines;
mod names;
mod parse;
mod replay;
mod scenario;
mod tail;
mod tally;
mod task;
#[cfg(test)]
mod tests;
mod usage;
mod watcher;
mod wording;

pub use call::Call;
pub use floats::Arithmetic;
pub use history::History;
pub use judge::{Judgement, Verdict};
pub use lines::{Line, Lines};
#[cfg(test)]
pub use parse::{FIELDS, FIELDS_OF_2};
pub use tail::Follower;
pub use tally::{Tallies, Tally};
pub use watcher::{BadLine, Event, JudgedCall, LineProblem, Watcher};
