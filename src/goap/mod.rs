//! The goap stage.

use std::sync::Arc;

use crate::model::{Expr, Task};
use crate::source::{Diagnostic, Error, Source};

/// Finds a file that a scenario names, such as the PDDL that it wraps.
pub type Resolver<'a> = &'a dyn Fn(&str) -> Result<Arc<Source>, Error>;

/// What an expression is for, which decides its sort and the names that it may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A number computed from a state: a heuristic or a cost.
    Number,
    /// A condition on a state: a goal.
    Condition,
    /// A condition on a node, which may also read `f`, `g`, `h` and an action's name.
    Filter,
}

/// Reads a scenario.
pub fn read(_source: &Arc<Source>, _resolve: Resolver<'_>) -> Result<Task, Error> {
    Err(Diagnostic::error("scenarios cannot be read yet").into())
}

/// Reads one expression over the names of a task, which may have come from PDDL.
pub fn expression(_task: &Task, _source: &Arc<Source>, _purpose: Purpose) -> Result<Expr, Error> {
    Err(Diagnostic::error("expressions cannot be read yet").into())
}
