//! The actions on offer, the plan so far, the state, and the score.

use std::ops::Range;

use ratatui::layout::Constraint::Fill;
use ratatui::layout::Rect;

use super::ByHandView;
use crate::explain::{Heading, NodeFormatter, Phrase, Table, Tone};
use crate::model::exact;
use crate::source::text::{number, plural};
use crate::tui::views::debugging::draw_chrome;
use crate::tui::widgets::{Canvas, Frame, TableRows, columns, rows};

/// From this width on, the state has a pane of its own.
const WIDE: u16 = 110;

pub fn draw(view: &ByHandView, canvas: &mut Canvas<'_>, area: Rect) {
    let walk = &view.walk;
    let mut body = draw_chrome(canvas, area, &view.setup, "By hand", &words(view));
    let mut side = None;
    if body.width >= WIDE {
        let [main, state] = columns(body, [Fill(3), Fill(1)]);
        (body, side) = (main, Some(state));
    }
    let [options, plan] = rows(body, [Fill(1); 2]);

    let inside = canvas.pane(options, Frame::new("What next?").focused(!view.is_on_plan));
    let count = TableRows::new(walk.options.len() + walk.misses.len()).wrapping(walk.options.len());
    canvas.list(inside, &view.options, count, |row| option(view, row));

    let note =
        (!walk.ahead.is_empty()).then(|| format!("{} lined up", plural(walk.ahead.len(), "step")));
    let frame = Frame::new("Your plan").note(Tone::Faint.of(note.unwrap_or_default()));
    let inside = canvas.pane(plan, frame.focused(view.is_on_plan));
    let count = TableRows::new(walk.steps.len() + 1).following(usize::MAX);
    canvas.table(inside, &view.plan, count, |visible| plan_table(view, visible));

    if let Some(side) = side {
        let inside = canvas.pane(side, Frame::new("State"));
        canvas.scrolled(inside, &view.state, &canvas.wrap(&walk.formatter.state(), inside.width));
    }
}

fn option(view: &ByHandView, row: usize) -> Vec<Phrase> {
    let walk = &view.walk;
    let Some(&(operator, cost)) = walk.options.get(row) else {
        let miss = &walk.misses[row - walk.options.len()];
        return vec![Tone::Bad.of("✗"), Tone::Faint.of(&miss.call), miss.reason.clone()];
    };
    let call = walk.call(operator);
    let mark =
        if walk.ahead.last() == Some(call) { Tone::Accent.of("→") } else { Tone::Good.of("·") };
    let cost = Tone::G.of(format!("cost {:<3} ", number(cost)));
    vec![mark, view.setup.task().show_call(call).into(), cost + walk.formatter.effect(operator)]
}

/// The usual table, with what each step lost beside its g.
fn plan_table(view: &ByHandView, visible: Range<usize>) -> Table {
    const AFTER_G: usize = 3;
    let total = |steps| view.completions.total(&view.walk, steps);
    let lost = |step: usize| match step.checked_sub(1).map(|before| total(before).zip(total(step)))
    {
        None => Phrase::default(),
        Some(None) => Tone::Faint.of("?"),
        Some(Some((before, after))) if exact::is_clearly_less(before, after) => {
            Tone::Bad.of(number(exact::subtract(after, before)))
        }
        Some(Some(_)) => Tone::Faint.of("0"),
    };
    let mut table = view.walk.formatter.plan(visible.clone());
    table.headings.insert(AFTER_G, Heading::right("Lost"));
    table.rows.iter_mut().zip(visible).for_each(|(row, step)| row.insert(AFTER_G, lost(step)));
    table
}

fn words(view: &ByHandView) -> Vec<Phrase> {
    let (walk, completions, steps) = (&view.walk, &view.completions, view.walk.steps.len());
    let spent = Tone::G.of(number(walk.spent()));
    let task = view.setup.task();
    // The search knows neither overlapping actions nor a metric that it had to ignore.
    let (best_name, proviso) = match (task.is_durative(), task.metric_ignored) {
        (true, _) => ("least", " with one action at a time"),
        (_, true) => ("least", " without the metric"),
        _ => ("optimum", ""),
    };
    let against_best = match completions.total(walk, steps).zip(completions.total(walk, 0)) {
        Some((total, best)) if exact::is_clearly_less(best, total) => {
            Phrase::from(": ")
                + Tone::Bad.of(format!("{} more", number(total - best)))
                + format!(" than the {best_name} of {}{proviso}.", number(best))
        }
        Some(_) if !proviso.is_empty() => format!(", which is the least{proviso}.").into(),
        Some(_) => Phrase::from(", which is ") + Tone::Good.of("optimal") + ".",
        None => ".".into(),
    };
    let score = match completions.finish(steps) {
        _ if view.setup.task().is_goal(walk.world()) => {
            Tone::Good.of("The goal is reached") + " for " + spent + against_best
        }
        None => {
            Phrase::from("Spent ") + spent + ". " + Tone::Faint.of("Searching for the best finish…")
        }
        Some(Err(reason)) => reason.clone(),
        Some(Ok(None)) => {
            Tone::Bad.of("The goal is out of reach from here")
                + (if task.is_durative() { proviso } else { "" })
                + if steps > 0 { ". Undo with ←." } else { "." }
        }
        Some(Ok(Some(rest))) => {
            let (rest, total) = (number(rest.cost), number(walk.spent() + rest.cost));
            let finish = format!(". The best finish costs {rest}, for {total} in all");
            Phrase::from("Spent ") + spent + finish + against_best
        }
    };
    [score].into_iter().chain(view.flaw.clone()).collect()
}
