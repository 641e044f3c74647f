//! The panes on the inspected node: its actions, its plan, its state and its estimate.

use super::{Explorer, PaneArea, game_plan};
use crate::explain::{Phrase, TimeChart, Tone, working_table};
use crate::search::Strategy;
use crate::source::text::number;
use crate::timeline::NodeStatus;
use crate::tui::widgets::TableRows;

/// The working of h does not start in less room than this.
const NARROWEST: usize = 16;

pub fn actions(explorer: &Explorer, mut place: PaneArea<'_, '_>) {
    let Explorer { view_model, inspection, .. } = explorer;
    let node = inspection.node;
    let role = match view_model.timeline.status(node) {
        _ if explorer.selected.is_some() => "Selected",
        NodeStatus::Closed if view_model.timeline.now().is_midway => "Popped",
        NodeStatus::Closed => "Expanding",
        _ if view_model.timeline.now().is_midway => "Popped",
        NodeStatus::Skipped => "Skipped",
        NodeStatus::CutOff if view_model.rules().strategy == Strategy::Lrta => "Goal",
        NodeStatus::CutOff => "Cut off",
        NodeStatus::DeadEnd if view_model.timeline.current().is_some() => "Dead end",
        NodeStatus::Goal => view_model.by_direction("Goal", "Met by the start:"),
        _ => view_model.by_direction("Start", "Goal"),
    };
    let mut title = Phrase::from(format!("{role} {}", view_model.name(node)));
    if inspection.path.len() > 1 {
        title = title + " · " + view_model.via(node);
    }
    let inside = place.frame(title, explorer.selected.map(|_| view_model.status(node)));
    let running = Some(view_model.running(node)).filter(|it| !it.is_empty());
    let running = running.map(|it| Phrase::from("Running: ") + Phrase::join(it, ", ") + "    ");
    let (sum, width) =
        (view_model.sum(node) + "    " + running.unwrap_or_default(), usize::from(inside.width));
    let working = Tone::Faint.of(format!("h = {}", view_model.estimate(inspection).summary));
    let beside = width.saturating_sub(sum.width());
    let is_own_line =
        working.width() > beside && (working.width() + 2 <= width || beside < NARROWEST);
    let scores = sum.padded(if is_own_line { width + 1 } else { 0 }) + working;
    let state = (!view_model.tries_actions(node)).then(|| {
        Tone::Faint.of("Its actions are not tried. ")
            + Tone::Faint.of(view_model.by_direction("State: ", "It needs: "))
            + Phrase::join(view_model.formatter.state().iter().map(Phrase::trimmed), ", ")
    });
    // The scores are row 0, so that they can be selected and scrolled like any other.
    let len = 1 + inspection.action_count() + usize::from(state.is_some());
    let rows = TableRows::new(len).without_headings().following(usize::from(state.is_none()));
    place.canvas.table(
        inside,
        place.scroll,
        rows.wrapping(1 + inspection.attempts.len()),
        |visible| {
            let action = |row: usize| row.saturating_sub(1).min(inspection.action_count());
            let mut table =
                view_model.action_table(inspection, action(visible.start)..action(visible.end));
            table.rows.splice(..0, visible.contains(&0).then(|| vec![scores]));
            table.rows.extend(state.map(|state| vec![state]));
            table
        },
    );
}

pub fn plan(explorer: &Explorer, mut place: PaneArea<'_, '_>) {
    let Explorer { view_model, inspection, .. } = explorer;
    if let Some((schedule, now)) = &inspection.schedule {
        let title = match explorer.selected {
            _ if now.is_infinite() => {
                format!("The plan · makespan {}", number(schedule.makespan()))
            }
            Some(node) => format!("Plan to {} · time {}", view_model.name(node), number(*now)),
            None => format!("Plan so far · time {}", number(*now)),
        };
        let (inside, task) = (place.frame(title, None), view_model.timeline.run().task());
        let chart = TimeChart { task: task.task(), schedule, now: *now };
        let rows = TableRows::new(schedule.steps.len()).following(if now.is_finite() {
            usize::MAX
        } else {
            0
        });
        return place.canvas.table(inside, place.scroll, rows, |rows| {
            chart.table(rows, inside.width.saturating_sub(2).into())
        });
    }
    if view_model.timeline.run().is_from_goal(inspection.node) {
        let inside = place.frame(format!("Plan from {}", view_model.name(inspection.node)), None);
        let (path, rows) = (&inspection.path, TableRows::new(inspection.path.len()));
        return place
            .canvas
            .table(inside, place.scroll, rows, |rows| view_model.way_to_goal(path, rows));
    }
    let title = match view_model.timeline.status(inspection.node) {
        NodeStatus::Goal => {
            format!("The plan · cost {}", number(view_model.timeline.g(inspection.node)))
        }
        _ if explorer.selected.is_some() => {
            let way = view_model.by_direction("to", "from");
            format!("Plan {way} {}", view_model.name(inspection.node))
        }
        _ => view_model.by_direction("Plan so far", "The plan's end so far").into(),
    };
    if let Some(game) = &explorer.setup.game_plan {
        game_plan::draw(game, &mut place);
    }
    let inside = place.frame(title, None);
    let rows =
        TableRows::new(inspection.path.len()).following(view_model.by_direction(usize::MAX, 0));
    place.canvas.table(inside, place.scroll, rows, |visible| view_model.formatter.plan(visible));
}

pub fn state(explorer: &Explorer, mut place: PaneArea<'_, '_>) {
    let Explorer { view_model, inspection, .. } = explorer;
    let title = view_model.by_direction("State", "Conditions of");
    let inside = place.frame(format!("{title} {}", view_model.name(inspection.node)), None);
    let mut lines = view_model.running(inspection.node);
    lines.extend(view_model.formatter.state());
    lines.push(inspection.goal.title());
    lines.extend(inspection.goal.conditions.iter().cloned());
    let lines = place.canvas.wrap(&lines, inside.width);
    place.canvas.scrolled(inside, place.scroll, &lines);
}

pub fn heuristic(explorer: &Explorer, mut place: PaneArea<'_, '_>) {
    let inside = place.frame(explorer.estimate_title(), None);
    let estimate = explorer.view_model.estimate(&explorer.inspection);
    let summary = Tone::H.of("h") + " = " + &estimate.summary;
    let mut lines = place.canvas.wrap(&[summary], inside.width);
    let mut table = place.canvas.wrap_table(&working_table(estimate, &[]), inside.width);
    // In a lesson, Enter means something else.
    if place.is_focused
        && !explorer.is_presented
        && let Some(last) = lines.last_mut()
    {
        // The offer never pushes the working down.
        let offer = Tone::Faint.of("Enter shows more");
        match Phrase::join([last.clone(), offer.clone()], " · ") {
            joined if joined.width() <= inside.width.into() => *last = joined,
            _ => table.push(offer),
        }
    }
    lines.extend(table);
    let choice = explorer.timeline().run().notable_choice().map(|it| Tone::Faint.of(it));
    lines.extend(place.canvas.wrap(choice.as_slice(), inside.width));
    place.canvas.scrolled(inside, place.scroll, &lines);
}
