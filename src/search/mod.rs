//! A* and its relatives, one iteration at a time.
//!
//! [`engine`] is the algorithm. The speed lives behind it, in [`nodes`], [`pool`] and [`open`].

mod engine;
mod memory;
mod nodes;
mod observer;
mod open;
mod pool;
mod rules;
#[cfg(test)]
mod tests;

pub use engine::{Counters, Search, SearchStatus};
pub use nodes::{NodeId, Nodes};
pub use observer::{Observer, Pop};
pub use open::Key;
pub use rules::{Duplicates, SearchRules, Strategy, Ties};
