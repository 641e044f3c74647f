//! A search that can be looked at as it stood after any iteration.
//!
//! The engine only ever runs forwards, and [`History`] records its pushes and pops. Going back
//! moves a cursor over that record; everything else is worked out again for the node on screen.

mod attempts;
mod cursor;
mod history;
mod ranked;
mod recorder;
mod standing;
#[cfg(test)]
mod tests;

pub use attempts::{Attempt, SuccessorStatus};
pub use cursor::{Moment, Timeline};
pub use history::{History, PopResult};
pub use recorder::Recorder;
pub use standing::{Entry, NodeStatus};
