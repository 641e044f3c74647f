//! Groups tokens into lines and blocks, so that a mistake in one line leaves the rest readable.

use std::iter::Peekable;
use std::sync::Arc;
use std::vec::IntoIter;

use super::token::{Token, TokenKind, mistake, tokens};
use super::{Line, Name};
use crate::goap::errors::MAX_ERRORS;
use crate::limits::{self, Halt};
use crate::source::{Diagnostic, Error, Source};

/// Only brackets make the parser recurse, so this bounds its stack.
const MAX_NESTING: usize = 50;

/// A statement of these kinds can be left out, and the others still be checked.
const DISPENSABLE: [&str; 8] =
    ["action", "goal", "heuristic", "var", "const", "define", "title", "about"];

pub struct Layout {
    pub lines: Vec<Line>,
    /// Wrong characters and brackets. The statements that have them are not among the lines.
    pub mistakes: Vec<Diagnostic>,
    /// The names that those statements might have declared.
    pub skipped: Vec<Name>,
}

pub fn layout(source: &Arc<Source>) -> Result<Layout, Error> {
    let (mut tokens, mistakes) = checked_tokens(source);
    let mut skipped = Vec::new();
    if !mistakes.is_empty() {
        tokens.retain(|token| !token.span.text().starts_with("//"));
        let Some(sound) = sound_statements(&tokens, &mut skipped) else {
            return Err(Error { diagnostics: mistakes });
        };
        tokens = sound;
    }
    let (lines, _) = block(&mut tokens.into_iter().peekable());
    match limits::stopped() {
        Some(limit) => Err(Halt::from(limit).into_error()),
        None => Ok(Layout { lines, mistakes, skipped }),
    }
}

/// Brackets cannot say where a broken statement ends, so the next that is not indented does.
fn sound_statements(tokens: &[Token], skipped: &mut Vec<Name>) -> Option<Vec<Token>> {
    let is_one_of = |token: &Token, words: &[&str]| {
        words.iter().any(|it| token.span.text().eq_ignore_ascii_case(it))
    };
    let starts_statement = |previous: &Token, token: &Token| {
        (previous.kind, token.kind) == (TokenKind::Newline, TokenKind::Word)
            && (previous.span.bytes().end == token.span.bytes().start
                || is_one_of(token, &["action"]))
    };
    let mut sound = Vec::new();
    for statement in tokens.chunk_by(|previous, token| !starts_statement(previous, token)) {
        limits::spend(statement.len()).ok()?;
        if statement.iter().all(|token| mistake(token).is_none())
            && unbalanced(statement).is_empty()
        {
            sound.extend_from_slice(statement);
        } else {
            is_one_of(&statement[0], &DISPENSABLE).then_some(())?;
            // An action's body only uses names, unless it has swallowed indented statements.
            let is_plain = !statement
                .iter()
                .any(|it| is_one_of(it, &["var", "const", "define", "type", "table"]));
            skipped.extend(statement.iter().filter_map(Name::of).take(if is_plain {
                2
            } else {
                usize::MAX
            }));
        }
    }
    Some(sound)
}

fn checked_tokens(source: &Arc<Source>) -> (Vec<Token>, Vec<Diagnostic>) {
    let (tokens, mut mistakes) = tokens(source);
    // A wrong quote swallows the rest of its line, brackets and all.
    if tokens.iter().all(|it| it.kind != TokenKind::Stray || it.span.text().starts_with("//")) {
        mistakes.extend(unbalanced(&tokens));
    }
    mistakes.truncate(MAX_ERRORS);
    (tokens, mistakes)
}

pub fn balanced_tokens(source: &Arc<Source>) -> Result<Vec<Token>, Error> {
    let (tokens, diagnostics) = checked_tokens(source);
    if diagnostics.is_empty() { Ok(tokens) } else { Err(Error { diagnostics }) }
}

