//! The agents and their calls above, the two plans below, and the verdict in words.

use std::ops::Range;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use unicode_width::UnicodeWidthStr;

use super::{Filter, Focus, WatchView};
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::source::text::{number, plural};
use crate::tui::widgets::{Canvas, Frame, TableRows, beside, counter, rows, truncate};
use crate::watch::Tally;
use crate::watch::Verdict;

/// From this width on, a call's row has room for its time and its plan.
const WIDE: u16 = 76;
/// The agents' pane is as wide as their names need, within these bounds and a third of the screen.
const AGENTS: (usize, usize) = (16, 44);

pub fn draw(view: &WatchView, canvas: &mut Canvas<'_>, area: Rect) {
    // The words have a fixed height, or the panes would jump with every call that arrives.
    let height = (area.height / 6).clamp(1, 4);
    let [top, bar] = Layout::vertical([Fill(1), Length(height)]).areas(area);
    canvas.paragraphs(bar.inner(Margin::new(1, 0)), &words(view));
    let body = draw_header(view, canvas, top);
    let [lists, plans] = rows(body, [Fill(3), Fill(2)]);
    let [agents, calls] = beside(lists, [Length(agents_width(view, lists.width)), Fill(1)]);

    let inside = canvas.pane(agents, Frame::new("Agents").focused(view.focus == Focus::Agents));
    let count = TableRows::new(view.history.tallies.agents.len() + 1);
    canvas.table(inside, &view.agents, count, |visible| agent_table(view, visible, inside.width));

    let kind = ["Calls", "Wrong calls", "Flips"][view.filter as usize];
    let whose = view.agent.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
    let note = if view.calls.selected().is_some() { "End follows" } else { "following" };
    let frame = Frame::new(format!("{kind}{whose}")).note(Tone::Faint.of(note));
    let inside = canvas.pane(calls, frame.focused(view.focus == Focus::Calls));
    let count = TableRows::new(view.rows.len()).following(usize::MAX);
    canvas.table(inside, &view.calls, count, |visible| call_table(view, visible, inside.width));

    view.plans.draw(canvas, plans, view.focus == Focus::Plans);
}

fn draw_header(view: &WatchView, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let (history, feed, total) = (&view.history, &view.feed, view.history.tallies.total);
    let mut remarks = vec![match &feed.failure {
        Some(_) => Tone::Bad.of("unreadable"),
        None if feed.is_behind => Tone::Notice.of("catching up…"),
        None if feed.seen.is_none() => Tone::Notice.of("no file"),
        None => Phrase::default(),
    }];
    if history.bad_count > 0 {
        remarks.push(Tone::Bad.of(format!("! {}", plural(history.bad_count, "bad line"))));
    }
    let (wrong, unjudged) = (total.wrong(), total.count(Verdict::Limit));
    let tone = if wrong > 0 {
        Tone::Bad
    } else if unjudged > 0 {
        Tone::Plain
    } else {
        Tone::Good
    };
    let mut figures = vec![tone.of(format!("{} wrong", number(wrong as f64)))];
    if unjudged > 0 {
        figures.insert(0, Tone::Notice.of(format!("{} not judged", number(unjudged as f64))));
    }
    figures.extend((total.flips > 0).then(|| Tone::Notice.of(plural(total.flips, "flip"))));
    figures.extend(
        (history.forgotten() > 0).then(|| counter("forgotten", history.forgotten() as u64)),
    );
    let calls = Tone::Strong.of(plural(total.calls(), "call"));
    canvas.header(area, &view.file_name(), remarks, calls, figures)
}

fn agents_width(view: &WatchView, screen: u16) -> u16 {
    let names = view.history.tallies.agents.keys().take(100).map(|name| name.width());
    let counts = if screen >= 110 { 25 } else { 14 };
    let wanted = (names.max().unwrap_or(0).max(5) + counts).clamp(AGENTS.0, AGENTS.1);
    (wanted as u16).min(screen * 3 / 10)
}

