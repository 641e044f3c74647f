//! The picture of a task that declares none, drawn from its [`Structure`].

mod boxes;
mod cells;
mod panel;
mod towers;

use ratatui::layout::Rect;
use rustc_hash::FxHashMap;

use super::names::shortened;
use super::{NodePicture, PaneShape, board, map};
use crate::explain::structure::arrange;
use crate::explain::structure::{Arrangement, Item, Scene, Structure};
use crate::explain::{Phrase, SearchViewModel, Tone};
use crate::model::{Grid, Link, ObjectId, Picture, Places, World};
use crate::sort::StableSort;
use crate::tui::widgets::Canvas;
use cells::Cells;
use panel::Entry;

/// The letters that a name keeps at each degree of brevity.
const LETTERS: [usize; 3] = [usize::MAX, 3, 1];
/// The inside of a pane as wide as a small terminal, and the most rows of a strip across it.
const STRIP: (usize, usize) = (76, 2);
const NARROWEST_PANEL: u16 = 16;
const FEW_THINGS: usize = 3;

pub struct Inferred {
    structure: Structure,
    names: FxHashMap<Item, [String; 3]>,
    /// The length of the panel at the start, which settles its room once and for all.
    panel_length: usize,
}

/// Draws one state.
#[derive(Clone, Copy)]
struct Painter<'a> {
    scene: &'a Scene<'a>,
    names: &'a FxHashMap<Item, [String; 3]>,
    /// An index into [`LETTERS`].
    brevity: usize,
    /// Whether there is room to say where the goal wants a thing, and not only that it does.
    has_arrows: bool,
    is_ascii: bool,
}

impl Inferred {
    /// `None` if nothing in the task can change.
    pub fn of(view_model: &SearchViewModel, start: &World) -> Option<Self> {
        let space = &view_model.timeline.run().space;
        let structure = Structure::of(space.ground(), start, space.goals());
        let mut names = FxHashMap::default();
        let placing = &structure.placing;
        let mut items = [&placing.roots[..], &placing.things].concat();
        items.extend(
            cells::values(&structure).into_iter().filter(|it| !placing.things.contains(it)),
        );
        let full: Vec<_> = items
            .iter()
            .map(|&item| match (item, structure.name(item)) {
                (Item::Predicate(_), name) if placing.things.contains(&item) => subject(name),
                (_, name) => name,
            })
            .collect();
        let short = LETTERS.map(|letters| shortened(&full, letters));
        for (index, &item) in items.iter().enumerate() {
            names.insert(item, [0, 1, 2].map(|brevity| short[brevity][index].clone()));
        }
        let mut inferred = Self { structure, names, panel_length: 0 };
        let scene = Scene::new(&inferred.structure, start, &[]);
        let painter = inferred.painter(&scene, false);
        inferred.panel_length =
            panel::length(&painter.entries(&|_| false, Rect::new(0, 0, STRIP.0 as u16, 1)));
        (inferred.panel_length > 0 || !items.is_empty()).then_some(inferred)
    }

