//! One statement: its tokens, its block, and what to say when they do not parse.

use std::sync::Arc;

use chumsky::error::{Rich, RichPattern};

use super::LineParser;
use super::advice::{END, EXTREME_HELP, advice, example, is_extreme, synonym};
use super::layout::balanced_tokens;
use super::token::{Token, TokenKind};
use super::words::{Name, cover};
use crate::goap::errors::{Checked, alternatives};
use crate::sort::StableSort;
use crate::source::{Diagnostic, Source, Span, did_you_mean, nearest};

#[derive(Debug)]
pub struct Line {
    /// Never empty.
    tokens: Vec<Token>,
    block: Option<Vec<Line>>,
    /// Where the closing brace of its block is.
    pub block_end: usize,
}

impl Line {
    pub(super) fn new(tokens: Vec<Token>, block: Option<Vec<Line>>) -> Option<Self> {
        (!tokens.is_empty()).then_some(Self { tokens, block, block_end: 0 })
    }

    /// A whole source as one line, as an expression on the command line is.
    pub fn alone(source: &Arc<Source>) -> Checked<Self> {
        let mut tokens = balanced_tokens(source)?;
        tokens.retain(|token| token.kind != TokenKind::Newline);
        let empty = || source.span(0..0).error("expected an expression").into();
        Self::new(tokens, None).ok_or_else(empty)
    }

    /// Where its first word is written.
    pub fn start(&self) -> &Span {
        &self.tokens[0].span
    }

    /// Without its block.
    pub fn span(&self) -> Span {
        cover(&self.tokens)
    }

    pub fn starts_with(&self, keyword: &str) -> bool {
        self.start().text().eq_ignore_ascii_case(keyword)
    }

    pub fn block(&self) -> &[Line] {
        self.block.as_deref().unwrap_or_default()
    }

    pub fn has_block(&self) -> bool {
        self.block.is_some()
    }

    /// The name after its keyword, in lower case.
    pub fn subject(&self) -> Option<String> {
        Some(Name::of(self.tokens.get(1)?)?.text.to_lowercase())
    }

    pub fn has_second_statement(&self) -> bool {
        let declares = |word| ["var", "const", "define", "type", "table", "action"].contains(&word);
        self.tokens[1..].iter().any(|token| declares(token.span.text()))
    }

    /// Every name in it and in its block.
    pub fn names(&self) -> Vec<Name> {
        let own = self.tokens.iter().filter_map(Name::of);
        own.chain(self.block().iter().flat_map(Self::names)).collect()
    }

    /// Which of `keywords` it starts with. `place` completes "a line of ...".
    pub fn keyword(&self, keywords: &[&'static str], place: &str) -> Checked<&'static str> {
        let found = self.start().text();
        if let Some(keyword) = keywords.iter().find(|k| k.eq_ignore_ascii_case(found)) {
            return Ok(keyword);
        }
        let ours = synonym(found).filter(|ours| keywords.contains(ours));
        let help = match ours.or_else(|| nearest(found, keywords.iter().copied())) {
            _ if found == "(" => {
                "if this is PDDL, give the file a name that ends in `.pddl`".into()
            }
            _ if is_extreme(found) && found.len() > 3 => EXTREME_HELP.into(),
            Some(keyword) => did_you_mean(keyword),
            None => format!("it can start with {}", alternatives(keywords)),
        };
        let message = format!("a line of {place} cannot start with `{found}`");
        self.start().refuse(message, help)
    }

    /// Parses what follows the keyword of a statement that may have a block.
    pub fn head<'t, T>(&'t self, grammar: impl LineParser<'t, T>) -> Checked<T> {
        self.parse(1, grammar)
    }

    /// Parses what follows the keyword of a statement that has no block.
    pub fn rest<'t, T>(&'t self, grammar: impl LineParser<'t, T>) -> Checked<T> {
        self.refuse_block()?;
        self.parse(1, grammar)
    }

    /// Parses a line that has neither a keyword nor a block.
    pub fn whole<'t, T>(&'t self, grammar: impl LineParser<'t, T>) -> Checked<T> {
        self.refuse_block()?;
        self.parse(0, grammar)
    }

    fn refuse_block(&self) -> Checked {
        if !self.has_block() {
            return Ok(());
        }
        cover(&self.tokens).refuse("this line takes no `{ ... }` block", "remove the braces")
    }

    fn parse<'t, T>(&'t self, from: usize, grammar: impl LineParser<'t, T>) -> Checked<T> {
        let parsed = grammar.parse(&self.tokens[from..]).into_result();
        parsed.map_err(|errors| self.explain(from + errors[0].span().start, &errors[0]).into())
    }

    fn explain(&self, at: usize, error: &Rich<'_, Token>) -> Diagnostic {
        if let [_, word, _, ..] = &self.tokens[..]
            && self.starts_with("goal")
            && at == 2
            && is_extreme(word.span.text())
        {
            return word
                .span
                .error(format!("a goal cannot {} a number", word.span.text()))
                .with_help(EXTREME_HELP);
        }
        let mut expected: Vec<_> = error.expected().filter_map(describe).collect();
        // Any name could take arguments, which is rarely what is missing.
        expected.retain(|what| *what != "`(`" || error.expected().len() == 1);
        expected.stable_sort_by_key(|what| *what == END);
        let found = self.tokens.get(at);
        let previous = &self.tokens[at.clamp(1, self.tokens.len()) - 1];
        let (expected, span) = (alternatives(expected), &found.unwrap_or(previous).span);
        let mut mistake = Diagnostic::error(match found {
            Some(found) => format!("expected {expected}, found `{}`", found.span.text()),
            None => format!("expected {expected} after `{}`", span.text()),
        });
        if span.line() != self.start().line() {
            mistake = mistake.with_label(self.start(), "the statement starts here");
        }
        let advice = found.and_then(|_| advice(&self.tokens, at, &expected));
        mistake.help = advice.or_else(|| example(self.start().text()));
        mistake.at(span)
    }
}

fn describe<'a>(pattern: &'a RichPattern<'_, Token>) -> Option<&'a str> {
    match pattern {
        RichPattern::Label(label) => Some(label),
        RichPattern::EndOfInput => Some(END),
        _ => None,
    }
}
