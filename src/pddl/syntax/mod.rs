//! From text to a tree of words and lists.

mod balance;
mod blame;
mod evidence;
mod keywords;
mod node;
mod token;

use std::sync::Arc;

use chumsky::prelude::*;

use super::findings::Findings;
use crate::source::Source;
pub use keywords::{DOMAIN_SECTIONS, FIELDS, PROBLEM_SECTIONS};
pub use node::Node;
use token::{Kind, Token};

/// The whole file as one list, which is empty if its characters or parentheses are wrong.
pub fn parse(source: &Arc<Source>, findings: &mut Findings) -> Node {
    let errors_before = findings.errors.len();
    let tokens = token::tokens(source, findings);
    let is_sound =
        |findings: &Findings| findings.errors.len() == errors_before && !findings.is_full();
    if is_sound(findings) {
        balance::check(source, &tokens, findings);
    }
    let forms = is_sound(findings).then(|| forms(source).parse(&tokens).into_output()).flatten();
    Node::list(source.span(0..0), forms.unwrap_or_default())
}

fn forms<'t>(source: &'t Arc<Source>) -> impl Parser<'t, &'t [Token], Vec<Node>> {
    let token = |kind| any().filter(move |token: &Token| token.kind == kind);
    let form = recursive(|form| {
        let word = token(Kind::Word).map(|word| Node::word(word.span(source)));
        let list = group((token(Kind::Open), form.repeated().collect(), token(Kind::Close)));
        word.or(list.map(|(open, items, close): (Token, _, Token)| {
            Node::list(source.span(open.bytes().start..close.bytes().end), items)
        }))
    });
    form.repeated().collect()
}
