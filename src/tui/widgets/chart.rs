//! A line chart, whose lines differ in glyph as well as in colour.

use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::text::Span;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use super::Canvas;
use crate::explain::Tone;
use crate::source::text::number;
use crate::tui::theme::{Chrome, style_of};

pub struct Series {
    pub tone: Tone,
    /// Written at the line's last point, so that colour is not needed to tell lines apart.
    pub label: String,
    pub points: Vec<(f64, f64)>,
}

pub fn axis(bounds: [f64; 2]) -> Axis<'static> {
    let labels = bounds.map(|bound| Span::styled(number(bound), style_of(Tone::Faint)));
    Axis::default().bounds(bounds).labels(labels).style(Chrome::Border)
}

impl Canvas<'_> {
    /// The x axis starts at 0. Points that are not finite are left out.
    pub fn chart(&mut self, area: Rect, mut series: Vec<Series>) {
        series.iter_mut().for_each(|line| line.points.retain(|point| point.1.is_finite()));
        let points = || series.iter().flat_map(|line| &line.points);
        let right = points().map(|point| point.0).fold(1.0, f64::max);
        let bottom = points().map(|point| point.1).fold(0.0, f64::min).floor();
        let top = points().map(|point| point.1).fold(bottom + 1.0, f64::max).ceil();
        let marker = if self.is_ascii() { Marker::Dot } else { Marker::Braille };
        let lines = series.iter().map(|line| {
            Dataset::default()
                .marker(marker)
                .graph_type(GraphType::Line)
                .style(style_of(line.tone))
                .data(&line.points)
        });
        let plot = Rect { width: area.width.saturating_sub(2), ..area };
        let chart =
            Chart::new(lines.collect()).x_axis(axis([0.0, right])).y_axis(axis([bottom, top]));
        self.widget(plot, chart);

        // Where ratatui puts the points: right of the y labels, and above the x axis.
        let left = number(top).len().max(number(bottom).len()) as f64 + 1.0;
        let (width, height) = (f64::from(plot.width) - left, f64::from(plot.height) - 2.0);
        let mut labelled = Vec::new();
        for line in series.iter().filter(|_| width > 0.0 && height > 0.0) {
            let Some(&(x, y)) = line.points.last() else { continue };
            let column = left + x / right * (width - 1.0) + 1.0;
            let row = (top - y) / (top - bottom) * (height - 0.25);
            let mut cell = Rect::new(area.x + column as u16, area.y + row as u16, 1, 1);
            // Lines that end together have their labels one above the other.
            while labelled.contains(&cell) && cell.y + 1 < area.bottom() {
                cell.y += 1;
            }
            labelled.push(cell);
            self.text(cell, &line.tone.of(&line.label));
        }
    }
}
