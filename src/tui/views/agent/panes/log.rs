//! What has happened, up to the moment on screen.

use super::Slot;
use crate::explain::{Heading, Table, Tone};
use crate::tui::views::agent::history::{Entry, History};
use crate::tui::widgets::{Canvas, Rows};

pub fn draw(history: &History, canvas: &mut Canvas<'_>, slot: &Slot<'_>) {
    let (inside, log) = (slot.open(canvas, "Log", ""), history.log());
    let row = |entry: &Entry| {
        vec![Tone::Faint.of(entry.tick.to_string()), entry.mark.clone() + " " + entry.text.clone()]
    };
    let rows = Rows::new(log.len()).following(log.len()).without_headings();
    canvas.table(inside, slot.scroll, rows, |visible| Table {
        headings: vec![Heading::right(""), Heading::left("")],
        rows: log.skip(visible.start).take(visible.len()).map(row).collect(),
    });
}
