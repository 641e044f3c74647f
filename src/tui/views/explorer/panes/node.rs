//! The panes on the inspected node: its actions, its plan, its state and its estimate.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;

use super::{Explorer, Place};
use crate::explain::{Phrase, Tone};
use crate::source::text::number;
use crate::timeline::Standing;
use crate::tui::widgets::Rows;

pub fn actions(explorer: &Explorer, mut place: Place<'_, '_>) {
    let Explorer { scene, inspection, .. } = explorer;
    let node = inspection.node;
    let role = match scene.timeline.standing(node) {
        _ if explorer.selected.is_some() => "Selected",
        Standing::Closed if scene.timeline.now().is_midway => "Popped",
        Standing::Closed => "Expanding",
        _ if scene.timeline.now().is_midway => "Popped",
        Standing::Skipped => "Skipped",
        Standing::Goal => scene.by_direction("Goal", "Met by the start:"),
        _ => scene.by_direction("Start", "Goal"),
    };
    let mut title = Phrase::from(format!("{role} {}", scene.name(node)));
    if node.0 > 0 {
        title = title + " · " + scene.via(node);
    }
    let inside = place.frame(title, explorer.selected.map(|_| scene.status(node)));
    let [sum, table] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
    let working = Tone::Faint.of(format!("    h = {}", inspection.estimate.summary));
    place.canvas.text(sum, &(scene.sum(node) + working));
    if !scene.tries_actions(node) {
        let state = Phrase::join(scene.lens.state().iter().map(Phrase::trimmed), ", ");
        return place.canvas.paragraphs(
            table,
            &[Tone::Faint.of("Its actions are not tried. ")
                + Tone::Faint.of(scene.by_direction("State: ", "It needs: "))
                + state],
        );
    }
    let rows = Rows::new(inspection.action_count()).without_headings();
    place
        .canvas
        .table(table, place.scroll, rows, |visible| scene.action_table(inspection, visible));
}

pub fn plan(explorer: &Explorer, mut place: Place<'_, '_>) {
    let Explorer { scene, inspection, .. } = explorer;
    let title = match scene.timeline.standing(inspection.node) {
        Standing::Goal => format!("The plan · cost {}", number(scene.timeline.g(inspection.node))),
        _ if explorer.selected.is_some() => {
            format!("Plan {} {}", scene.by_direction("to", "from"), scene.name(inspection.node))
        }
        _ => scene.by_direction("Plan so far", "The plan's end so far").into(),
    };
    let inside = place.frame(title, None);
    let rows = Rows::new(inspection.path.len()).following(scene.by_direction(usize::MAX, 0));
    place.canvas.table(inside, place.scroll, rows, |visible| scene.lens.plan(visible));
}

pub fn state(explorer: &Explorer, mut place: Place<'_, '_>) {
    let inside = place.frame(
        format!(
            "{} {}",
            explorer.scene.by_direction("State", "Conditions of"),
            explorer.scene.name(explorer.inspection.node)
        ),
        None,
    );
    let lines = place.canvas.wrap(&explorer.scene.lens.state(), inside.width);
    place.canvas.scrolled(inside, place.scroll, &lines);
}

pub fn heuristic(explorer: &Explorer, mut place: Place<'_, '_>) {
    let Explorer { scene, inspection, .. } = explorer;
    let h = number(scene.timeline.h(inspection.node));
    let inside = place.frame(format!("Why h is {h} at {}", scene.name(inspection.node)), None);
    let summary = Tone::H.of("h") + " = " + &inspection.estimate.summary;
    let mut lines = place.canvas.wrap(&[summary], inside.width);
    lines.extend(place.canvas.wrap_table(&inspection.estimate_table(), inside.width));
    place.canvas.scrolled(inside, place.scroll, &lines);
}
