//! The small parsers that every statement is made of.

use chumsky::prelude::*;

use super::token::{Token, TokenKind};
use crate::source::Span;

type Extra<'t> = extra::Err<Rich<'t, Token>>;

/// A parser over the tokens of one line.
pub trait LineParser<'t, T>: Parser<'t, &'t [Token], T, Extra<'t>> + Clone + 't {}

impl<'t, T, P: Parser<'t, &'t [Token], T, Extra<'t>> + Clone + 't> LineParser<'t, T> for P {}

/// A parser with its type erased, which keeps compiling quick.
pub type BoxedParser<'t, T> = Boxed<'t, 't, &'t [Token], T, Extra<'t>>;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    /// Written in backticks, so never a built-in.
    pub quoted: bool,
    pub span: Span,
}

impl Name {
    /// A name that a statement declares without the author writing it.
    pub fn implied(text: &str, span: &Span) -> Self {
        Self { text: text.into(), quoted: false, span: span.clone() }
    }

    pub(super) fn of(token: &Token) -> Option<Self> {
        let name = || Self::implied(token.span.text().trim_matches('`'), &token.span);
        match token.kind {
            TokenKind::Word => Some(name()),
            TokenKind::Quoted => Some(Self { quoted: true, ..name() }),
            _ => None,
        }
    }
}

/// A string literal, without its quotes and escapes.
#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub span: Span,
}

/// Accepts one token for which `pick` returns a value.
pub(super) fn token<'t, T: 't>(
    label: String,
    pick: impl Fn(&Token) -> Option<T> + Clone + 't,
) -> BoxedParser<'t, T> {
    chumsky::primitive::select_ref(move |token, _| pick(token)).labelled(label).boxed()
}

/// Punctuation or a reserved word.
pub fn sign<'t>(sign: &'static str) -> BoxedParser<'t, ()> {
    token(format!("`{sign}`"), move |token| (token.kind == TokenKind::Sign(sign)).then_some(()))
}

/// A word that is special only here, and is an ordinary name anywhere else.
pub fn keyword<'t>(word: &'static str) -> BoxedParser<'t, ()> {
    let pick = move |token: &Token| token.span.text().eq_ignore_ascii_case(word).then_some(());
    token(format!("`{word}`"), pick)
}

pub fn name<'t>() -> BoxedParser<'t, Name> {
    token("a name".into(), Name::of)
}

/// The name of an object, which may be a number: tile `7`.
pub fn member<'t>() -> BoxedParser<'t, Name> {
    token("a name".into(), |token| match token.kind {
        TokenKind::Number(_) => Some(Name::implied(token.span.text(), &token.span)),
        _ => Name::of(token),
    })
}

pub fn text<'t>() -> BoxedParser<'t, Text> {
    token("text in quotes".into(), |token| {
        (token.kind == TokenKind::Text)
            .then(|| Text { text: unquote(token.span.text()), span: token.span.clone() })
    })
}

/// A backslash escapes a quote or a backslash, and is otherwise itself.
fn unquote(quoted: &str) -> String {
    let parts = quoted[1..quoted.len() - 1].split(r"\\");
    parts.map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

/// One or more, with commas between.
pub fn list<'t, T: 't>(item: impl LineParser<'t, T>) -> BoxedParser<'t, Vec<T>> {
    item.separated_by(sign(",")).allow_trailing().at_least(1).collect().boxed()
}

/// Adds the span of what was parsed, which must be at least one token.
pub fn spanned<'t, T: 't>(grammar: impl LineParser<'t, T>) -> BoxedParser<'t, (T, Span)> {
    grammar.map_with(|parsed, extra| (parsed, cover(extra.slice()))).boxed()
}

pub(super) fn cover(tokens: &[Token]) -> Span {
    let (first, last) = (&tokens[0].span, &tokens[tokens.len() - 1].span);
    first.source.span(first.bytes().start..last.bytes().end)
}
