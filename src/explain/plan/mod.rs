//! Plans as tables: what each step changes, and what it costs.

mod change;
mod costs;
mod feature;
mod replay;

pub use change::Delta;
pub use costs::{as_typed, cost_table, cost_working};
pub use feature::{Feature, Features};
pub use replay::{Replay, plan_table};
