//! The analysis stage.
