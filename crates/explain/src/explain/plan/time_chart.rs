//! A schedule as a table with a bar for each step: a Gantt chart.

use std::ops::Range;

use crate::explain::{Heading, Phrase, Table, Tone};
use crate::model::{Schedule, Task, TimedStep};
use crate::source::text::number;

/// Bars get no less room than this, and no more.
const BAR_WIDTHS: (usize, usize) = (12, 80);

#[derive(Clone, Copy)]
pub struct TimeChart<'a> {
    pub task: &'a Task,
    pub schedule: &'a Schedule,
    /// What comes after this time is drawn as still to come.
    pub now: f64,
}

impl<'a> TimeChart<'a> {
    /// The column of the actions' names.
    pub const ACTION: usize = 2;

    pub fn of(task: &'a Task, schedule: &'a Schedule) -> Self {
        Self { task, schedule, now: f64::INFINITY }
    }

    /// Some of its rows, which fill `width` if the actions leave room.
    pub fn table(self, rows: Range<usize>, width: usize) -> Table {
        let steps = &self.schedule.steps;
        let headings =
            vec![Heading::right("Start"), Heading::right("End"), Heading::left("Action")];
        let row = |step: &TimedStep| {
            let [start, end] = [step.start, step.end()].map(number);
            let tone = if step.end() > self.now { Tone::Notice } else { Tone::Plain };
            vec![start.into(), Tone::Faint.of(end), tone.of(self.task.show_call(&step.call))]
        };
        // Every row counts towards the widths, so that the bars keep their scale while scrolling.
        let mut table = Table { headings, rows: steps.iter().map(row).collect() };
        let taken: usize = table.widths().iter().map(|width| width + 2).sum();
        let cells = width.saturating_sub(taken).clamp(BAR_WIDTHS.0, BAR_WIDTHS.1);
        let makespan = self.schedule.makespan();
        let end = number(makespan);
        let axis = Phrase::from("0").padded(cells.saturating_sub(end.chars().count()).max(2)) + end;
        table.headings.push(Heading::left(axis));
        table
            .rows
            .iter_mut()
            .zip(steps)
            .for_each(|(row, step)| row.push(self.bar(step, makespan, cells)));
        table.rows.truncate(rows.end);
        table.rows.drain(..rows.start.min(table.rows.len()));
        table
    }

    fn bar(self, step: &TimedStep, makespan: f64, cells: usize) -> Phrase {
        let cell = |time: f64| (time / makespan * cells as f64).round() as usize;
        let first = cell(step.start).min(cells - 1);
        let [done, length] =
            [step.end().min(self.now), step.end()].map(|it| cell(it).saturating_sub(first));
        let bar = match length {
            // A step too short for a cell must not look as if it overlapped the next.
            0 => Tone::Notice.of("│"),
            _ => Tone::G.of("▇".repeat(done)) + Tone::Notice.of("░".repeat(length - done)),
        };
        let rest = cells.saturating_sub(first + bar.width());
        Tone::Faint.of("·".repeat(first)) + bar + Tone::Faint.of("·".repeat(rest))
    }
}
