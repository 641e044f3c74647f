//! The tui stage.
