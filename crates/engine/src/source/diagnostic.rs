//! A mistake or a warning, with its place and a way out.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Span;

/// How wide excerpts are where no screen says otherwise.
const DEFAULT_WIDTH: usize = 120;

/// Whether a diagnostic stops the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The input cannot be used.
    Error,
    /// The input is legal, but probably not what was meant.
    Warning,
}

impl Severity {
    #[doc(hidden)]
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// An error or a warning about the input.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    #[doc(hidden)]
    pub severity: Severity,
    #[doc(hidden)]
    pub message: String,
    #[doc(hidden)]
    pub span: Option<Span>,
    /// Other places that explain the cause.
    #[doc(hidden)]
    pub labels: Vec<(Span, String)>,
    #[doc(hidden)]
    pub help: Option<String>,
}

impl Diagnostic {
    #[doc(hidden)]
    pub fn error(message: impl Into<String>) -> Self {
        let message = message.into();
        Self { severity: Severity::Error, message, span: None, labels: Vec::new(), help: None }
    }

    #[doc(hidden)]
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    #[doc(hidden)]
    pub fn at(self, span: &Span) -> Self {
        Self { span: Some(span.clone()), ..self }
    }

    #[doc(hidden)]
    pub fn with_label(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.labels.push((span.clone(), text.into()));
        self
    }

    #[doc(hidden)]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl Span {
    #[doc(hidden)]
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self)
    }

    #[doc(hidden)]
    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(message).at(self)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.render(DEFAULT_WIDTH).iter().try_for_each(|(_, line)| writeln!(f, "{line}"))
    }
}

/// The shape of the `--json` contract. Without a place, `file`, `line` and `column` are null.
impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let span = self.span.as_ref();
        let mut fields = serializer.serialize_struct("Diagnostic", 6)?;
        fields.serialize_field("severity", self.severity.word())?;
        fields.serialize_field("file", &span.map(|span| &span.source.name))?;
        fields.serialize_field("line", &span.map(Span::line))?;
        fields.serialize_field("column", &span.map(Span::column))?;
        fields.serialize_field("message", &self.message)?;
        fields.serialize_field("help", &self.help)?;
        fields.end()
    }
}

/// Why a task could not be loaded or searched: at least one error, and any warnings beside it.
#[derive(Clone, Debug)]
pub struct Error {
    #[doc(hidden)]
    pub diagnostics: Vec<Diagnostic>,
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics.iter().try_for_each(|diagnostic| write!(f, "{diagnostic}"))
    }
}

impl std::error::Error for Error {}

impl Error {
    /// The first mistake and its way out, on one line.
    #[doc(hidden)]
    pub fn summary(&self) -> String {
        let first = self.diagnostics.iter().find(|found| found.severity == Severity::Error);
        let parts = first.into_iter().flat_map(|it| [Some(&it.message[..]), it.help.as_deref()]);
        parts.flatten().collect::<Vec<_>>().join("; ")
    }
}
