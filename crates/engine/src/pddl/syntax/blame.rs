//! Finds the parenthesis to blame in a segment that does not balance.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use super::keywords::ACTIONS;
use super::token::{SexprToken, SexprTokenKind};
use crate::source::{Diagnostic, Source, Span};

/// The tokens from one keyword of known depth to the next. A position indexes `tokens`.
pub struct Segment<'a> {
    pub source: &'a Arc<Source>,
    pub tokens: &'a [SexprToken],
    pub range: Range<usize>,
    /// The lists that are open where it starts.
    pub enclosing: &'a [usize],
}

impl Segment<'_> {
    /// What is wrong, given the depth at which the segment should end.
    pub fn mistake(&self, depth: usize) -> Option<Diagnostic> {
        let first = self.text(self.range.start);
        if self.enclosing.len() == 1 && first.starts_with(':') {
            let error = Diagnostic::error(format!("`{first}` needs a `(` before it"));
            let help = format!("each section is a list: `({first} ...)`");
            return Some(error.at(&self.span(self.range.start)).with_help(help));
        }
        let mut open = self.enclosing.to_vec();
        let mut last_close = None;
        for position in self.range.clone() {
            match self.tokens[position].kind {
                SexprTokenKind::Open => open.push(position),
                SexprTokenKind::Close if open.pop().is_none() => {
                    return Some(self.surplus(position));
                }
                SexprTokenKind::Close => last_close = Some(position),
                _ => {}
            }
        }
        match open.len().cmp(&depth) {
            Ordering::Equal => None,
            Ordering::Less => Some(self.surplus(last_close.unwrap_or(self.range.start))),
            Ordering::Greater => Some(self.missing(&open[depth..])),
        }
    }

    fn missing(&self, unclosed: &[usize]) -> Diagnostic {
        let by_count = (unclosed[unclosed.len() - 1], self.range.end);
        let (open, outsider) = self.overfull().or_else(|| self.outdented()).unwrap_or(by_count);
        let place = if open > self.range.start { self.place() } else { String::new() };
        let error = Diagnostic::error(format!("`{}`{place} is never closed", self.name(open)));
        let error = error.at(&self.span(open));
        let count = if outsider == self.range.end { unclosed.len() } else { 1 };
        let closers = ")".repeat(count);
        let line = self.span(outsider - 1).line();
        let gap_end = self.tokens.get(outsider).map_or(self.source.text.len(), |t| t.bytes().start);
        let gap = &self.source.text[self.tokens[outsider - 1].bytes().end..gap_end];
        let is_hidden =
            gap.lines().next().is_some_and(|c| c.matches(')').count() > c.matches('(').count());
        if is_hidden {
            return error.with_help(format!("on line {line}, the `;` makes a comment of a `)`"));
        }
        if outsider == self.tokens.len() {
            return error.with_help(format!("add `{closers}` at the end, on line {line}"));
        }
        error
            .with_label(&self.span(outsider), "it is still open here")
            .with_help(format!("add `{closers}` on line {line}, before `{}`", self.name(outsider)))
    }

    /// Blames a word that lacks its `(`, or a `)` that ends the segment's list while more follows.
    fn surplus(&self, by_count: usize) -> Diagnostic {
        if let Some(word) = self.bare_word() {
            return self
                .span(word)
                .error(format!("`{}` needs a `(` before it", self.text(word)))
                .with_help(format!("without it there is one `)` too many{}", self.place()));
        }
        let mut open = Vec::new();
        for position in self.range.start..by_count {
            match self.tokens[position].kind {
                SexprTokenKind::Open => open.push(position),
                SexprTokenKind::Close => match open.pop() {
                    Some(list) if open.is_empty() && self.text(position + 1) != ")" => {
                        return self.early(position, list);
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        self.span(by_count)
            .error(format!("there is one `)` too many{}", self.place()))
            .with_help("remove it, or add the `(` that it was meant to close")
    }

    fn early(&self, close: usize, list: usize) -> Diagnostic {
        self.span(close)
            .error(format!("this `)` closes `{}` too early", self.name(list)))
            .with_label(&self.span(close + 1), "so this is left outside")
            .with_help("remove it, or add the `(` that it was meant to close")
    }

    /// Such as " in the `:effect` of `move`".
    fn place(&self) -> String {
        let start = self.range.start;
        match self.enclosing {
            [_, action] => format!(" in the `{}` of `{}`", self.text(start), self.text(action + 2)),
            [_] => format!(" in `{}`", self.text(start + 1)),
            _ => String::new(),
        }
    }

    /// A word, or a `(` with the word after it.
    fn name(&self, position: usize) -> String {
        let text = self.text(position);
        match (text, self.text(position + 1)) {
            _ if position + 1 == self.range.end => text.to_owned(),
            ("(", head) if ACTIONS.iter().any(|it| head.eq_ignore_ascii_case(it)) => {
                format!("({head} {}", self.text(position + 2))
            }
            ("(", head) => format!("({head}"),
            _ => text.to_owned(),
        }
    }

    pub fn text(&self, position: usize) -> &str {
        self.tokens.get(position).map_or("", |token| token.text(self.source))
    }

    fn span(&self, position: usize) -> Span {
        self.tokens[position].span(self.source)
    }
}