fn agent_table(view: &WatchView, visible: Range<usize>, width: u16) -> Table {
    let tallies = &view.history.tallies;
    let has_room = width >= 26;
    let count = |count: usize, tone: Tone| match count {
        0 => Phrase::default(),
        _ => tone.of(number(count as f64)),
    };
    let counts = |tally: &Tally| {
        let mut cells = Vec::from_iter(has_room.then(|| count(tally.calls(), Tone::Plain)));
        cells.extend([count(tally.wrong(), Tone::Bad), count(tally.flips, Tone::Notice)]);
        cells
    };
    let mut headings = vec![Heading::left("Agent")];
    headings.extend(has_room.then(|| Heading::right("Calls")));
    headings.extend(["✗", "↺"].map(Heading::right));
    // The counts are what the pane is for, so a long name gives way to them.
    let totals = counts(&tallies.total).into_iter().zip(&headings[1..]);
    let taken: usize =
        totals.map(|(cell, heading)| cell.width().max(heading.title.width()) + 2).sum();
    let row = |row: usize| {
        let (name, tally) = match row.checked_sub(1).and_then(|it| tallies.agents.get_index(it)) {
            Some((name, tally)) => (name.into(), tally),
            None => (Tone::Strong.of("all"), &tallies.total),
        };
        [vec![truncate(&name, usize::from(width).saturating_sub(taken).max(5))], counts(tally)]
            .concat()
    };
    Table { rows: visible.map(row).collect(), headings }
}

fn call_table(view: &WatchView, visible: Range<usize>, width: u16) -> Table {
    let (is_wide, widest) = (width >= WIDE, usize::from(width / 4).max(8));
    let row = |row: usize| {
        let (place, judged) = &view.history.calls[view.rows[row]];
        let (call, is_old) = (&judged.call, *place < view.history.file_start);
        let line = if is_old { format!("({})", call.line) } else { call.line.to_string() };
        let flip = Tone::Notice.of(if judged.flips_to.is_some() { " ↺" } else { "" });
        vec![
            Tone::Faint.of(line),
            call.time.map(number).unwrap_or_default().into(),
            truncate(&call.agent.as_str().into(), widest),
            judged.judgement.verdict.label() + flip,
            truncate(&call.goal.name.as_str().into(), widest),
            judged.plan_summary(),
        ]
    };
    let mut headings = vec![Heading::right("Line"), Heading::right("Time")];
    headings.extend(["Agent", "Verdict       ", "Goal", "The game's plan"].map(Heading::left));
    let mut table = Table { headings, rows: visible.map(row).collect() };
    let has_time = table.rows.iter().any(|row| !row[1].is_empty());
    let of_one = view.agent.is_some();
    table.retain_columns(&|column, _| match column {
        1 => has_time && (is_wide || !of_one),
        2 => !of_one,
        5 => is_wide || of_one,
        _ => true,
    });
    table
}

fn words(view: &WatchView) -> Vec<Phrase> {
    let (feed, name) = (&view.feed, view.feed.path.display());
    if let Some(failure) = &feed.failure {
        return vec![Tone::Bad.of(format!("{name} cannot be read: {failure}."))];
    }
    let Some((_, judged)) = &view.shown else {
        let text = match (view.filter, feed.unfinished_line) {
            _ if view.history.calls.is_empty() && feed.is_reading() => "Reading…".into(),
            (Filter::Wrong, _) if !view.history.calls.is_empty() => {
                "No call here is wrong. w lists them all.".into()
            }
            (Filter::Flips, _) if !view.history.calls.is_empty() => {
                "No call here is a flip. f lists them all.".into()
            }
            _ if feed.seen.is_none() => format!("Waiting for the game to create {name}."),
            (_, Some(line)) => format!("Waiting for the rest of line {line}."),
            _ => "Waiting for the game's next planning call.".into(),
        };
        return vec![Tone::Faint.of(text)];
    };
    let extras = Phrase::join(judged.extras().take(judged.call.extras.len().min(8)), " · ");
    let parts = judged.history_sentence().into_iter().chain([extras]).filter(|it| !it.is_empty());
    vec![judged.sentence(), Phrase::join(parts, "  ")]
}
