//! From text to a tree of words and lists.

mod balance;
mod blame;
mod evidence;
mod keywords;
mod salvage;
mod sexpr;
mod token;

use std::sync::Arc;

use chumsky::prelude::*;

use super::sink::DiagnosticSink;
use crate::limits;
use crate::source::Source;
pub use keywords::{ACTIONS, DOMAIN_SECTIONS, DURATIVE_FIELDS, FIELDS, PROBLEM_SECTIONS};
pub use sexpr::Sexpr;
use token::{SexprToken, SexprTokenKind};

/// The whole file as one list. If its characters or parentheses are wrong, that is only the parts
/// that can be read without the rest, or `None`.
pub fn parse(source: &Arc<Source>, sink: &mut DiagnosticSink) -> Option<Sexpr> {
    let mut tokens = token::tokens(source, sink);
    tokens.retain(|token| !token.is_foreign_comment(source));
    // A wrong bracket or a wrong encoding would make nonsense of counting parentheses.
    let is_countable = |it: &SexprToken| {
        it.kind != SexprTokenKind::Stray || !it.text(source).starts_with(['[', ']', '{', '}', '\0'])
    };
    if !balance::check_defines(source, &tokens, sink) {
        sink.set_errors_aside();
        return None;
    }
    let is_shallow = balance::check_depth(source, &tokens, sink);
    if is_shallow && tokens.iter().all(is_countable) {
        balance::check(source, &tokens, sink);
    }
    let is_sound = sink.errors.is_empty();
    let is_readable = is_shallow && !sink.is_full();
    sink.set_errors_aside();
    is_readable.then_some(())?;
    if !is_sound {
        tokens = salvage::sound_parts(source, &tokens).filter(|kept| !kept.is_empty())?;
    }
    Some(Sexpr::list(source.span(0..0), forms(source).parse(&tokens).into_output()?))
}

fn forms<'t>(source: &'t Arc<Source>) -> impl Parser<'t, &'t [SexprToken], Vec<Sexpr>> {
    let token =
        |kind| any().filter(move |it: &SexprToken| it.kind == kind && limits::spend(1).is_ok());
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
