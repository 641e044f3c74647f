//! Why a statement could not be read.

use crate::source::{Diagnostic, Error};

pub type Checked<T = ()> = Result<T, Fault>;

/// What there is to say. It is empty for a knock-on of a mistake that was already reported.
#[derive(Debug, Default)]
pub struct Fault(pub Vec<Diagnostic>);

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(error.diagnostics)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self { diagnostics: fault.0 }
    }
}

/// Past this many mistakes, more would only scroll the first off the screen.
pub const MAX_MISTAKES: usize = 20;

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
