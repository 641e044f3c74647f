//! The lexer, and the characters that have no place in PDDL.

use std::ops::Range;
use std::sync::Arc;

use chumsky::prelude::*;

use crate::limits;
use crate::pddl::sink::DiagnosticSink;
use crate::source::{Source, Span};

const MAX_WORD_BYTES: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub struct SexprToken {
    pub kind: SexprTokenKind,
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SexprTokenKind {
    Open,
    Close,
    Word,
    /// A character that PDDL does not have, or a comment from another language.
    Stray,
}

impl SexprToken {
    /// A `)` in the place of another token.
    pub fn closing(self) -> Self {
        Self { kind: SexprTokenKind::Close, ..self }
    }

    pub fn is_foreign_comment(self, source: &Source) -> bool {
        self.kind == SexprTokenKind::Stray
            && ["//", "/*", "#", "%", "```"].iter().any(|sign| self.text(source).starts_with(sign))
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn span(self, source: &Arc<Source>) -> Span {
        source.span(self.bytes())
    }

    pub fn text(self, source: &Source) -> &str {
        &source.text[self.bytes()]
    }
}

pub fn tokens(source: &Arc<Source>, sink: &mut DiagnosticSink) -> Vec<SexprToken> {
    let tokens = lexer().parse(&source.text).into_output().unwrap_or_default();
    for token in &tokens {
        let (message, help) = match token.kind {
            _ if sink.is_full() => break,
            SexprTokenKind::Stray => stray(token.text(source)),
            _ if token.bytes().len() > MAX_WORD_BYTES => {
                (format!("this name is over the limit of {MAX_WORD_BYTES} bytes"), "shorten it")
            }
            _ => continue,
        };
        let span = token.span(source);
        let is_binary = token.text(source) == "\0";
        if sink.is_new(help, &format!("{}:{}", source.name, span.line())) {
            sink.add(span.error(message).with_help(help));
        }
        if is_binary {
            break;
        }
    }
    tokens
}

/// Never fails: what it does not know becomes a [`SexprTokenKind::Stray`].
fn lexer<'s>() -> impl Parser<'s, &'s str, Vec<SexprToken>> {
    let rest_of_line = any().filter(|&c| c != '\n' && c != '\r').repeated();
    // A byte-order mark survives `cat`, and DOS editors end a file with Ctrl-Z.
    let blank = any().filter(|&c: &char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a');
    let gap = blank.ignored().or(just(';').ignore_then(rest_of_line)).repeated();

    let letter = any().filter(|&c| is_in_word(c));
    let dash_before_type = just('-').then(any().filter(|c: &char| c.is_alphabetic()).rewind());
    let word = just('?').or_not().then(letter.repeated().at_least(1));
    // The only string that PDDL has, in the `in-package` line of its oldest files.
    let package = just("\"PDDL\"").or(just("\"pddl\""));
    let hash = just('#').then(one_of("tT").then(letter.not()).not());
    let foreign_comment = choice((just("//"), just("/*"), just("%"), just("```"), hash.to("#")));
    let kind = choice((
        just('(').to(SexprTokenKind::Open),
        just(')').to(SexprTokenKind::Close),
        dash_before_type.to(SexprTokenKind::Word),
        foreign_comment.then(rest_of_line).to(SexprTokenKind::Stray),
        word.to(SexprTokenKind::Word),
        package.to(SexprTokenKind::Word),
        any().to(SexprTokenKind::Stray),
    ));
    let token = kind.filter(|_| limits::spend(1).is_ok()).map_with(|kind, extra| {
        let span: SimpleSpan = extra.span();
        SexprToken { kind, start: span.start as u32, end: span.end as u32 }
    });
    gap.ignore_then(token.then_ignore(gap).repeated().collect())
}

fn is_in_word(c: char) -> bool {
    match c {
        '(' | ')' | ';' | '?' | ',' | '[' | ']' | '{' | '}' | '`' | '"' | '\\' => false,
        // Combining accents.
        '\u{300}'..='\u{36f}' => true,
        _ => c.is_ascii_graphic() || c.is_alphanumeric(),
    }
}

fn stray(text: &str) -> (String, &'static str) {
    let first = text.chars().next().unwrap_or_default();
    let code = format!("U+{:04X}", u32::from(first));
    match first {
        '/' | '#' | '%' => {
            let sign = if first == '/' { &text[..2] } else { &text[..1] };
            (format!("`{sign}` does not start a comment in PDDL"), "comments start with `;`")
        }
        '`' if text.len() > 1 => ("this line is a Markdown code fence".into(), "delete it"),
        '\u{2010}'..='\u{2015}' | '−' => (
            format!("`{first}` is a typographic dash ({code}), not a hyphen"),
            "it was probably pasted from slides; type a plain `-`",
        ),
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' | '`' | '´' => (
            format!("`{first}` is a typographic quote ({code})"),
            "it was probably pasted from slides; names in PDDL take no quotes",
        ),
        '?' => ("this `?` has no name".into(), "the name follows it with no space: `?x`"),
        '"' => ("PDDL has no quoted text".into(), "write a name without quotes or spaces"),
        ',' => ("PDDL has no commas".into(), "use spaces between names, and a point in decimals"),
        '[' | ']' | '{' | '}' => {
            (format!("`{first}` is not a bracket of PDDL"), "only `(` and `)` group things")
        }
        '≤' | '≥' | '≠' | '¬' | '∧' | '∨' | '×' | '→' | '∀' | '∃' => (
            format!("`{first}` is a mathematical sign that PDDL spells in ASCII"),
            "PDDL has `<=`, `>=`, `*`, `not`, `and`, `or`, `imply`, `forall` and `exists`",
        ),
        '\0' => (
            "this file is not plain text".into(),
            "save it as UTF-8 text, not as a document or as UTF-16 without a byte-order mark",
        ),
        char::REPLACEMENT_CHARACTER => {
            ("this character is not valid UTF-8".into(), "save the file as UTF-8, or retype it")
        }
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => (
            format!("there is an invisible character ({code}) here"),
            "it was probably pasted from a web page; retype this word",
        ),
        _ => (
            format!("unexpected character `{}` ({code})", first.escape_debug()),
            "remove it, or put it in a comment, after `;`",
        ),
    }
}