    fn painter<'a>(&'a self, scene: &'a Scene<'a>, is_ascii: bool) -> Painter<'a> {
        Painter { scene, names: &self.names, brevity: 0, has_arrows: true, is_ascii }
    }

    /// The board or the map, if the places make one.
    pub fn picture(&self) -> Option<Picture> {
        picture(&self.structure)
    }

    pub fn title(&self) -> &'static str {
        match self.structure.placing.arrangement {
            Arrangement::Panel if self.structure.lamps.is_empty() => "Gauges",
            Arrangement::Panel => "Facts",
            Arrangement::Towers => "Towers",
            Arrangement::Boxes | Arrangement::Map(_) => "Places",
            Arrangement::Grid(_) => "Board",
        }
    }

    /// The predicates that positions stand for, since "in" is only our reading of them.
    pub fn note(&self) -> Phrase {
        let predicates = self.structure.placing.predicates.iter();
        Phrase::join(
            predicates.map(|&it| Tone::Faint.of(self.structure.name(Item::Predicate(it)))),
            ", ",
        )
    }

    pub fn shape(&self) -> PaneShape {
        match (&self.structure.placing.arrangement, self.panel_rows(STRIP.0)) {
            (Arrangement::Panel, rows) if rows <= STRIP.1 => PaneShape::Flat(rows as u16),
            _ => PaneShape::Tall,
        }
    }

    /// Allows for the space that is lost at the ends of lines.
    fn panel_rows(&self, width: usize) -> usize {
        match self.panel_length {
            length if length < width => length.min(1),
            length => (length * 5 / 4).div_ceil(width.max(1)),
        }
    }

    /// `shown` is there when the places make a board or a map.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        mut area: Rect,
        view_model: &SearchViewModel,
        world: &World,
        shown: Option<(&Picture, NodePicture<'_>)>,
    ) {
        let scene = Scene::new(&self.structure, world, view_model.formatter.last_deltas());
        let painter = self.painter(&scene, canvas.is_ascii());
        if let Some((Picture::Map(places, links), shown)) = &shown
            && places.trail.is_some()
        {
            return map::draw(canvas, area, shown, links);
        }
        if area.height > 13 {
            area.height -= 1;
            let key = "▸ just changed   → ★ the goal wants   ✓ the goal has   ● true   ○ false";
            let key = if area.width > 72 {
                key
            } else {
                "▸ just changed   → ★ wanted   ✓ achieved"
            };
            canvas.text(Rect { y: area.bottom(), height: 1, ..area }, &Tone::Faint.of(key));
        }
        let (rest, entries) = match shown {
            _ if self.structure.placing.roots.is_empty() => {
                (area, painter.entries(&|_| false, area))
            }
            Some((Picture::Board(_), shown)) => painter.draw_board(canvas, area, shown),
            Some((Picture::Map(_, links), shown)) => {
                self.draw_map(painter, canvas, area, shown, links)
            }
            _ => {
                let (figure, rest) = self.beside_panel(area, !scene.strays.is_empty());
                match self.structure.placing.arrangement {
                    Arrangement::Towers => painter.draw_towers(canvas, figure),
                    _ => painter.draw_boxes(canvas, figure),
                }
                (rest, painter.entries(&|_| false, rest))
            }
        };
        painter.draw_panel(canvas, rest, entries);
    }

    /// Returns the room for the panel, and its entries. Too small a map gives way to boxes.
    fn draw_map(
        &self,
        painter: Painter<'_>,
        canvas: &mut Canvas<'_>,
        area: Rect,
        shown: NodePicture<'_>,
        links: &[Link],
    ) -> (Rect, Vec<Entry>) {
        let (scene, placing, grid) = (painter.scene, &self.structure.placing, &shown.places.grid);
        let elsewhere = painter.roots_outside(&cells::sorted(grid));
        let is_tight = !map::has_room_for_contents(area, grid);
        let (figure, rest) =
            self.beside_panel(area, is_tight || !scene.strays.is_empty() || !elsewhere.is_empty());
        let contents = |place, room| painter.contents(Item::Object(place), room);
        let listed: &[Item] = if map::has_room_for_contents(figure, grid) {
            map::draw(canvas, figure, &shown.with(Some(&contents), Vec::new()), links);
            &elsewhere[..]
        } else if placing.things.len() <= FEW_THINGS && map::has_room_for_names(figure, grid) {
            // The map shows only where things are, and the panel says which.
            let places = placing.things.iter().filter_map(|&it| scene.outermost(it).object());
            let highlights = painter.focus().into_iter().chain(places).collect();
            map::draw(canvas, figure, &shown.with(None, highlights), links);
            &placing.roots
        } else {
            painter.draw_boxes(canvas, figure);
            &[]
        };
        (rest, [painter.held_elsewhere(listed), painter.entries(&|_| false, rest)].concat())
    }

    /// The room for the places, and that for the panel.
    fn beside_panel(&self, area: Rect, is_needed: bool) -> (Rect, Rect) {
        let rows = self.panel_rows(area.width.into()).max(is_needed.into());
        cut_off_rows(area, rows.min(usize::from(area.height * 3 / 10).max(1)) as u16)
    }
}

/// The thing whose place a predicate gives: `robby` for `at-robby`, and `lift` for `lift-at`.
fn subject(predicate: &str) -> &str {
    let mut bare = ["at-", "at_"].iter().filter_map(|word| predicate.strip_prefix(word));
    let before = || ["-at", "_at"].iter().find_map(|word| predicate.strip_suffix(word));
    bare.next().or_else(before).filter(|name| !name.is_empty()).unwrap_or(predicate)
}

