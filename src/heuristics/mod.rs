//! The heuristics stage.
