//! The space stage.
