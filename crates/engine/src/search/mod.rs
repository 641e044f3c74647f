//! A* and its relatives, one iteration at a time.
//!
//! [`engine`] is the algorithm, and [`variants`] what the other searches add to it. The speed lives
//! behind them, in [`nodes`], [`pool`] and [`open`].

mod changes;
mod engine;
mod memory;
mod nodes;
mod observer;
mod open;
mod ordered;
mod pool;
mod rewards;
mod rules;
mod steering;
#[cfg(test)]
mod tests;
mod variants;

pub use engine::{Counters, Search, SearchStatus};
pub use nodes::{NodeId, Nodes};
pub use observer::{Cut, Expanded, Observer, Pop};
pub use open::Key;
pub use ordered::scarcest_first;
pub use rewards::BranchAndBound;
pub use rules::{Duplicates, GoalTest, Order, SearchRules, Strategy, Ties};
pub use {rules::Merit, variants::Meeting, variants::Queue};