fn cut_off_rows(area: Rect, rows: u16) -> (Rect, Rect) {
    let upper = Rect { height: area.height.saturating_sub(rows), ..area };
    (upper, Rect { y: upper.bottom(), height: area.height - upper.height, ..area })
}

fn beside_board(area: Rect, grid: &Grid) -> (Rect, Rect) {
    let (columns, spare) = (grid.rows[0].len(), area.width.saturating_sub(NARROWEST_PANEL));
    let least = columns * if grid.walls.is_empty() { 2 } else { 4 } + 1;
    if least > spare.into() {
        return cut_off_rows(area, (area.height / 5).min(2));
    }
    let is_tall = usize::from(area.height) > grid.rows.len() * 4;
    let width = (columns * if is_tall { 8 } else { 4 } + 2).min(spare.into()) as u16;
    (Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area })
}

fn picture(structure: &Structure) -> Option<Picture> {
    let places = |mut grid: Grid| {
        let trail = structure.trail().map(|(ty, trail)| {
            grid.ty = ty;
            trail
        });
        Places { trail, ..Places::new(grid) }
    };
    match &structure.placing.arrangement {
        Arrangement::Grid(grid) => Some(Picture::Board(places(grid.clone()))),
        Arrangement::Map(links) => {
            let mut linked: Vec<ObjectId> = links.iter().flat_map(|it| [it.from, it.to]).collect();
            linked.stable_sort();
            linked.dedup();
            let rows = arrange::rows(&linked, links, linked.first().copied())?;
            Some(Picture::Map(places(Grid::new(Default::default(), rows)), links.clone()))
        }
        _ => None,
    }
}

impl Painter<'_> {
    fn spell(&self, phrase: Phrase) -> Phrase {
        if self.is_ascii { phrase.in_ascii() } else { phrase }
    }

    fn name(&self, item: Item) -> &str {
        self.names.get(&item).map_or(self.scene.structure.name(item), |it| &it[self.brevity])
    }

    /// The place where something has just moved, or else where the first thing is.
    fn focus(&self) -> Option<ObjectId> {
        let things = self.scene.moved.iter().min().or(self.scene.structure.placing.things.first());
        self.scene.outermost(*things?).object()
    }

    fn roots_outside(&self, sorted: &[ObjectId]) -> Vec<Item> {
        let is_outside =
            |it: &Item| it.object().is_none_or(|it| sorted.binary_search(&it).is_err());
        self.scene.structure.placing.roots.iter().copied().filter(is_outside).collect()
    }

    /// Returns the room for the panel, and its entries.
    fn draw_board(
        self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        shown: NodePicture<'_>,
    ) -> (Rect, Vec<Entry>) {
        let (sorted, shows_search) =
            (cells::sorted(&shown.places.grid), shown.places.trail.is_some());
        let (cells, (figure, rest)) =
            (Cells::new(self, &sorted), beside_board(area, &shown.places.grid));
        let face = |cell, (width, _)| vec![cells.face(cell, width, shows_search)];
        board::draw(canvas, figure, &shown.with(Some(&face), Vec::from_iter(self.focus())));
        let lamps = self.entries(&|fact| cells.mark(fact).is_some(), rest);
        (rest, [cells.legend(), self.held_elsewhere(&self.roots_outside(&sorted)), lamps].concat())
    }

    /// From full names to the shortest.
    fn ever_briefer(self) -> impl Iterator<Item = Self> {
        let forms = [(0, true), (0, false), (1, true), (1, false), (2, true), (2, false)];
        forms.into_iter().map(move |(brevity, has_arrows)| Self { brevity, has_arrows, ..self })
    }

    /// A thing's name, marked if it has just moved.
    fn tag(&self, thing: Item) -> Phrase {
        let is_holder = self.scene.structure.placing.holders.contains(&thing);
        self.spell(match self.scene.moved.contains(&thing) {
            true => Tone::Notice.of(format!("▸{}", self.name(thing))),
            false => if is_holder { Tone::Strong } else { Tone::Plain }.of(self.name(thing)),
        })
    }

    /// Where the goal wants a thing, or that it is there.
    fn wish(&self, thing: Item) -> Phrase {
        self.spell(match self.scene.destinations.get(&thing) {
            None => Phrase::default(),
            Some((_, true)) => Tone::Good.of("✓"),
            Some(_) if !self.has_arrows => Tone::H.of("★"),
            Some((wanted, false)) => Tone::H.of(format!("→{}", self.name(wanted.holder))),
        })
    }
}
