//! The formats that give each event a line.

use std::io::{self, Write};

use serde_json::Value;

use super::{EventKind, Sink, TraceEvent, names};
use crate::export::table::{csv_row, csv_text};
use crate::planner::Run;
use crate::source::json::{json_number, json_text};
use crate::source::text::printable;

const FIELDS: [&str; 9] =
    ["iteration", "event", "node", "parent", "action", "g", "h", "f", "state"];

/// In the order of [`FIELDS`].
pub fn fields(run: &Run, event: &TraceEvent) -> [Value; 9] {
    [
        run.search.counters().iterations.into(),
        event.kind.word().into(),
        event.node.0.into(),
        names::parent(run, event.node).map(|parent| parent.0).into(),
        names::action(run, event.node).into(),
        json_number(event.g),
        json_number(event.h),
        json_number(event.f),
        names::name(run, event.node).unwrap_or_else(|| names::state(run, event.node)).into(),
    ]
}

/// One more field, in a search that has rounds: the bound in force at an event.
fn bound(run: &Run, events: &[TraceEvent], event: &TraceEvent) -> Option<Value> {
    run.search.bounds().first()?;
    let later = events.iter().rev().take_while(|other| !std::ptr::eq(*other, event));
    let rounds_since = later.filter(|other| other.kind == EventKind::Round).count();
    run.search.bounds().iter().nth_back(rounds_since).copied().map(json_number)
}

pub struct JsonLines;

impl Sink for JsonLines {
    fn step(&mut self, run: &Run, events: &[TraceEvent], out: &mut dyn Write) -> io::Result<()> {
        events.iter().try_for_each(|event| {
            let bound = bound(run, events, event).map(|bound| ("bound", bound));
            let record = Value::from_iter(FIELDS.into_iter().zip(fields(run, event)).chain(bound));
            writeln!(out, "{}", json_text(&record))
        })
    }
}

pub struct Csv;

impl Sink for Csv {
    fn begin(&mut self, run: &Run, out: &mut dyn Write) -> io::Result<()> {
        let bound = run.search.bounds().first().map(|_| "bound");
        csv_row(out, FIELDS.into_iter().chain(bound).map(String::from))
    }

    fn step(&mut self, run: &Run, events: &[TraceEvent], out: &mut dyn Write) -> io::Result<()> {
        let cell = |value| match value {
            Value::Null => String::new(),
            Value::String(text) => csv_text(&text),
            number => number.to_string(),
        };
        events.iter().try_for_each(|event| {
            csv_row(out, fields(run, event).into_iter().chain(bound(run, events, event)).map(cell))
        })
    }
}

/// A line for each iteration, for people to read.
pub struct VerboseLog;

impl Sink for VerboseLog {
    fn step(&mut self, run: &Run, events: &[TraceEvent], out: &mut dyn Write) -> io::Result<()> {
        let TraceEvent { kind: kind @ EventKind::Popped(_), node, g, h, f, .. } = events[0] else {
            return Ok(());
        };
        let (iteration, open) = (run.search.counters().iterations, run.search.open_len());
        let pushed = events.iter().filter(|event| event.key.is_some()).count();
        let via = names::action(run, node).map(|action| format!(" via {action}"));
        let node = names::label(run, node) + &via.unwrap_or_default();
        let (kind, node) = (kind.word(), printable(&node));
        let scores = format!("f={f} g={g} h={h}");
        writeln!(out, "{iteration:>4} {kind:<6} {node}: {scores}, pushed {pushed}, open {open}")?;
        match run.search.bounds() {
            all @ [.., bound] if events.iter().any(|event| event.kind == EventKind::Round) => {
                writeln!(out, "     round {} begins, with the bound {bound}", all.len())
            }
            _ => Ok(()),
        }
    }
}
