//! The pddl stage.

use std::sync::Arc;

use crate::model::Task;
use crate::source::{Diagnostic, Error, Source};

/// Reads a domain and a problem, from two sources in either order or one that holds both.
pub fn read(_sources: &[Arc<Source>]) -> Result<Task, Error> {
    Err(Diagnostic::error("PDDL cannot be read yet").into())
}
