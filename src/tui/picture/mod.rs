//! Draws the picture that a scenario declares.
//!
//! A [`NodePicture`] says what is where, and `board`, `map` and `gauges` put it on a [`Viewport`].

mod arrange;
mod board;
mod edges;
mod gauges;
mod lattice;
mod lines;
mod map;
mod node_picture;
#[cfg(test)]
mod tests;
mod tiles;
mod viewport;
mod visits;

use std::time::Duration;

use ratatui::layout::Rect;

use crate::explain::{Phrase, SearchViewModel, Tone};
use crate::model::{Colour, Picture};
use crate::search::NodeId;
use crate::tui::shell::Context;
use crate::tui::widgets::{Canvas, flow};
use node_picture::NodePicture;
use viewport::Viewport;
use visits::Visits;

/// The shape of pane that a picture needs.
#[derive(Clone, Copy, PartialEq)]
pub enum PaneShape {
    Tall,
    /// One wide row will do.
    Flat,
}

/// The picture of one search.
pub struct PictureRenderer {
    /// A map without declared positions has been laid out.
    picture: Picture,
    visits: Visits,
}

impl PictureRenderer {
    /// `None` when there is no picture, or this search's nodes are not states.
    pub fn of(view_model: &SearchViewModel) -> Option<Self> {
        let (task, start) = (view_model.task(), view_model.formatter.world()?);
        let mut picture = task.presentation.picture.clone()?;
        if let Picture::Map(places, links) = &mut picture
            && places.grid.rows.is_empty()
        {
            let first = node_picture::trail(task, places, start);
            places.grid.rows = arrange::rows(&task.types[places.grid.ty].members, links, first)?;
        }
        let trail = match &picture {
            Picture::Board(places) | Picture::Map(places, _) => places.trail.as_ref(),
            Picture::Gauges(_) => None,
        };
        Some(Self { visits: Visits::new(task, trail), picture })
    }

    pub fn title(&self) -> &'static str {
        match self.picture {
            Picture::Board(_) => "Board",
            Picture::Map(..) => "Graph",
            Picture::Gauges(_) => "Gauges",
        }
    }

    pub fn format(&self) -> PaneShape {
        if matches!(self.picture, Picture::Gauges(_)) { PaneShape::Flat } else { PaneShape::Tall }
    }

    /// Call this on every tick. It works for part of a frame on the nodes that are new.
    pub fn catch_up(&mut self, view_model: &SearchViewModel, cx: &mut Context<'_>) {
        if let Picture::Board(places) | Picture::Map(places, _) = &self.picture
            && self.visits.catch_up(view_model, places)
        {
            cx.redraw();
            cx.wake_in(Duration::ZERO);
        }
    }

    /// `path` runs from the start to the node that the formatter is focused on.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        view_model: &SearchViewModel,
        path: &[NodeId],
        shows_f: bool,
    ) {
        let Some(world) = view_model.formatter.world() else { return };
        let is_ascii = canvas.is_ascii();
        let shown = |places| {
            let mut shown =
                NodePicture::new(view_model, places, world, &self.visits, path, is_ascii);
            shown.shows_f &= shows_f;
            shown
        };
        match &self.picture {
            Picture::Board(places) if tiles::suits(places) => {
                tiles::draw(canvas, area, &shown(places))
            }
            Picture::Board(places) => board::draw(canvas, area, &shown(places)),
            Picture::Map(places, links) => map::draw(canvas, area, &shown(places), links),
            Picture::Gauges(gauges) => gauges::draw(canvas, area, gauges, view_model, world, path),
        }
    }
}

fn tone(colour: Colour) -> Tone {
    match colour {
        Colour::White => Tone::Strong,
        Colour::Grey => Tone::Faint,
        Colour::Red => Tone::Bad,
        Colour::Green => Tone::Good,
        Colour::Yellow => Tone::Notice,
        Colour::Blue => Tone::Accent,
        Colour::Cyan => Tone::G,
        Colour::Purple => Tone::H,
    }
}

/// Draws the legend where a picture of this size leaves room, and returns the picture's area.
fn beside_legend(
    canvas: &mut Canvas<'_>,
    area: Rect,
    (width, height): (i32, i32),
    legend: &[Phrase],
) -> Rect {
    let widest = legend.iter().map(|entry| canvas.spell(entry).width()).max().unwrap_or(0) as u16;
    let spare = |has: u16, needs: i32| (i32::from(has) - needs).max(0) as u16;
    let (columns, rows) = (spare(area.width, width), spare(area.height, height));
    if columns >= widest + 2 && usize::from(area.height) >= legend.len() {
        let (margin, top) = ((columns - widest - 2) / 3, (area.height - legend.len() as u16) / 2);
        let x = area.right() - margin - widest;
        canvas.lines(Rect::new(x, area.y + top, widest, legend.len() as u16), legend);
        return Rect { width: x - area.x - 2, ..area };
    }
    let mut lines = flow(legend.to_vec(), area.width, false);
    lines.truncate(rows.into());
    let rest = Rect { height: area.height - lines.len() as u16, ..area };
    for (line, y) in lines.iter().zip(rest.bottom()..) {
        let indent = area.width.saturating_sub(line.width() as u16) / 2;
        canvas.text(Rect::new(area.x + indent, y, area.width - indent, 1), line);
    }
    rest
}
