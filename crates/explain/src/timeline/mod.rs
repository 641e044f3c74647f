//! A search that can be looked at as it stood after any iteration.
//!
//! The engine only ever runs forwards, and [`History`] records its pushes and pops. Going back
//! moves a cursor over that record; everything else is worked out again for the node on screen.

mod cursor;
mod history;
mod ranked_list;
mod recorder;
mod status;
mod successors;
#[cfg(test)]
mod tests;
mod variant_events;

pub use cursor::{Moment, Timeline};
pub use history::{History, PopResult};
pub use recorder::Recorder;
pub use status::{MapUpdate, NodeStatus};
pub use successors::{Successor, SuccessorStatus};
pub use variant_events::Round;
