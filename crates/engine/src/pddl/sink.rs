//! The diagnostics of one reading. Each cause is reported once, however often it shows.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits;
use crate::model::TypeId;
use crate::sort::StableSort;
use crate::source::{Diagnostic, Error, Folded, Severity, Span};

/// Past this many of one severity, more would only scroll the first off the screen.
const MAX_SHOWN: usize = 20;

#[derive(Default)]
pub struct DiagnosticSink {
    pub errors: Folded,
    /// Errors in parts that were left out. They do not end a stage, since they cause no others.
    set_aside: Vec<Diagnostic>,
    warnings: Folded,
    causes: FxHashSet<CauseKey>,
    /// The first diagnostic of each habit.
    habits: FxHashMap<&'static str, Diagnostic>,
}

#[derive(PartialEq, Eq, Hash)]
enum CauseKey {
    /// A kind of mistake, and the name that it concerns.
    Named(String, String),
    /// A file's name, and an offset in it.
    Place(String, usize),
    /// The type wanted, and the type found.
    Mismatch(TypeId, TypeId),
}

impl DiagnosticSink {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.severity == Severity::Error;
        let list = if is_error { &mut self.errors } else { &mut self.warnings };
        list.add(diagnostic, MAX_SHOWN);
    }

    /// Reports a slip that is often made throughout a file. Later ones only add their lines.
    pub fn add_as_habit(&mut self, habit: &'static str, mut diagnostic: Diagnostic) {
        let first = self.habits.entry(habit).or_insert_with(|| diagnostic.clone());
        if file_of(first) == file_of(&diagnostic) {
            diagnostic = Diagnostic { span: diagnostic.span, ..first.clone() };
        }
        self.add(diagnostic);
    }

    /// Lets the reading go on past the errors so far.
    pub fn set_errors_aside(&mut self) {
        self.set_aside.extend(std::mem::take(&mut self.errors).into_vec());
    }

    /// As [`Self::stop_on_error`], for the last stage.
    pub fn finish(&mut self) -> Result<(), Error> {
        if self.set_aside.is_empty() { self.stop_on_error() } else { Err(self.failure()) }
    }

    fn failure(&mut self) -> Error {
        self.set_errors_aside();
        self.set_aside.truncate(MAX_SHOWN);
        Error { diagnostics: in_reading_order(std::mem::take(&mut self.set_aside)) }
    }

    /// Reports a mistake, in place of the value that could not be read.
    pub fn fail<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.add(diagnostic);
        None
    }

    /// Whether a cause is still worth reporting. Asking marks it as reported.
    pub fn is_new(&mut self, cause: &str, name: &str) -> bool {
        !self.is_full() && self.causes.insert(CauseKey::Named(cause.into(), name.to_lowercase()))
    }

    pub fn was_reported(&self, cause: &str, name: &str) -> bool {
        self.causes.contains(&CauseKey::Named(cause.into(), name.to_lowercase()))
    }

    pub fn is_new_at(&mut self, span: &Span) -> bool {
        !self.is_full()
            && self.causes.insert(CauseKey::Place(span.source.name.clone(), span.bytes().start))
    }

    pub fn is_new_mismatch(&mut self, wanted: TypeId, found: TypeId) -> bool {
        !self.is_full() && self.causes.insert(CauseKey::Mismatch(wanted, found))
    }

    pub fn is_full(&self) -> bool {
        self.errors.len() == MAX_SHOWN || limits::spend(1).is_err()
    }

    pub fn has_many_warnings(&self) -> bool {
        self.warnings.len() == MAX_SHOWN
    }

    /// Ends a stage whose mistakes would only cause others in the next. Warnings wait until there
    /// are no errors, since they too may only follow from one.
    pub fn stop_on_error(&mut self) -> Result<(), Error> {
        if self.errors.is_empty() && limits::stopped().is_none() {
            Ok(())
        } else {
            Err(self.failure())
        }
    }

    pub fn into_warnings(self) -> Vec<Diagnostic> {
        in_reading_order(self.warnings.into_vec())
    }
}

fn in_reading_order(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let files: Vec<_> = diagnostics.iter().map(file_of).collect();
    diagnostics.stable_sort_by_key(|diagnostic| {
        let file = files.iter().position(|file| *file == file_of(diagnostic));
        (file, diagnostic.span.as_ref().map(|span| span.bytes().start))
    });
    diagnostics
}

fn file_of(diagnostic: &Diagnostic) -> Option<String> {
    diagnostic.span.as_ref().map(|span| span.source.name.clone())
}
