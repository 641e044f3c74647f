//! What has happened, up to the moment on screen.

use super::AgentSlot;
use crate::explain::{Heading, Table, Tone};
use crate::tui::views::agent::history::{AgentHistory, LogEntry};
use crate::tui::widgets::{Canvas, TableRows};

pub fn draw(history: &AgentHistory, canvas: &mut Canvas<'_>, slot: &AgentSlot<'_>) {
    let (inside, log) = (slot.open(canvas, "Log", ""), history.log());
    let row = |entry: &LogEntry| {
        vec![Tone::Faint.of(entry.tick.to_string()), entry.mark.clone() + " " + entry.text.clone()]
    };
    let rows = TableRows::new(log.len()).following(log.len()).without_headings().wrapping(0);
    canvas.table(inside, slot.scroll, rows, |visible| Table {
        headings: vec![Heading::right(""), Heading::left("")],
        rows: log.skip(visible.start).take(visible.len()).map(row).collect(),
    });
}
