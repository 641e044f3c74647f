//! What every statement works on: the task so far, the declared names and the errors found.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::errors::{Checked, MAX_ERRORS, ReadErrors};
use super::lower::{Access, Scope};
use super::names::{Declared, Names};
use super::syntax::{Line, Name};
use crate::limits;
use crate::model::{Dialect, Grid, Task};
use crate::sort::StableSort;
use crate::source::{Diagnostic, Error, Folded, Source, Span};

/// Finds a file that a scenario names, such as the PDDL that it wraps.
pub type Resolver<'a> = &'a dyn Fn(&str) -> Result<Arc<Source>, Error>;

pub struct ScenarioReader<'a> {
    pub task: Task,
    pub names: Names,
    pub resolve: Resolver<'a>,
    pub source: Arc<Source>,
    pub grid: Option<Grid>,
    /// The names of the heuristics that are tables.
    pub estimates: Vec<String>,
    /// Where each thing that a scenario has only one of was given.
    given: FxHashMap<&'static str, Span>,
    mistakes: Folded,
}

impl<'a> ScenarioReader<'a> {
    pub fn new(source: &Arc<Source>, resolve: Resolver<'a>) -> Self {
        let task = Task::empty(Dialect::Goap, &source.span(0..0));
        let (source, (names, grid, estimates, given, mistakes)) =
            (source.clone(), Default::default());
        Self { task, names, resolve, source, grid, estimates, given, mistakes }
    }

    /// The task, or every error in the order of the text.
    pub fn finish(mut self) -> Result<Task, Error> {
        if self.has_errors() {
            let mut mistakes = self.mistakes.into_vec();
            mistakes.stable_sort_by_key(|mistake| {
                mistake.span.as_ref().map(|at| (at.source.name.clone(), at.bytes().start))
            });
            return Err(Error { diagnostics: mistakes });
        }
        for table in self.names.inlined.take() {
            self.task.symbols[table].is_inlined = true;
        }
        self.task.sources.insert(0, self.source);
        Ok(self.task)
    }

    /// Runs a step and keeps its mistakes, so that the caller can go on to the next.
    pub fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        if self.mistakes.len() >= MAX_ERRORS || limits::spend(16).is_err() {
            return None;
        }
        step(self).map_err(|ReadErrors(mistakes)| self.report(mistakes)).ok()
    }

    pub fn report(&mut self, mistakes: Vec<Diagnostic>) {
        mistakes.into_iter().for_each(|mistake| self.mistakes.add(mistake, usize::MAX));
    }

    /// Runs a step on every line of a block, and fails at the end if any did.
    pub fn each_line<'l>(
        &mut self,
        block: &'l Line,
        mut step: impl FnMut(&mut Self, &'l Line) -> Checked,
    ) -> Checked {
        let failures =
            block.block().iter().filter(|line| self.attempt(|reader| step(reader, line)).is_none());
        if failures.count() == 0 { Ok(()) } else { Err(ReadErrors::default()) }
    }

    pub fn scope(&self, access: Access) -> Scope<'_> {
        Scope::new(&self.task, &self.names, access)
    }

    /// Gives a name to something that the caller is about to add to the task.
    pub fn declare(&mut self, name: &Name, meaning: Declared) -> Checked<String> {
        let text = &name.text;
        // A plan file has to be able to hold it.
        let is_unfit = |c: char| c.is_whitespace() || c.is_control() || "();".contains(c);
        if text.is_empty() || text.contains(is_unfit) {
            let message = "a name cannot be empty, or hold spaces, parentheses or `;`";
            return name.span.refuse(message, "join words with `_` or `-`");
        }
        if let Some(earlier) = self.names.meanings(text).find(|&it| meaning.clashes_with(it)) {
            let mistake = repeated(&format!("`{text}`"), &name.span, earlier.span(&self.task));
            let help = "rename one of them; letter case does not tell names apart";
            return Err(mistake.with_help(help).into());
        }
        self.names.add(text, meaning);
        Ok(text.clone())
    }

    /// Notes something that a scenario may give only once, such as "the title".
    pub fn once(&mut self, what: &'static str, span: &Span) -> Checked {
        match self.given.insert(what, span.clone()) {
            Some(earlier) => Err(repeated(what, span, Some(&earlier)).into()),
            None => Ok(()),
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.mistakes.is_empty() || limits::stopped().is_some()
    }

    pub fn has(&self, what: &str) -> bool {
        self.given.contains_key(what)
    }
}

pub fn repeated(what: &str, span: &Span, earlier: Option<&Span>) -> Diagnostic {
    let mistake = span.error(format!("{what} is given twice"));
    let mistake = mistake.with_help("remove one of them");
    earlier.into_iter().fold(mistake, |mistake, earlier| mistake.with_label(earlier, "also here"))
}
