//! Reads PDDL 2.1 (Fox and Long, 2003): text to s-expressions, those to sections, and sections
//! to a task.

mod lower;
mod outline;
mod sink;
mod syntax;
#[cfg(test)]
mod tests;
mod unsupported;

use std::sync::Arc;

pub use self::syntax::Sexpr;
use crate::model::Task;
use crate::source::{Error, Source};
use sink::DiagnosticSink;

/// Reads a domain and a problem, from two sources in either order or one that holds both.
pub fn read(sources: &[Arc<Source>]) -> Result<Task, Error> {
    let mut sink = DiagnosticSink::default();
    let files: Vec<_> = sources.iter().map(|source| syntax::parse(source, &mut sink)).collect();
    let files: Vec<_> = files.into_iter().flatten().collect();
    if files.len() < sources.len() && !files.iter().any(outline::has_domain) {
        sink.finish()?;
    }
    sink.stop_on_error()?;
    let (domain, problem) = outline::definitions(&files, &mut sink)?;
    let task = lower::lower(&domain, problem.as_ref(), sink)?;
    Ok(Task { sources: sources.to_vec(), ..task })
}

/// A file that has been read without errors, as one list of its forms.
pub fn forms(source: &Arc<Source>) -> Option<Sexpr> {
    syntax::parse(source, &mut Default::default())
}
