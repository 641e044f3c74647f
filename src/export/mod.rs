//! The export stage.
