//! From text to a tree of words and lists.

mod balance;
mod blame;
mod evidence;
mod keywords;
mod sexpr;
mod token;

use std::sync::Arc;

use chumsky::prelude::*;

use super::sink::DiagnosticSink;
use crate::source::Source;
pub use keywords::{ACTIONS, DOMAIN_SECTIONS, DURATIVE_FIELDS, FIELDS, PROBLEM_SECTIONS};
pub use sexpr::Sexpr;
use token::{SexprToken, SexprTokenKind};

/// The whole file as one list, which is empty if its characters or parentheses are wrong.
pub fn parse(source: &Arc<Source>, sink: &mut DiagnosticSink) -> Sexpr {
    let errors_before = sink.errors.len();
    let tokens = token::tokens(source, sink);
    let is_sound = |sink: &DiagnosticSink| sink.errors.len() == errors_before && !sink.is_full();
    if is_sound(sink) {
        balance::check(source, &tokens, sink);
    }
    let forms = is_sound(sink).then(|| forms(source).parse(&tokens).into_output()).flatten();
    Sexpr::list(source.span(0..0), forms.unwrap_or_default())
}

fn forms<'t>(source: &'t Arc<Source>) -> impl Parser<'t, &'t [SexprToken], Vec<Sexpr>> {
    let token = |kind| any().filter(move |token: &SexprToken| token.kind == kind);
    let form = recursive(|form| {
        let word = token(SexprTokenKind::Word).map(|word| Sexpr::word(word.span(source)));
        let [open, close] = [SexprTokenKind::Open, SexprTokenKind::Close].map(token);
        let list = group((open, form.repeated().collect(), close));
        word.or(list.map(|(open, items, close): (SexprToken, _, SexprToken)| {
            Sexpr::list(source.span(open.bytes().start..close.bytes().end), items)
        }))
    });
    form.repeated().collect()
}
