//! Why a statement could not be read.

use crate::limits::Limit;
use crate::source::{Diagnostic, Error, Span};

pub type Checked<T = ()> = Result<T, ReadErrors>;

/// A statement's diagnostics. Empty if it failed only because of an error already reported.
#[derive(Debug, Default)]
pub struct ReadErrors(pub Vec<Diagnostic>);

impl From<Diagnostic> for ReadErrors {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

/// There is nothing to say, since the work is discarded.
impl From<Limit> for ReadErrors {
    fn from(_: Limit) -> Self {
        Self::default()
    }
}

impl From<Error> for ReadErrors {
    fn from(error: Error) -> Self {
        Self(error.diagnostics)
    }
}

impl From<ReadErrors> for Error {
    fn from(errors: ReadErrors) -> Self {
        Self { diagnostics: errors.0 }
    }
}

impl Span {
    /// Fails with an error at this place, and a way out.
    pub(super) fn refuse<T>(&self, why: impl Into<String>, help: impl Into<String>) -> Checked<T> {
        Err(self.error(why).with_help(help).into())
    }
}

/// Past this many mistakes, more would only scroll the first off the screen.
pub const MAX_ERRORS: usize = 20;

/// "a, b or c", cut short when there are many.
pub fn alternatives(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 24;
    let mut words: Vec<_> =
        words.into_iter().take(SHOWN + 1).map(|w| w.as_ref().to_owned()).collect();
    match words.pop() {
        None => "nothing".into(),
        Some(only) if words.is_empty() => only,
        Some(_) if words.len() == SHOWN => format!("{} and more", words.join(", ")),
        Some(last) => format!("{} or {last}", words.join(", ")),
    }
}