fn unbalanced(tokens: &[Token]) -> Vec<Diagnostic> {
    let unclosed = |open: &Token| {
        let partner = if open.kind == TokenKind::Sign("(") { ')' } else { '}' };
        let message = format!("this `{}` is never closed", open.span.text());
        open.span.error(message).with_help(format!("add the missing `{partner}`"))
    };
    let (mut open, mut mistakes) = (Vec::<&Token>::new(), Vec::new());
    for token in tokens {
        let TokenKind::Sign(sign @ ("(" | ")" | "{" | "}")) = token.kind else { continue };
        if sign == "{" || sign == "}" {
            // No brace stands inside parentheses.
            while let Some(parenthesis) = open.pop_if(|last| last.kind == TokenKind::Sign("(")) {
                mistakes.push(unclosed(parenthesis));
            }
        }
        let partner = TokenKind::Sign(if sign == ")" { "(" } else { "{" });
        if sign == "(" || sign == "{" {
            open.push(token);
        } else if open.pop_if(|last| last.kind == partner).is_none() {
            let mistake = Diagnostic::error(format!("this `{sign}` closes nothing"));
            mistakes.push(mistake.at(&token.span).with_help("remove it"));
        }
        if open.len() > MAX_NESTING {
            let mistake = Diagnostic::error(format!("brackets nest more than {MAX_NESTING} deep"));
            return vec![mistake.at(&token.span).with_help("name the inner parts with `define`")];
        }
        if mistakes.len() >= MAX_ERRORS {
            return mistakes;
        }
    }
    mistakes.extend(open.into_iter().map(unclosed));
    mistakes
}

/// The lines up to the closing brace, or to the end, and where that brace is.
fn block(tokens: &mut Peekable<IntoIter<Token>>) -> (Vec<Line>, usize) {
    let mut end = 0;
    let (mut lines, mut line, mut parentheses) = (Vec::new(), Vec::<Token>::new(), 0);
    while let Some(token) = tokens.next_if(|_| limits::spend(1).is_ok()) {
        match token.kind {
            TokenKind::Sign("}") => {
                end = token.span.bytes().start;
                break;
            }
            TokenKind::Sign("{") => {
                let head = if line.is_empty() { vec![token] } else { std::mem::take(&mut line) };
                let (inside, block_end) = block(tokens);
                let mut line = Line::new(head, Some(inside));
                line.iter_mut().for_each(|line| line.block_end = block_end);
                lines.extend(line);
            }
            TokenKind::Newline if parentheses > 0 || continues(&line, tokens.peek()) => {}
            TokenKind::Newline | TokenKind::Sign(";") if parentheses == 0 => {
                lines.extend(Line::new(std::mem::take(&mut line), None));
            }
            kind => {
                parentheses += i32::from(kind == TokenKind::Sign("("))
                    - i32::from(kind == TokenKind::Sign(")"));
                line.push(token);
            }
        }
    }
    lines.extend(Line::new(line, None));
    (lines, end)
}

/// A line goes on when it cannot end where it does, or the next cannot start as it does.
/// Prose goes on too: a word with nothing but text after it takes the text on the next line.
fn continues(line: &[Token], next: Option<&Token>) -> bool {
    let last = line.last();
    if let ([first, second, ..], Some(TokenKind::Text)) = (line, next.map(|next| next.kind))
        && (first.kind, second.kind) == (TokenKind::Word, TokenKind::Text)
        && last.is_some_and(|last| last.kind == TokenKind::Text)
    {
        return true;
    }
    let is_unfinished =
        |kind| matches!(kind, TokenKind::Sign(sign) if ![")", "true", "false"].contains(&sign));
    let continuations = ["and", "or", "else", "+", "-", "*", "/", "=", "{"].map(TokenKind::Sign);
    let is_continuation = |kind| kind == TokenKind::Newline || continuations.contains(&kind);
    last.is_some_and(|last| is_unfinished(last.kind))
        || next.is_some_and(|next| is_continuation(next.kind))
}

#[cfg(test)]
mod tests;
