//! Why a condition can never hold, as a chain of sentences that each point into the task's text.

mod chain;
mod circle;
mod stuck;
#[cfg(test)]
mod tests;

pub use chain::{show_obstacle, why_never, why_never_applies};
pub use stuck::why_stuck;

use std::path::Path;

use crate::explain::{Phrase, Tone};
use crate::source::Span;

/// One sentence of an explanation, and the text that it is about.
#[derive(Clone, Debug)]
pub struct Cause {
    pub text: Phrase,
    pub span: Span,
}

/// The last of a chain of causes that means something without the one before it.
pub fn root_cause(chain: &[Cause]) -> Option<&Cause> {
    let continues = |text: String| text.starts_with("which ") || text.starts_with("and ");
    chain.iter().rfind(|cause| !continues(cause.text.to_string()))
}

impl Cause {
    pub fn new(text: impl Into<Phrase>, span: &Span) -> Self {
        Self { text: text.into(), span: span.clone() }
    }

    /// Indented, and followed by its file and line.
    pub fn line(&self) -> Phrase {
        Phrase::from("  ") + self.text.clone() + Tone::Faint.of(format!("  {}", self.place()))
    }

    pub fn place(&self) -> String {
        let file = Path::new(&self.span.source.name).file_name().unwrap_or_default().display();
        format!("[{file}:{}]", self.span.line())
    }
}
