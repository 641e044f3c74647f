//! Draws the picture that a scenario declares, or else one that is `inferred` from the task.
//!
//! A [`NodePicture`] says what is where, and `board`, `map` and `gauges` put it on a [`Viewport`].

mod board;
mod camera;
pub mod diagram;
mod edges;
mod flood;
mod gauges;
mod inferred;
mod lattice;
mod lines;
mod map;
mod names;
mod node_picture;
mod roads;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
mod tiles;
mod viewport;
mod visits;

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use crate::analysis::estimates::Estimates;
use crate::explain::structure::arrange;
use crate::explain::{Phrase, SearchViewModel, Tone};
use crate::ground::Grounding;
use crate::model::{Colour, Link, Picture, Places, Square, World};
use crate::search::NodeId;
use crate::space::Position;
use crate::tui::shell::Context;
use crate::tui::widgets::{Canvas, flow};
pub use camera::{Camera, Placement};
use flood::Flood;
use inferred::Inferred;
use node_picture::NodePicture;
use survey::Survey;
use viewport::Viewport;
use visits::Visits;

/// The shape of pane that a picture needs.
#[derive(Clone, Copy, PartialEq)]
pub enum PaneShape {
    Tall,
    /// As tall, but it fills its pane, and so is the last to give up room.
    Dense,
    /// This many wide rows will do.
    Flat(u16),
}

/// The picture of one search.
pub struct PictureRenderer {
    drawing: Arc<Drawing>,
    visits: Visits,
    survey: Survey,
    /// Set for a terrain that is shown as itself.
    flood: Option<RefCell<Flood>>,
    pub camera: Camera,
    /// Of a terrain, or of a graph that is being drawn.
    pub placement: Cell<Option<Placement>>,
}

/// What a graph shows only while it is drawn on.
pub struct Easel<'a> {
    /// In columns and rows of places.
    pub size: Square,
    pub cursor: Square,
    pub picked: Option<Square>,
    pub estimates: &'a Estimates,
}

/// What all searches of one task share, and is slow to work out.
struct Drawing {
    ground: Arc<Grounding>,
    /// A map without declared positions has been laid out.
    picture: Option<Picture>,
    inferred: Option<Inferred>,
}

impl Drawing {
    fn of(view_model: &SearchViewModel, start: &World) -> Option<Self> {
        let (task, ground) = (view_model.task(), view_model.timeline.run().space.ground().clone());
        let declared = task.presentation.picture.clone().and_then(|mut picture| {
            if let Picture::Map(places, links) = &mut picture
                && places.grid.rows.is_empty()
            {
                let first = node_picture::trail(task, places, start);
                places.grid.rows =
                    arrange::rows(&task.types[places.grid.ty].members, links, first)?;
            }
            Some(picture)
        });
        if declared.is_some() || task.terrain.is_some() {
            return Some(Self { ground, picture: declared, inferred: None });
        }
        let inferred = Inferred::of(view_model, start)?;
        Some(Self { ground, picture: inferred.picture(), inferred: Some(inferred) })
    }

    fn places(&self) -> Option<&Places> {
        match self.picture.as_ref()? {
            Picture::Board(places) | Picture::Map(places, _) => Some(places),
            Picture::Gauges(_) => None,
        }
    }
}

impl PictureRenderer {
    /// `None` when there is nothing to draw, or this search's nodes are not states. The picture of
    /// an `earlier` search from the same start saves working it out again.
    pub fn of(view_model: &SearchViewModel, earlier: Option<&Self>) -> Option<Self> {
        let (start, ground) =
            (view_model.formatter.world()?, view_model.timeline.run().space.ground());
        let drawing = match earlier.filter(|it| Arc::ptr_eq(&it.drawing.ground, ground)) {
            Some(earlier) => earlier.drawing.clone(),
            None => Arc::new(Drawing::of(view_model, start)?),
        };
        let visits =
            Visits::new(view_model.task(), drawing.places().and_then(|it| it.trail.as_ref()));
        let survey = match &drawing.picture {
            Some(Picture::Map(places, _)) if visits.is_place_the_state => {
                Survey::of(view_model, places, start)
            }
            _ => None,
        };
        let position = Position::of(view_model.timeline.run().space.layout());
        let flood =
            position.filter(|_| drawing.picture.is_none()).map(|it| RefCell::new(Flood::new(it)));
        let (camera, placement) =
            (earlier.map(|it| it.camera).unwrap_or_default(), Cell::default());
        Some(Self { drawing, visits, survey: survey.unwrap_or_default(), flood, camera, placement })
    }

