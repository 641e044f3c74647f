//! The open list and the best-cost map.

use super::{Explorer, Pane, PaneArea};
use crate::explain::Tone;
use crate::search::NodeId;
use crate::source::text::{number, plural};
use crate::tui::widgets::TableRows;

pub fn open(explorer: &Explorer, place: PaneArea<'_, '_>) {
    let timeline = explorer.timeline();
    // Another queue's turn can fall to a node that is far from the first.
    let home = timeline.next().and_then(|next| timeline.open_rank(next)).unwrap_or(0);
    list(explorer, place, "Open list", (timeline.open_len(), "node"), home);
}

/// It scrolls to the last entry that this iteration wrote, or else on the node just popped.
pub fn best(explorer: &Explorer, place: PaneArea<'_, '_>) {
    let (view_model, timeline) = (&explorer.view_model, &explorer.view_model.timeline);
    if view_model.rules().is_tree_search() {
        return without_a_map(explorer, place);
    }
    let now = timeline.now();
    let written = timeline.history().pushed_in(now.iteration).map(NodeId).rev();
    let mut written = written.filter(|&node| timeline.mapped_in(node) == now.finished());
    let home =
        timeline.map_rank(written.next().unwrap_or(view_model.current())).unwrap_or(usize::MAX);
    list(explorer, place, "Best-cost map", (timeline.map_len(), "state"), home);
}

/// A tree search has no map, so its pane shows the rounds or else says so.
fn without_a_map(explorer: &Explorer, mut place: PaneArea<'_, '_>) {
    let (view_model, timeline) = (&explorer.view_model, explorer.timeline());
    let held = plural(timeline.counters().most_held as usize, "node");
    if view_model.rules().strategy.deepens() {
        let note = Tone::Faint.of(format!("{held} at most"));
        let inside = place.frame("Rounds", Some(note).filter(|_| place.slot.panes.len() < 2));
        let rows = TableRows::new(timeline.rounds().len()).following(usize::MAX);
        return place.canvas.table(inside, place.scroll, rows, |rows| view_model.round_table(rows));
    }
    let inside = place.frame("No best-cost map", None);
    let text = format!("This search may meet a state many times. It has held {held} at most.");
    place.canvas.paragraphs(inside, &[Tone::Faint.of(text)]);
}

fn list(
    explorer: &Explorer,
    mut place: PaneArea<'_, '_>,
    title: &str,
    (len, noun): (usize, &str),
    home: usize,
) {
    let (pane, view_model) = (place.pane, &explorer.view_model);
    let (rows, title, note) = match explorer.matches(pane).zip(explorer.filter.as_ref()) {
        Some((matches, filter)) => {
            let more = if matches.tested < len { "+" } else { "" };
            let title = format!(
                "{}{more} of {} where {}",
                number(matches.nodes.len() as f64),
                number(len as f64),
                filter.text
            );
            (TableRows::new(matches.nodes.len()), title, None)
        }
        None => {
            let note = (place.slot.panes.len() < 2).then(|| Tone::Faint.of(plural(len, noun)));
            (TableRows::new(len).following(home), title.into(), note)
        }
    };
    let inside = place.frame(title, note);
    place.canvas.table(inside, place.scroll, rows, |visible| match pane {
        Pane::Open => view_model.open_table(&explorer.listed(pane, visible)),
        _ => view_model.map_table(&explorer.listed(pane, visible)),
    });
}
