//! The parts of an error, for programs that show it in their own way.

use crate::source::{Diagnostic, Error, Severity, Span};

impl Error {
    /// At least one error, and any warnings beside it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl Diagnostic {
    /// Whether it stopped the run.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong. It may quote the input as it is, control characters included.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A way out.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The file, as it was named.
    pub fn file(&self) -> Option<&str> {
        self.span.as_ref().map(|span| &span.source.name[..])
    }

    /// Counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.span.as_ref().map(Span::line)
    }

    /// Counted from 1, in characters.
    pub fn column(&self) -> Option<usize> {
        self.span.as_ref().map(Span::column)
    }
}
