//! h against the true cost. An admissible heuristic stays on or under the diagonal.

use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::{Chart, Dataset, GraphType};

use crate::analysis::audit::Audit;
use crate::explain::Tone;
use crate::tui::theme::style_of;
use crate::tui::widgets::{Canvas, Frame, axis};

/// Up to this many points are drawn large enough for the back of a room.
const FEW: usize = 150;

pub fn draw_plot(audit: Option<&Audit>, canvas: &mut Canvas<'_>, area: Rect) {
    let title = format!("h against the {}", audit.map_or("true cost", Audit::cost_name));
    let is_refuted = audit.is_some_and(|audit| audit.overestimate.is_some());
    let note = Tone::Bad.of(if is_refuted { "× too high" } else { "" });
    let inside = canvas.pane(area, Frame::new(title).note(note));
    let Some(Audit { points, .. }) = audit else { return };
    if points.is_empty() {
        let excuse = Tone::Faint.of("No state that was checked has a plan, so there are no costs.");
        return canvas.paragraphs(inside, &[excuse]);
    }
    let right = points.iter().map(|point| point.cost).fold(1.0, f64::max).ceil();
    let top = points.iter().map(|point| point.h).fold(right, f64::max).ceil();
    let bottom = points.iter().map(|point| point.h).fold(0.0, f64::min).floor();
    let [under, over] = [false, true].map(|is_over| {
        Vec::from_iter(points.iter().filter(|p| p.is_over == is_over).map(|p| (p.cost, p.h)))
    });
    let is_fine = under.len() > FEW && !canvas.is_ascii();
    let (line, dot) = match (is_fine, canvas.is_ascii()) {
        (true, _) => (Marker::Braille, Marker::Braille),
        (_, true) => (Marker::Custom('.'), Marker::Custom('o')),
        _ => (Marker::Custom('·'), Marker::Custom('●')),
    };
    let diagonal = [(0.0, 0.0), (right, right)];
    let layer = |marker, tone: Tone| Dataset::default().marker(marker).style(style_of(tone));
    let layers = vec![
        layer(line, Tone::Faint).graph_type(GraphType::Line).data(&diagonal),
        layer(dot, Tone::H).data(&under),
        layer(Marker::Custom('×'), Tone::Bad).data(&over),
    ];
    let chart = Chart::new(layers).x_axis(axis([0.0, right])).y_axis(axis([bottom, top]));
    canvas.widget(inside, chart);
}
