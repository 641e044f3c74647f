//! An s-expression: a word, or a list in parentheses.

use std::borrow::Cow;

use crate::source::{Diagnostic, Span};

pub struct Sexpr {
    pub span: Span,
    items: Option<Box<[Sexpr]>>,
}

impl Sexpr {
    pub fn word(span: Span) -> Self {
        Self { span, items: None }
    }

    pub fn list(span: Span, items: Vec<Sexpr>) -> Self {
        Self { span, items: Some(items.into()) }
    }

    pub fn text(&self) -> &str {
        self.span.text()
    }

    /// What names are compared by, since they ignore case.
    pub fn key(&self) -> Cow<'_, str> {
        let text = self.text();
        if text.contains(char::is_uppercase) { text.to_lowercase().into() } else { text.into() }
    }

    pub fn items(&self) -> Option<&[Sexpr]> {
        self.items.as_deref()
    }

    pub fn is_word(&self) -> bool {
        self.items.is_none()
    }

    pub fn is(&self, keyword: &str) -> bool {
        self.text().eq_ignore_ascii_case(keyword)
    }

    pub fn is_any(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.is(keyword))
    }

    pub fn is_variable(&self) -> bool {
        self.text().starts_with('?')
    }

    pub fn is_keyword(&self) -> bool {
        self.text().starts_with(':')
    }

    /// The first word of a list, and the rest of it.
    pub fn call(&self) -> Option<(&Sexpr, &[Sexpr])> {
        self.items()?.split_first().filter(|(head, _)| head.is_word())
    }

    /// Infinite if it is too large. The words `inf` and `nan` are names.
    pub fn number(&self) -> Option<f64> {
        let digits = self.text().trim_start_matches(['-', '+', '.']);
        digits
            .starts_with(|c: char| c.is_ascii_digit())
            .then(|| crate::model::parse_number(self.text()))?
    }

    /// Short enough for a message: `name` or `(name ...)`.
    pub fn brief(&self) -> String {
        match (self.items(), self.call()) {
            (None, _) => format!("`{}`", self.text()),
            (Some([]), _) => "`()`".into(),
            (_, Some((head, []))) => format!("`({})`", head.text()),
            (_, Some((head, _))) => format!("`({} ...)`", head.text()),
            (_, None) => "`((...))`".into(),
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.span.error(message)
    }

    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        self.span.warning(message)
    }

    /// The error for finding this where something else belongs.
    pub fn is_not(&self, expected: &str) -> Diagnostic {
        self.error(format!("expected {expected}, but found {}", self.brief()))
    }
}
