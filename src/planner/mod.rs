//! The planner stage.
