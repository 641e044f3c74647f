//! Plans as tables: what each step changes, and what it costs.

mod costs;
mod delta;
mod replay;
mod time_chart;

pub use costs::{as_typed, cost_table, cost_working};
pub use delta::Delta;
pub use replay::{Replay, plan_table};
pub use time_chart::TimeChart;
