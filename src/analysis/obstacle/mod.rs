//! What stands between a task and a condition, in the words of the task as written.
//!
//! The same questions are asked of one state, and of all that a task could ever reach: a [`Horizon`]
//! says which. A failing condition is narrowed to one [`Need`], the effects that could meet it are
//! found, and each is probed for what blocks it.

mod chain;
mod horizon;
mod need;
mod probe;
mod supplier;
#[cfg(test)]
mod tests;
mod undefined;

pub use chain::{needing, why_never, why_never_applies};
pub use horizon::Horizon;
pub use need::Need;
pub use probe::{Block, Blocked};
pub use undefined::{can_apply, show_refusal};

use std::path::Path;

use crate::explain::{Phrase, Tone};
use crate::source::Span;

/// One sentence of an explanation, and the text that it is about.
#[derive(Clone, Debug)]
pub struct Cause {
    pub text: Phrase,
    pub span: Span,
}

impl Cause {
    pub fn new(text: impl Into<Phrase>, span: &Span) -> Self {
        Self { text: text.into(), span: span.clone() }
    }

    /// Indented, and followed by its file and line.
    pub fn line(&self) -> Phrase {
        let file = Path::new(&self.span.source.name).file_name().unwrap_or_default().display();
        let place = Tone::Faint.of(format!("  [{file}:{}]", self.span.line()));
        Phrase::from("  ") + self.text.clone() + place
    }
}
