//! Loading.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::Variable;
use crate::load::{Request, load};
use crate::source::{Diagnostic, Error, Source};
use crate::{goap, model, pddl};

/// A start, a goal and the actions between them, read from PDDL or a scenario. Cheap to clone.
#[derive(Clone)]
pub struct Task(#[doc(hidden)] pub Arc<model::Task>);

impl Task {
    /// One of the scenarios that `goapscope list` shows.
    pub fn builtin(name: &str) -> Result<Self, Error> {
        load(&Request::Builtin(name.into())).map(Self::new)
    }

    /// Reads a `.goap` scenario, a `.lay` maze, or one PDDL file that holds a domain and a problem.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        load(&Request::Files(vec![path.as_ref().into()])).map(Self::new)
    }

    /// Reads a PDDL domain and problem.
    pub fn open_pddl(domain: impl AsRef<Path>, problem: impl AsRef<Path>) -> Result<Self, Error> {
        load(&Request::Files(vec![domain.as_ref().into(), problem.as_ref().into()])).map(Self::new)
    }

    /// Reads the text of a scenario, which then cannot name other files.
    pub fn from_scenario(text: &str) -> Result<Self, Error> {
        let no_files = |name: &str| {
            let mistake =
                Diagnostic::error(format!("a scenario given as text cannot open `{name}`"));
            Err(mistake.with_help("save it beside that file, and use `Task::open`").into())
        };
        goap::read(&Source::new("scenario", text), &no_files).map(Self::new)
    }

    /// Reads the text of a PDDL domain and problem.
    pub fn from_pddl(domain: &str, problem: &str) -> Result<Self, Error> {
        pddl::read(&[Source::new("domain", domain), Source::new("problem", problem)]).map(Self::new)
    }

    fn new(task: model::Task) -> Self {
        Self(Arc::new(task))
    }

    /// What was legal in its files, but probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// Looks up a variable, atom or fluent, such as `health` or `at(truck, depot)`.
    pub fn variable(&self, name: &str) -> Result<Variable, Error> {
        let variable = goap::variable(&self.0, &Source::new("variable", name))?;
        Ok(Variable { task: self.clone(), variable })
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files: Vec<_> = self.0.sources.iter().map(|source| &source.name).collect();
        f.debug_tuple("Task").field(&files).finish()
    }
}
