//! The lexer.

use std::sync::Arc;

use chumsky::prelude::*;

use crate::goap::errors::MAX_ERRORS;
use crate::limits;
use crate::source::{Diagnostic, Folded, Source, Span};

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// A name or a keyword: only its place tells which.
    Word,
    /// A name in backticks.
    Quoted,
    Number(f64),
    Text,
    /// Punctuation, or a reserved word, in its usual spelling.
    Sign(&'static str),
    Newline,
    /// Nothing that the language has. No line is read that has one.
    Stray,
}

impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.span.text() == other.span.text()
    }
}

/// The only words that cannot be names. The list is closed: a new one would break stored files.
const RESERVED: [&str; 8] = ["and", "or", "not", "if", "then", "else", "true", "false"];

/// Longest first.
const SIGNS: [&str; 26] = [
    "<->", "->", "..", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "(", ")", "{", "}", ",",
    ";", ":", "=", "<", ">", "+", "-", "*", "/", "%",
];

const OTHER_SPELLINGS: [(&str, &str); 9] = [
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("→", "->"),
    ("↔", "<->"),
    ("&&", "and"),
    ("||", "or"),
    ("!", "not"),
];

/// With the mistakes among them.
pub fn tokens(source: &Arc<Source>) -> (Vec<Token>, Vec<Diagnostic>) {
    let found = lexer().parse(&source.text).into_output().unwrap_or_default();
    let token = |(kind, at): (TokenKind, SimpleSpan)| Token { kind, span: source.span(at.into()) };
    let tokens: Vec<_> = found.into_iter().map(token).collect();
    let mut mistakes = Folded::default();
    tokens.iter().filter_map(mistake).for_each(|it| mistakes.add(it, MAX_ERRORS));
    (tokens, mistakes.into_vec())
}

/// Whether a name can be written without backticks.
pub fn is_plain_name(name: &str) -> bool {
    let is_digits = !name.starts_with('0') && name.bytes().all(|byte| byte.is_ascii_digit());
    is_digits || word().parse(name).into_output() == Some(TokenKind::Word)
}

/// Never fails: what it does not know becomes a [`TokenKind::Stray`].
fn lexer<'s>() -> impl Parser<'s, &'s str, Vec<(TokenKind, SimpleSpan)>> {
    let on_line = none_of("\r\n");
    let blank = any().filter(|&c: &char| c == '\u{feff}' || c.is_whitespace()).and_is(on_line);
    let gap = blank.ignored().or(just('#').ignore_then(on_line.repeated())).repeated().boxed();

    let escape = just('\\').ignore_then(on_line);
    let text = escape.or(none_of("\"\r\n")).repeated().padded_by(just('"'));
    let quoted = none_of("`\r\n").repeated().padded_by(just('`'));
    let spellings = SIGNS.map(|sign| (sign, sign)).into_iter().chain(OTHER_SPELLINGS);
    let signs: Vec<_> =
        spellings.map(|(typed, sign)| just(typed).to(TokenKind::Sign(sign))).collect();
    // What follows a wrong quote or comment sign is prose, and would only add noise.
    let prose = just("//").ignored().or(one_of("\"`'“”„‘’«").ignored()).then(on_line.repeated());

    let token = choice((
        word().boxed(),
        number().boxed(),
        one_of("\r\n").to(TokenKind::Newline),
        text.to(TokenKind::Text).boxed(),
        quoted.to(TokenKind::Quoted).boxed(),
        prose.to(TokenKind::Stray).boxed(),
        choice(signs),
        any().to(TokenKind::Stray),
    ));
    let token = token.filter(|_| limits::spend(1).is_ok());
    let token = token.map_with(|kind, extra| (kind, extra.span())).boxed();
    gap.clone().ignore_then(token.then_ignore(gap).repeated().collect())
}

fn word<'s>() -> impl Parser<'s, &'s str, TokenKind> {
    let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    let first = any().filter(|&c: &char| c.is_alphabetic() || c == '_');
    let later =
        any().filter(move |&c: &char| c.is_alphanumeric() || "_@".contains(c) || is_accent(c));
    first.then(just('-').or_not().then(later).repeated()).to_slice().map(|word: &str| {
        let reserved = RESERVED.into_iter().find(|reserved| reserved.eq_ignore_ascii_case(word));
        reserved.map_or(TokenKind::Word, TokenKind::Sign)
    })
}

fn number<'s>() -> impl Parser<'s, &'s str, TokenKind> {
    let digits = one_of('0'..='9').then(one_of("0123456789_").repeated());
    let fraction = just('.').then(digits.clone());
    let mantissa = digits.clone().then(fraction.clone().or_not()).ignored().or(fraction.ignored());
    let exponent = one_of("eE").then(one_of("+-").or_not()).then(digits);
    let value = |text: &str| {
        crate::model::parse_number(&text.replace('_', ""))
            .map_or(TokenKind::Stray, TokenKind::Number)
    };
    mantissa.then(exponent.or_not()).to_slice().map(value)
}

pub fn mistake(token: &Token) -> Option<Diagnostic> {
    let text = token.span.text();
    let (message, help) = match token.kind {
        TokenKind::Stray => stray(text)?,
        TokenKind::Number(value) if value.is_infinite() => {
            ("this number is too large".into(), "numbers end at about 1e308")
        }
        // Otherwise `max(0, 1,000)` would quietly be 1.
        TokenKind::Number(_) if matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]) => (
            format!("`{text}` starts with a zero"),
            "write thousands as 1_000_000, and fractions with a point, as 1.05",
        ),
        _ => return None,
    };
    Some(token.span.error(message).with_help(help))
}

fn stray(text: &str) -> Option<(String, &'static str)> {
    let first = text.chars().next()?;
    Some(match first {
        '"' => ("this text is never closed".into(), "end it with `\"` on the same line"),
        '`' => ("this backtick is never closed".into(), "end the name with another"),
        '/' => ("`//` does not start a comment".into(), "comments start with `#`"),
        '\'' => ("single quotes do not make text".into(), "use double quotes: \"like this\""),
        '“' | '”' | '„' | '‘' | '’' | '«' => (
            format!("`{first}` is a typographic quote"),
            "it was probably pasted from a slide; type a plain `\"`",
        ),
        '\u{2010}'..='\u{2015}' | '−' => (
            format!("`{first}` is a typographic dash, not a minus sign"),
            "it was probably pasted from a slide; type a plain `-`",
        ),
        '?' => ("`?` has no meaning here".into(), "parameters are plain names, as in `p in cell`"),
        '&' | '|' => (format!("`{first}` is not an operator"), "write `and` or `or`"),
        '^' => ("there is no power operator".into(), "multiply, as in `x * x`, or use `sqrt(x)`"),
        '[' | ']' => ("square brackets have no meaning here".into(), "use round ones: `pos(tile)`"),
        _ => (
            format!("unexpected character `{}`", first.escape_debug()),
            "remove it, or put it in a comment or in quotes",
        ),
    })
}
