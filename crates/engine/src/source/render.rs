//! A diagnostic as lines of text, with ariadne drawing the excerpts.
//!
//! ariadne never sees a user's file, only single lines that have been cut to size and cleared of
//! control characters, so the work does not grow with the file and no escape code gets through.

use crate::sort::StableSort;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use ariadne::{Config, FnCache, Label, Report, ReportKind};

use super::text::printable;
use super::{Diagnostic, Span};

/// The columns that ariadne's margin takes.
const MARGIN: usize = 10;
/// Messages quote names, which can be any length.
const LONGEST_MESSAGE: usize = 600;
/// Ends our own `file:line:column`. ariadne appends one too, which is wrong for a cut line.
const END_OF_PLACE: char = '\0';

/// What a line of a rendered diagnostic is, for whoever colours it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Headline,
    Excerpt,
    Help,
}

/// The part of one source line that is shown, and the marks on it, in characters.
struct Excerpt<'a> {
    first: &'a Span,
    window: Range<usize>,
    marks: Vec<(Range<usize>, &'a str)>,
}

impl Diagnostic {
    /// Excerpts are cut to fit `width` columns. The message and the help are left to wrap.
    #[doc(hidden)]
    pub fn render(&self, width: usize) -> Vec<(Part, String)> {
        let headline = format!("{}: {}", self.severity.word(), shortened(&self.message));
        let mut lines = vec![(Part::Headline, headline)];
        let drawn = draw(&self.excerpts(width.saturating_sub(MARGIN).max(20)));
        lines.extend(drawn.into_iter().map(|line| (Part::Excerpt, line)));
        let help = self.help.as_deref().map(shortened);
        lines.extend(help.map(|help| (Part::Help, format!("help: {help}"))));
        lines
    }

    fn excerpts(&self, width: usize) -> Vec<Excerpt<'_>> {
        let is_labelled = |span: &&Span| self.labels.iter().any(|(other, _)| other == *span);
        let bare = self.span.iter().filter(|span| !is_labelled(span)).map(|span| (span, "here"));
        let mut marks: Vec<_> = bare.chain(self.labels.iter().map(|(s, t)| (s, &t[..]))).collect();
        marks.stable_sort_by_key(|(span, _)| Some(*span) != self.span.as_ref());
        let mut excerpts: Vec<Excerpt<'_>> = Vec::new();
        for (span, text) in marks {
            let shown = excerpts.iter().position(|excerpt| excerpt.shows(span));
            let index = shown.unwrap_or_else(|| {
                excerpts.push(Excerpt::around(span, width));
                excerpts.len() - 1
            });
            excerpts[index].mark(span, text);
        }
        excerpts
    }
}

impl<'a> Excerpt<'a> {
    fn around(span: &'a Span, width: usize) -> Self {
        let length = span.line_text().chars().count();
        let start = (span.column() - 1).saturating_sub(width / 3).min(length.saturating_sub(width));
        Self { first: span, window: start..length.min(start + width), marks: Vec::new() }
    }

    fn shows(&self, span: &Span) -> bool {
        Arc::ptr_eq(&self.first.source, &span.source)
            && self.first.line() == span.line()
            && (self.window.start..=self.window.end).contains(&(span.column() - 1))
    }

    /// A span that runs on is marked as far as the excerpt goes.
    fn mark(&mut self, span: &Span, text: &'a str) {
        let start = span.column() - 1 - self.window.start;
        let length = span.text().chars().take(self.window.len() - start).count();
        self.marks.push((start..start + length.max(1), text));
    }

    /// It ends in a spare column, so that a mark can point past the last character.
    fn text(&self) -> String {
        let line = self.first.line_text();
        let is_cut = |column: usize| {
            (column == self.window.start && column > 0)
                || (column + 1 == self.window.end && line.chars().nth(column + 1).is_some())
        };
        let shown = line.chars().enumerate().skip(self.window.start).take(self.window.len());
        let text: String = shown.map(|(column, c)| if is_cut(column) { '…' } else { c }).collect();
        printable(&text).replace(['\u{2028}', '\u{2029}'], " ") + " "
    }
}

fn draw(excerpts: &[Excerpt<'_>]) -> Vec<String> {
    let place = |excerpt: &Excerpt<'_>| {
        format!("{}{END_OF_PLACE}", printable(&format!("{:?}", excerpt.first)))
    };
    let Some(first) = excerpts.first() else { return Vec::new() };
    let mut report = Report::build(ReportKind::Error, (place(first), 0..0))
        .with_config(Config::default().with_color(false));
    let mut sources = HashMap::new();
    for excerpt in excerpts {
        sources.insert(place(excerpt), ariadne::Source::from(excerpt.text()));
        report.add_labels(excerpt.marks.iter().map(|(columns, text)| {
            Label::new((place(excerpt), columns.clone())).with_message(shortened(text))
        }));
    }
    let cache = FnCache::new(|_: &String| Err::<String, _>(())).with_sources(sources);
    let mut bytes = Vec::new();
    report.finish().write(cache, &mut bytes).expect("a vector takes any write");
    renumber(&String::from_utf8_lossy(&bytes), excerpts)
}

/// To ariadne every excerpt is line 1, so its margin of three columns gives way to ours.
fn renumber(drawn: &str, excerpts: &[Excerpt<'_>]) -> Vec<String> {
    let numbers = || excerpts.iter().map(|excerpt| excerpt.first.line());
    let width = numbers().max().unwrap_or(1).to_string().len();
    let mut numbers = numbers();
    let lines = drawn.lines().skip(1).filter(|line| line.trim() != "│").map(|line| {
        let rest: String = line.trim_end().chars().skip(3).collect();
        match rest.split_once(END_OF_PLACE) {
            Some((place, _)) => format!(" {:width$} {place} ]", ""),
            None if line.starts_with('─') => "─".repeat(width + 2) + &rest,
            None if line.starts_with(" 1") => {
                format!(" {:width$} {rest}", numbers.next().unwrap_or(1))
            }
            None => format!(" {:width$} {rest}", ""),
        }
    });
    lines.collect()
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_MESSAGE) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}
