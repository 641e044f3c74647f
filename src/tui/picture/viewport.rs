//! A drawing with coordinates of its own: centred if it fits its pane, and scrolled if not.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::explain::{Phrase, Tone};
use crate::tui::widgets::Canvas;

/// A column and a row.
pub type Point = (i32, i32);

pub struct Viewport<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    area: Rect,
    /// The point at the top left of the area.
    corner: Point,
    size: Point,
}

impl<'a, 'b> Viewport<'a, 'b> {
    /// `focus` stays in view.
    pub fn new(canvas: &'a mut Canvas<'b>, area: Rect, size: Point, focus: Point) -> Self {
        let start = |room: u16, size: i32, focus: i32| match i32::from(room) {
            room if size <= room => (size - room) / 2,
            room => (focus - room / 2).clamp(0, size - room),
        };
        let corner = (start(area.width, size.0, focus.0), start(area.height, size.1, focus.1));
        Self { canvas, area, corner, size }
    }

    /// Where its own top left is on the screen.
    pub fn origin(&self) -> Point {
        (i32::from(self.area.x) - self.corner.0, i32::from(self.area.y) - self.corner.1)
    }

    pub fn is_ascii(&self) -> bool {
        self.canvas.is_ascii()
    }

    /// The columns and rows of a lattice with this pitch that may be in view.
    pub fn visible(&self, pitch: Point) -> (Range<i32>, Range<i32>) {
        let span = |start: i32, room: u16, pitch: i32| {
            (start / pitch - 1).max(0)..(start + i32::from(room)) / pitch + 1
        };
        (
            span(self.corner.0, self.area.width, pitch.0),
            span(self.corner.1, self.area.height, pitch.1),
        )
    }

    fn place(&self, (x, y): Point, width: usize) -> Option<Rect> {
        let (x, y) =
            (u16::try_from(x - self.corner.0).ok()?, u16::try_from(y - self.corner.1).ok()?);
        let is_inside = x < self.area.width && y < self.area.height;
        is_inside.then(|| {
            Rect::new(self.area.x + x, self.area.y + y, width as u16, 1).intersection(self.area)
        })
    }

    /// Whether text would be seen whole, clear of the arrows at the edges.
    pub fn shows(&self, (x, y): Point, width: i32) -> bool {
        let is_seen = |x| self.place((x, y), 1).is_some();
        let covers = |&(at, _): &(Point, &str)| at.1 == y && (x..x + width).contains(&at.0);
        is_seen(x) && is_seen(x + width - 1) && !self.arrows().any(|arrow| covers(&arrow))
    }

    pub fn put(&mut self, at: Point, tone: Tone, text: &str) {
        self.write(at, &tone.of(text));
    }

    pub fn write(&mut self, at: Point, phrase: &Phrase) {
        let (mut x, y) = at;
        // Glyph by glyph, so that a name is cut only where the pane ends.
        for (tone, text) in phrase.parts() {
            for glyph in text.graphemes(true) {
                let place = self.place((x, y), glyph.width());
                if let Some(place) = place.filter(|place| usize::from(place.width) == glyph.width())
                {
                    self.canvas.text(place, &tone.of(glyph));
                }
                x += glyph.width() as i32;
            }
        }
    }

    /// Writes with its middle at a point.
    pub fn centre(&mut self, (x, y): Point, phrase: &Phrase) {
        self.write((x - phrase.width() as i32 / 2, y), phrase);
    }

    pub fn shade(&mut self, (x, y): Point, width: i32, style: impl Into<Style> + Copy) {
        for place in (x..x + width).filter_map(|x| self.place((x, y), 1)).collect::<Vec<_>>() {
            self.canvas.shade(place, style);
        }
    }

    /// Draws an arrow at each edge beyond which the drawing continues.
    pub fn mark_edges(mut self) {
        for (at, arrow) in self.arrows() {
            self.put(at, Tone::Accent, if self.is_ascii() { "~" } else { arrow });
        }
    }

    fn arrows(&self) -> impl Iterator<Item = (Point, &'static str)> + use<> {
        let (left, top) = self.corner;
        let (right, bottom) =
            (left + i32::from(self.area.width), top + i32::from(self.area.height));
        let (x, y) = ((left + right) / 2, (top + bottom) / 2);
        let edges = [
            (left > 0, (left, y), "←"),
            (top > 0, (x, top), "↑"),
            (right < self.size.0, (right - 1, y), "→"),
            (bottom < self.size.1, (x, bottom - 1), "↓"),
        ];
        edges.into_iter().filter(|edge| edge.0).map(|(_, at, arrow)| (at, arrow))
    }
}
