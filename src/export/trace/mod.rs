//! A search, written out as it runs.
//!
//! A [`Tracer`] steps the one engine and hands each iteration's events to a [`Sink`], one for each
//! format. Only the worksheet and Posthoc keep anything from one iteration to the next.

mod dot;
mod names;
mod posthoc;
mod records;
#[cfg(test)]
mod tests;
mod tracer;
mod worksheet;

use std::io::{self, Write};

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
    /// The same table left blank, to be filled in
    Worksheet,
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
    pub fn sink(self) -> Box<dyn Sink> {
        match self {
            Self::Jsonl => Box::new(records::JsonLines),
            Self::Posthoc => Box::new(posthoc::Posthoc::default()),
            Self::Dot => Box::new(dot::DotTree),
            Self::Csv => Box::new(records::Csv),
            Self::Markdown => Box::new(worksheet::Worksheet::answered()),
            Self::Worksheet => Box::new(worksheet::Worksheet::default()),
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
        }
    }
}
