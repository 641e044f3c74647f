//! A search, written out as it runs.
//!
//! A [`Tracer`] steps the one engine and hands each iteration's events to a [`Sink`], one for each
//! format. Only Posthoc keeps anything from one iteration to the next.

mod dot;
mod posthoc;
mod records;
#[cfg(test)]
mod tests;
mod tracer;

use std::io::{self, Write};

use super::names;
use super::paper::{Markup, Sheet};
use crate::planner::{Run, Termination};

pub use records::VerboseLog;
pub use tracer::{EventKind, TraceEvent, Tracer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum TraceFormat {
    /// JSON Lines: an object for each push and pop
    Jsonl,
    /// A search trace for the Posthoc visualiser
    Posthoc,
    /// The search tree, for Graphviz
    Dot,
    /// A row for each push and pop
    Csv,
    /// The open and closed lists after each iteration: an answer key
    Markdown,
    /// The problem, and the same table left blank
    Worksheet,
    /// The answer key, as a page to print
    Html,
    /// The worksheet, as a page to print
    WorksheetHtml,
    /// A deck for the browser, with a frame for each iteration
    Slides,
}

/// What writes a format.
pub enum Writer {
    Events(Box<dyn Sink>),
    Paper(Sheet, Markup),
    /// The explorer, which is the interface's to draw.
    Slides,
}

pub trait Sink {
    fn begin(&mut self, _run: &Run, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// The pop, and then its pushes. Iteration 0 only pushes the start.
    fn step(&mut self, run: &Run, events: &[TraceEvent], out: &mut dyn Write) -> io::Result<()>;

    fn end(&mut self, _run: &Run, _ending: &Termination, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

impl TraceFormat {
    pub fn writer(self) -> Writer {
        match self {
            Self::Jsonl => Writer::Events(Box::new(records::JsonLines)),
            Self::Posthoc => Writer::Events(Box::new(posthoc::Posthoc::default())),
            Self::Dot => Writer::Events(Box::new(dot::DotTree)),
            Self::Csv => Writer::Events(Box::new(records::Csv)),
            Self::Markdown => Writer::Paper(Sheet::AnswerKey, Markup::Markdown),
            Self::Worksheet => Writer::Paper(Sheet::Worksheet, Markup::Markdown),
            Self::Html => Writer::Paper(Sheet::AnswerKey, Markup::Html),
            Self::WorksheetHtml => Writer::Paper(Sheet::Worksheet, Markup::Html),
            Self::Slides => Writer::Slides,
        }
    }

    /// How a file in this format is usually named, from its first dot.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Jsonl => ".jsonl",
            Self::Posthoc => ".trace.json",
            Self::Dot => ".dot",
            Self::Csv => ".csv",
            Self::Markdown => ".md",
            Self::Worksheet => ".worksheet.md",
            Self::Html => ".key.html",
            Self::WorksheetHtml => ".worksheet.html",
            Self::Slides => ".html",
        }
    }
}
