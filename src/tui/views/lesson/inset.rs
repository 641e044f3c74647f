//! What a lesson can show in place of the panes: a step of the working of h, or the task's text.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::explain::{Phrase, Tone, Working};
use crate::model::Action;
use crate::source::text::{number, plural};
use crate::tui::session::Setup;
use crate::tui::views::explorer::{step_frame, step_lines};
use crate::tui::widgets::{Canvas, Frame, Scroll, flow, hang, rows};

/// More lines or ground actions than any screen has room for.
const MOST_SHOWN: usize = 300;

/// A page past the last shows the last.
pub fn working(
    working: &Working,
    page: usize,
    scroll: &Scroll,
    canvas: &mut Canvas<'_>,
    area: Rect,
) {
    let page = page.max(1).min(working.steps.len());
    let Some(step) = page.checked_sub(1).map(|at| &working.steps[at]) else {
        let inside = canvas.pane(area, Frame::new(&working.heuristic));
        return canvas.paragraphs(inside, &[Tone::H.of("h") + " = " + &working.result.summary]);
    };
    let inside = canvas.pane(area, step_frame(working, page));
    canvas.scrolled(inside, scroll, &step_lines(step, canvas, inside));
}

/// A file from a line on. Where an action begins on that line, its ground forms are under it.
pub fn text(
    setup: &Setup,
    (file, line): (&str, usize),
    scroll: &Scroll,
    canvas: &mut Canvas<'_>,
    area: Rect,
) {
    let task = setup.task();
    let Some(source) = task.sources.iter().find(|it| it.name == file) else { return };
    let is_here = |it: &Action| it.span.source.name == file && it.span.line() == line;
    let schema = task.action_ids().find(|&id| is_here(&task.actions[id]));
    let [top, bottom] = rows(area, [Fill(1), Length(schema.map_or(1, |_| area.height / 2))]);

    let inside = canvas.pane(top, Frame::new(file).note(Tone::Faint.of(format!("line {line}"))));
    let passage = source.text.lines().skip(line - 1).take(MOST_SHOWN);
    let passage = passage.take_while(|it| schema.is_none() || !it.trim().is_empty());
    let wrap = |text: &str| {
        let indent = text.len() - text.trim_start().len() + 4;
        hang(
            Phrase::default(),
            &canvas.spell(&text.replace('\t', "  ").into()),
            indent,
            inside.width.into(),
        )
    };
    let lines = Vec::from_iter(passage.flat_map(wrap));
    canvas.scrolled(inside, scroll, &lines);

    let Some(schema) = schema else { return };
    let calls = setup.ground_task.ground.operators.iter().map(|operator| &operator.call);
    let mut calls = Vec::from_iter(calls.filter(|call| call.action == schema));
    calls.dedup();
    let sizes = task.actions[schema].params.iter().map(|it| task.types[it.ty].members.len() as f64);
    let note = Tone::Faint.of(format!("of {} combinations", number(sizes.product())));
    let inside = canvas.pane(bottom, Frame::new(plural(calls.len(), "ground action")).note(note));
    let names = calls.iter().take(MOST_SHOWN).map(|call| task.show_call(call).into());
    canvas.scrolled(inside, &Scroll::default(), &flow(names.collect(), inside.width, true));
}
