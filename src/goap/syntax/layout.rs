//! Groups tokens into lines and blocks, so that a mistake in one line leaves the rest readable.

use std::iter::Peekable;
use std::sync::Arc;
use std::vec::IntoIter;

use super::Line;
use super::token::{Token, TokenKind, tokens};
use crate::goap::errors::MAX_ERRORS;
use crate::source::{Diagnostic, Error, Source};

/// Only brackets make the parser recurse, so this bounds its stack.
const MAX_NESTING: usize = 50;

pub fn lines(source: &Arc<Source>) -> Result<Vec<Line>, Error> {
    Ok(block(&mut balanced_tokens(source)?.into_iter().peekable()))
}

pub fn balanced_tokens(source: &Arc<Source>) -> Result<Vec<Token>, Error> {
    let tokens = tokens(source)?;
    let mut diagnostics = unbalanced(&tokens);
    diagnostics.truncate(MAX_ERRORS);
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

/// The lines up to the closing brace, or to the end.
fn block(tokens: &mut Peekable<IntoIter<Token>>) -> Vec<Line> {
    let (mut lines, mut line, mut parentheses) = (Vec::new(), Vec::<Token>::new(), 0);
    while let Some(token) = tokens.next() {
        match token.kind {
            TokenKind::Sign("}") => break,
            TokenKind::Sign("{") => {
                let head = if line.is_empty() { vec![token] } else { std::mem::take(&mut line) };
                lines.extend(Line::new(head, Some(block(tokens))));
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
    lines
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
