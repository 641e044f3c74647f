//! Reads PDDL: text to a tree of parentheses, the tree to sections, and sections to a task.

mod findings;
mod lower;
mod outline;
mod syntax;
#[cfg(test)]
mod tests;
mod unsupported;

use std::sync::Arc;

use crate::model::Task;
use crate::source::{Error, Source};
use findings::Findings;

/// Reads a domain and a problem, from two sources in either order or one that holds both.
pub fn read(sources: &[Arc<Source>]) -> Result<Task, Error> {
    let mut findings = Findings::default();
    let files: Vec<_> = sources.iter().map(|source| syntax::parse(source, &mut findings)).collect();
    findings.stop_on_error()?;
    let (domain, problem) = outline::definitions(&files, &mut findings)?;
    let task = lower::lower(&domain, problem.as_ref(), findings)?;
    Ok(Task { sources: sources.to_vec(), ..task })
}
