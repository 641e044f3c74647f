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

pub struct JsonLines;

impl Sink for JsonLines {
    fn step(&mut self, run: &Run, events: &[TraceEvent], out: &mut dyn Write) -> io::Result<()> {
        events.iter().try_for_each(|event| {
            let record = Value::from_iter(FIELDS.into_iter().zip(fields(run, event)));
            writeln!(out, "{}", json_text(&record))
        })
    }
}

pub struct Csv;

impl Sink for Csv {
    fn begin(&mut self, _: &Run, out: &mut dyn Write) -> io::Result<()> {
        csv_row(out, FIELDS.map(String::from))
    }

    fn step(&mut self, run: &Run, events: &[TraceEvent], out: &mut dyn Write) -> io::Result<()> {
        let cell = |value| match value {
            Value::Null => String::new(),
            Value::String(text) => csv_text(&text),
            number => number.to_string(),
        };
        events.iter().try_for_each(|event| csv_row(out, fields(run, event).map(cell)))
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
        writeln!(out, "{iteration:>4} {kind:<6} {node}: {scores}, pushed {pushed}, open {open}")
    }
}
