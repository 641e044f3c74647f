//! Why an action does not apply, in the words of the task as written.
//!
//! The question is asked of one state, or of all reachable states: a [`StateSet`] says which. One
//! search binds an action's parameters and finds the [`Obstacle`] of each call, for the explorer's
//! near misses and for every analysis.

mod achiever;
mod condition;
mod near_miss;
mod probe;
mod state_set;
mod timing;
mod undefined;
mod wording;

pub use timing::show_obstruction;

pub use condition::BoundCondition;
pub use near_miss::{NearMiss, misses};
pub use probe::{BlockedCall, Obstacle};
pub use state_set::StateSet;
pub use undefined::can_apply;
pub use wording::{show_refusal, show_unmet};