    pub fn is_terrain(&self) -> bool {
        self.flood.is_some()
    }

    /// Each place of a graph, where it is shown, and the links.
    pub fn graph(&self) -> Option<(&Places, &[Link])> {
        match (&self.drawing.picture, &self.drawing.inferred) {
            (Some(Picture::Map(places, links)), None) => Some((places, links)),
            _ => None,
        }
    }

    /// By some steps, within the scales that there are.
    pub fn zoom(&mut self, steps: i32) {
        let closest = self.placement.get().map_or(0, |it| it.closest);
        self.camera.zoom = self.camera.zoom.min(closest).saturating_add_signed(steps).min(closest);
    }

    /// A graph with room around it for more nodes.
    pub fn draw_on_easel(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        (view_model, path): (&SearchViewModel, &[NodeId]),
        easel: &Easel<'_>,
    ) {
        let (Some((places, links)), Some(world)) = (self.graph(), view_model.formatter.world())
        else {
            return;
        };
        let mut places = places.clone();
        places.grid.rows.resize(easel.size[1] as usize, Vec::new());
        places.grid.rows.iter_mut().for_each(|row| row.resize(easel.size[0] as usize, None));
        let estimates =
            self.survey.estimates.clone().into_iter().chain(easel.estimates.values.clone());
        let survey = Survey { goals: self.survey.goals.clone(), estimates: estimates.collect() };
        let mut shown = NodePicture::new(view_model, &places, world, self, path, canvas.is_ascii());
        shown.survey = &survey;
        self.placement.set(map::draw_with(canvas, area, &shown, links, Some(easel)));
    }

    pub fn title(&self) -> &'static str {
        match (&self.drawing.inferred, &self.drawing.picture) {
            _ if self.is_terrain() => "Map",
            (Some(inferred), _) => inferred.title(),
            (_, Some(Picture::Board(_))) => "Board",
            (_, Some(Picture::Map(..))) => "Graph",
            _ => "Gauges",
        }
    }

    /// What to write on the frame, opposite the title.
    pub fn note(&self) -> Option<Phrase> {
        self.drawing.inferred.as_ref().map(Inferred::note).filter(|note| !note.is_empty())
    }

    pub fn format(&self) -> PaneShape {
        match &self.drawing.inferred {
            Some(inferred) => inferred.shape(),
            None if self.is_terrain()
                || matches!(self.drawing.picture, Some(Picture::Board(_))) =>
            {
                PaneShape::Dense
            }
            None if self.drawing.places().is_some() => PaneShape::Tall,
            None => PaneShape::Flat(1),
        }
    }

    /// Call this on every tick. It works for part of a frame on the nodes that are new.
    pub fn catch_up(&mut self, view_model: &SearchViewModel, cx: &mut Context<'_>) {
        if let Some(places) = self.drawing.places()
            && self.visits.catch_up(view_model, places)
        {
            cx.redraw();
            cx.wake_in(Duration::ZERO);
        }
    }

    /// Does at once all that [`Self::catch_up`] would.
    pub fn finish(&mut self, view_model: &SearchViewModel) {
        while self.drawing.places().is_some_and(|it| self.visits.catch_up(view_model, it)) {}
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
        if let Some(flood) = &self.flood {
            flood.borrow_mut().catch_up(&view_model.timeline);
            let placement =
                terrain::draw(canvas, area, (view_model, path), &flood.borrow(), self.camera);
            return self.placement.set(Some(placement));
        }
        let is_ascii = canvas.is_ascii();
        let shown = self.drawing.places().map(|places| {
            let mut shown = NodePicture::new(view_model, places, world, self, path, is_ascii);
            shown.shows_f &= shows_f;
            shown
        });
        let picture = self.drawing.picture.as_ref();
        match (&self.drawing.inferred, picture, shown) {
            (Some(inferred), _, shown) => {
                inferred.draw(canvas, area, view_model, world, picture.zip(shown))
            }
            (_, Some(Picture::Gauges(gauges)), _) => {
                gauges::draw(canvas, area, gauges, view_model, world, path)
            }
            (_, Some(Picture::Map(_, links)), Some(shown)) => {
                map::draw(canvas, area, &shown, links)
            }
            (.., Some(shown)) if tiles::suits(shown.places) => tiles::draw(canvas, area, &shown),
            (.., shown) => shown.iter().for_each(|shown| board::draw(canvas, area, shown)),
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
