//! The scores of the popped nodes, from the first iteration to this one.

use super::{Explorer, PaneArea};
use crate::explain::Tone;
use crate::timeline::Timeline;
use crate::tui::widgets::Series;

pub fn draw(explorer: &Explorer, mut place: PaneArea<'_, '_>) {
    let inside = place.frame("Popped nodes", None);
    let timeline = &explorer.view_model.timeline;
    let line = |tone, label: &str, score| Series {
        tone,
        label: label.into(),
        points: timeline.curve(score, inside.width.into()),
    };
    let mut series = vec![line(Tone::H, "h", Timeline::h as fn(&Timeline, _) -> f64)];
    series.push(if explorer.view_model.has_f() {
        line(Tone::F, "f", Timeline::f)
    } else {
        line(Tone::G, "g", Timeline::g)
    });
    place.canvas.chart(inside, series);
}
