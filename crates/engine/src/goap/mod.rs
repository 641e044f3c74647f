//! The `.goap` scenario language, and the one expression language.
//!
//! `syntax` cuts the text into lines and parses formulas, `lower` turns a formula into a
//! sort-checked [`Expr`], `statements` holds one function per statement, and `passes` runs them.

mod amend;
pub mod drawing;
mod errors;
mod label;
mod lower;
mod names;
mod passes;
mod reader;
mod statements;
mod syntax;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use chumsky::Parser;

use crate::model::{Expr, Sort, Task, Variable};
use crate::source::{Error, Source};
pub use amend::{Setting, SettingKey, SettingValue, amend, cost, goal};
use errors::{Checked, ReadErrors, alternatives};
pub use label::{BUILT_IN_PREFIX, label_from_format_1, names_a_number, split_options};
use lower::{Access, Scope, check_range};
use names::{Declared, Names, one_of};
pub use reader::Resolver;
use reader::{ScenarioReader, repeated};
pub use syntax::is_plain_name;
use syntax::{Line, application, formula, sign};

/// What an expression is for, which decides its sort and the names that it may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A number computed from a state: a heuristic or a cost.
    Number,
    /// A condition on a node, which may also read `f`, `g`, `h` and an action's name.
    Filter,
}

/// Reads a scenario.
pub fn read(source: &Arc<Source>, resolve: Resolver<'_>) -> Result<Task, Error> {
    read_with(source, resolve, &[])
}

/// Reads a scenario as if it gave these values in place of its own.
pub fn read_with(
    source: &Arc<Source>,
    resolve: Resolver<'_>,
    settings: &[Setting],
) -> Result<Task, Error> {
    let format = syntax::check_format(source)?;
    let mut reader = ScenarioReader::new(source, resolve);
    let syntax::Layout { lines, mistakes, skipped } = syntax::layout(source)?;
    reader.report(mistakes);
    reader.names.suppress(&skipped);
    passes::run(&mut reader, &lines, settings);
    let mut task = reader.finish()?;
    if format == 1 {
        label::migrate(&mut task);
    }
    Ok(task)
}

/// Reads one expression over the names of a task, which may have come from PDDL.
pub fn expression(task: &Task, source: &Arc<Source>, purpose: Purpose) -> Result<Expr, Error> {
    let formula = Line::alone(source)?.whole(formula())?;
    let names = Names::of(task);
    let scope = |access| Scope::new(task, &names, access);
    Ok(match purpose {
        Purpose::Number => scope(Access::State).check(&formula, Sort::Number)?,
        Purpose::Filter => scope(Access::NodeProperties).check(&formula, Sort::Truth)?,
    })
}

/// Reads the name of something that a start may set, such as `pos(crate)`.
pub fn variable(task: &Task, source: &Arc<Source>) -> Result<Variable, Error> {
    let target = Line::alone(source)?.whole(application())?;
    Ok(Scope::new(task, &Names::of(task), Access::Constants).variable(&target)?)
}

/// Reads `NAME = VALUE`, such as `pos(crate) = shed`, and checks that the variable can hold it.
pub fn setting(task: &Task, source: &Arc<Source>) -> Result<(Variable, f64), Error> {
    let line = Line::alone(source)?;
    let (target, value) = line.whole(application().then_ignore(sign("=")).then(formula()))?;
    Ok(Scope::new(task, &Names::of(task), Access::Constants).setting(&target, &value)?)
}
