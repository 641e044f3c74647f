//! The ground stage.
