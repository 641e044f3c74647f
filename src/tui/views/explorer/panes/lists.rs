//! The open list and the best-cost map.

use super::{Explorer, Pane, PaneArea};
use crate::explain::Tone;
use crate::search::NodeId;
use crate::source::text::{number, plural};
use crate::tui::widgets::TableRows;

pub fn open(explorer: &Explorer, place: PaneArea<'_, '_>) {
    let len = explorer.timeline().open_len();
    list(explorer, place, "Open list", (len, "node"), 0);
}

/// It scrolls to the last entry that this iteration wrote, or else on the node just popped.
pub fn best(explorer: &Explorer, place: PaneArea<'_, '_>) {
    let (view_model, timeline) = (&explorer.view_model, &explorer.view_model.timeline);
    let now = timeline.now();
    let written = timeline.history().pushed_in(now.iteration).map(NodeId).rev();
    let mut written = written.filter(|&node| timeline.mapped_in(node) == now.finished());
    let home =
        timeline.map_rank(written.next().unwrap_or(view_model.current())).unwrap_or(usize::MAX);
    list(explorer, place, "Best-cost map", (timeline.map_len(), "state"), home);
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
