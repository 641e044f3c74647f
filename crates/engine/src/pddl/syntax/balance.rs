//! Checks the parentheses before any tree is built.
//!
//! Counting alone would blame the end of the file. But `(define`, `(:action` and `:effect` each
//! have one legal depth, so they cut the file into segments that must each balance on their own.
//! That finds several mistakes in a run, even two that cancel out.

use std::sync::Arc;

use super::blame::Segment;
use super::keywords::{ACTIONS, DOMAIN_SECTIONS, DURATIVE_FIELDS, FIELDS, PROBLEM_SECTIONS};
use super::token::{SexprToken, SexprTokenKind};
use crate::pddl::sink::DiagnosticSink;
use crate::source::Source;

/// Every later stage recurses over the tree, so this also bounds their stacks.
const MAX_NESTING: usize = 256;

/// A token that can stand at only one depth.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub position: usize,
    pub depth: usize,
}

/// Whether the nesting is within the limit.
pub fn check_depth(source: &Arc<Source>, tokens: &[SexprToken], sink: &mut DiagnosticSink) -> bool {
    let Some(open) = too_deep(tokens) else { return true };
    let message = format!("parentheses are nested deeper than the limit of {MAX_NESTING}");
    let help = "`and`, `or`, `+` and `*` take any number of operands, so they need no nesting";
    sink.add(open.span(source).error(message).with_help(help));
    false
}

/// Whether no section is written as a definition of its own, as in `(define (action`. One that is
/// would throw off the depths of all that follows.
pub fn check_defines(
    source: &Arc<Source>,
    tokens: &[SexprToken],
    sink: &mut DiagnosticSink,
) -> bool {
    let mut is_sound = true;
    for words in tokens.windows(4).filter(|it| it[0].kind == SexprTokenKind::Open) {
        if !words[1].text(source).eq_ignore_ascii_case("define") {
            continue;
        }
        let word = words[2 + usize::from(words[2].kind == SexprTokenKind::Open)].text(source);
        let names = |it: &&&str| it[1..].eq_ignore_ascii_case(word.trim_start_matches(':'));
        let mut sections = DOMAIN_SECTIONS.iter().chain(PROBLEM_SECTIONS);
        let Some(section) = sections.find(names).filter(|it| **it != ":domain") else { continue };
        let home = if DOMAIN_SECTIONS.contains(section) { "domain" } else { "problem" };
        let shape = if ACTIONS.contains(section) { "NAME :parameters ..." } else { "..." };
        let error = words[1].span(source).error("only a domain or a problem starts with `define`");
        sink.add(error.with_help(format!("write `({section} {shape})`, inside the {home}")));
        is_sound = false;
    }
    is_sound
}

pub fn check(source: &Arc<Source>, tokens: &[SexprToken], sink: &mut DiagnosticSink) {
    // Where the `define` and the section around the current segment begin.
    let mut enclosing: Vec<usize> = Vec::new();
    let mut from = Anchor { position: 0, depth: 0 };
    let end = Anchor { position: tokens.len(), depth: 0 };
    for next in anchors(source, tokens).into_iter().chain([end]) {
        enclosing.truncate(from.depth);
        let range = from.position..next.position;
        let segment = Segment { source, tokens, range, enclosing: &enclosing };
        if let Some(mistake) = segment.mistake(next.depth) {
            sink.add(mistake);
        }
        if sink.is_full() {
            return;
        }
        enclosing.push(from.position);
        from = next;
    }
}

fn too_deep(tokens: &[SexprToken]) -> Option<&SexprToken> {
    let mut depth = 0_usize;
    tokens.iter().find(|token| {
        depth += usize::from(token.kind == SexprTokenKind::Open);
        depth = depth.saturating_sub(usize::from(token.kind == SexprTokenKind::Close));
        depth > MAX_NESTING
    })
}

pub fn anchors(source: &Source, tokens: &[SexprToken]) -> Vec<Anchor> {
    let is = |position: usize, words: &[&str]| {
        let text = tokens.get(position).map_or("", |token| token.text(source));
        words.iter().any(|word| word.eq_ignore_ascii_case(text))
    };
    let mut anchors: Vec<Anchor> = Vec::new();
    let mut in_action = false;
    for position in 1..tokens.len() {
        if !tokens[position].text(source).starts_with([':', 'd', 'D']) {
            continue;
        }
        let opens = tokens[position - 1].kind == SexprTokenKind::Open;
        let start = position - usize::from(opens);
        let is_flag = tokens[position - 1].text(source).starts_with(':');
        if opens && is(position, &["define"]) && is(position + 2, &["domain", "problem"]) {
            anchors.push(Anchor { position: start, depth: 0 });
            in_action = false;
        } else if !anchors.is_empty()
            && !is_flag
            && (is(position, DOMAIN_SECTIONS) || is(position, PROBLEM_SECTIONS))
        {
            anchors.push(Anchor { position: start, depth: 1 });
            in_action = is(position, ACTIONS);
        } else if in_action && !opens && (is(position, FIELDS) || is(position, DURATIVE_FIELDS)) {
            anchors.push(Anchor { position, depth: 2 });
        }
    }
    anchors
}
