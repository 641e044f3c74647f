//! A schedule as a table with a bar for each step: a Gantt chart.

use std::ops::Range;

use crate::explain::{Heading, Phrase, Table, Tone};
use crate::model::{Schedule, Task, TimedStep};
use crate::source::text::number;

/// Bars get no less room than this, and no more.
const BAR_WIDTHS: (usize, usize) = (12, 80);

/// Some rows of the chart, which fills `width` if its actions leave room.
pub fn time_chart(task: &Task, schedule: &Schedule, rows: Range<usize>, width: usize) -> Table {
    let headings = vec![Heading::right("Start"), Heading::right("End"), Heading::left("Action")];
    let row = |step: &TimedStep| {
        let [start, end] = [step.start, step.end()].map(number);
        vec![start.into(), Tone::Faint.of(end), task.show_call(&step.call).into()]
    };
    // Every row counts towards the widths, so that the bars keep their scale while scrolling.
    let mut table = Table { headings, rows: schedule.steps.iter().map(row).collect() };
    let taken: usize = table.widths().iter().map(|width| width + 2).sum();
    let (cells, makespan) =
        (width.saturating_sub(taken).clamp(BAR_WIDTHS.0, BAR_WIDTHS.1), schedule.makespan());
    let end = number(makespan);
    let axis = Phrase::from("0").padded(cells.saturating_sub(end.chars().count()).max(2)) + end;
    table.headings.push(Heading::left(axis));
    for (row, step) in table.rows.iter_mut().zip(&schedule.steps) {
        row.push(bar(step, makespan, cells));
    }
    table.rows.truncate(rows.end);
    table.rows.drain(..rows.start.min(table.rows.len()));
    table
}

fn bar(step: &TimedStep, makespan: f64, cells: usize) -> Phrase {
    let cell = |time: f64| (time / makespan * cells as f64).round() as usize;
    let first = cell(step.start).min(cells - 1);
    let length = cell(step.end()).saturating_sub(first);
    // A step too short for a cell must not look as if it overlapped the next.
    let bar = if length == 0 { Tone::Notice.of("│") } else { Tone::G.of("▇".repeat(length)) };
    let rest = cells.saturating_sub(first + bar.width());
    Tone::Faint.of("·".repeat(first)) + bar + Tone::Faint.of("·".repeat(rest))
}
