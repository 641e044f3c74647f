//! The agent stage.
