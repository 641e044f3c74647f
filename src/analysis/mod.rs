//! Questions about a task, a plan or a heuristic, beyond finding one plan.

pub mod audit;
