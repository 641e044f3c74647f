//! A terrain, with the search's flood and its path. A large one has several cells to a character.

use ratatui::layout::Rect;
use ratatui::style::Style;
use rustc_hash::FxHashSet;

use super::camera::{Camera, Placement, Scale};
use super::flood::Flood;
use super::viewport::Point;
use super::{Viewport, beside_legend};
use crate::explain::{Phrase, SearchViewModel, Tone};
use crate::model::{Square, Terrain};
use crate::search::{NodeId, Strategy};
use crate::tui::theme::Chrome;
use crate::tui::widgets::Canvas;

/// What a cell shows. Of several in one character, the later here wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Floor,
    Rough,
    Closed { is_from_goal: bool },
    Wall,
    Learned,
    Open,
    Path,
    End(char),
}

impl Kind {
    fn tone(self) -> Tone {
        match self {
            Self::Floor | Self::Closed { .. } | Self::Wall => Tone::Faint,
            Self::Rough => Tone::G,
            Self::Learned => Tone::H,
            Self::Open => Tone::Good,
            Self::Path => Tone::Notice,
            Self::End(_) => Tone::Strong,
        }
    }

    /// Each can be told without colour.
    fn glyph(self, is_ascii: bool) -> char {
        let (plain, drawn) = match self {
            Self::Floor => (' ', ' '),
            Self::Rough => ('~', '~'),
            Self::Closed { is_from_goal: false } => ('.', '·'),
            Self::Closed { is_from_goal: true } => (':', ':'),
            Self::Wall => ('#', '█'),
            Self::Learned => ('^', '▒'),
            Self::Open => ('o', '○'),
            Self::Path => ('*', '●'),
            Self::End(letter) => (letter, letter),
        };
        if is_ascii { plain } else { drawn }
    }

    fn background(self) -> Style {
        match self {
            Self::Floor | Self::Rough => Style::new(),
            Self::Closed { is_from_goal } => Chrome::Flood { is_from_goal }.into(),
            Self::End(_) => Chrome::Highlight.into(),
            other => Chrome::Fill(other.tone()).into(),
        }
    }
}

struct Scene<'a> {
    view_model: &'a SearchViewModel,
    flood: &'a Flood,
    terrain: &'a Terrain,
    path: FxHashSet<Square>,
    ends: [Option<Square>; 2],
    is_ascii: bool,
    /// The share of walls from which a block of cells shows as one. Thin walls exceed the average.
    wall_share: f64,
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    (view_model, path): (&SearchViewModel, &[NodeId]),
    flood: &Flood,
    camera: Camera,
) -> Placement {
    let (terrain, timeline) = (&*flood.position.terrain, &view_model.timeline);
    let size = (terrain.size[0] as i32, terrain.size[1] as i32);
    let scales = Scale::all(size, area);
    let scale = scales[(camera.zoom as usize).min(scales.len() - 1)];
    let walls = terrain.squares().filter(|&it| terrain.floor(it).is_none()).count();
    let scene = Scene {
        view_model,
        flood,
        terrain,
        path: path.iter().map(|&node| flood.square(timeline, node)).collect(),
        ends: [terrain.position, terrain.goal]
            .map(|it| terrain.locate(it, &view_model.task().initial)),
        is_ascii: canvas.is_ascii(),
        wall_share: (1.05 * walls as f64 / f64::from(size.0 * size.1)).min(0.5),
    };
    let area = beside_legend(canvas, area, scale.of(size), &scene.legend());
    let spot = |[x, y]: Square| {
        (
            x as i32 / scale.squares.0 * scale.characters.0,
            y as i32 / scale.squares.1 * scale.characters.1,
        )
    };
    let focus = camera.centre.or(path.last().map(|&node| flood.square(timeline, node)));
    let mut viewport = Viewport::new(canvas, area, scale.of(size), spot(focus.unwrap_or_default()));
    let (columns, rows) = viewport.visible(scale.characters);
    for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
        let first = (column * scale.squares.0, row * scale.squares.1);
        let at = (column * scale.characters.0, row * scale.characters.1);
        match scale.squares {
            _ if first.0 >= size.0 || first.1 >= size.1 => {}
            (1, 1) => {
                scene.cell(&mut viewport, at, [first.0 as u32, first.1 as u32], scale.characters)
            }
            (side, _) => scene.halves(&mut viewport, at, first, side),
        }
    }
    if let Some((x, y)) = camera.cursor.map(spot) {
        (y..y + scale.characters.1)
            .for_each(|y| viewport.shade((x, y), scale.characters.0, Chrome::Highlight));
    }
    let origin = viewport.origin();
    viewport.mark_edges();
    Placement { area, origin, scale, size, closest: scales.len() as u32 - 1 }
}

impl Scene<'_> {
    fn kind(&self, at: Square) -> Kind {
        let (Some(floor), spot) = (self.terrain.floor(at), self.flood.at(at)) else {
            return Kind::Wall;
        };
        match self.ends.iter().position(|&end| end == Some(at)) {
            Some(end) => Kind::End(['S', 'G'][end]),
            None if (spot.is_closed
                || spot.is_open
                || self.view_model.timeline.goal().is_some())
                && self.path.contains(&at) =>
            {
                Kind::Path
            }
            None if spot.is_open => Kind::Open,
            None if spot.learned.is_some() => Kind::Learned,
            None if spot.is_closed => Kind::Closed { is_from_goal: spot.is_from_goal },
            None if f64::from(floor.cost) > self.terrain.cost_range.0 || floor.is_water => {
                Kind::Rough
            }
            None => Kind::Floor,
        }
    }

    /// One cell in two characters or more: its state, its terrain and, with room, a number.
    fn cell(
        &self,
        viewport: &mut Viewport<'_, '_>,
        (x, y): Point,
        at: Square,
        (width, height): Point,
    ) {
        let (kind, spot, room) = (self.kind(at), self.flood.at(at), width as usize);
        let glyph = kind.glyph(self.is_ascii).to_string();
        let mark = self.terrain.floor(at).map(|it| it.mark).filter(|it| !".SG ".contains(*it));
        let mark = Tone::G
            .of(mark.map_or(' ', |it| if it.is_ascii_graphic() { it } else { '~' }).to_string());
        let fit = |value: f64| {
            let mut texts = [1, 0]
                .into_iter()
                .map(|places| format!("{value:.places$}").trim_end_matches(".0").to_owned());
            texts.find(|it| it.len() <= room && value.is_finite())
        };
        let learned = spot.learned.and_then(|h| fit(h.into()));
        let first = match (kind, &learned) {
            (Kind::Wall, _) => kind.tone().of(glyph.repeat(room)),
            (Kind::Learned | Kind::Path | Kind::Open, Some(h)) if height == 1 => {
                kind.tone().of(format!("{h:>room$}"))
            }
            (Kind::Rough, _) => Tone::G.of(mark.to_string().repeat(room)),
            (Kind::Floor, _) if height == 1 => Phrase::default(),
            _ => Phrase::from(" ".repeat(room / 2 - 1)) + kind.tone().of(glyph) + mark,
        };
        let second = match kind {
            Kind::Wall | Kind::Rough => first.clone(),
            _ if let Some(h) = learned => Tone::H.of(h),
            _ if self.shows_f() && (spot.is_open || spot.is_closed) => {
                let f = fit(self.view_model.timeline.f(spot.node)).filter(|it| it.len() < room);
                Tone::Faint.of(f
                    .or_else(|| fit(self.view_model.timeline.f(spot.node).round()))
                    .unwrap_or_default())
            }
            _ => Phrase::default(),
        };
        let behind = match kind {
            Kind::End(_) => kind.background(),
            _ if spot.is_closed => Kind::Closed { is_from_goal: spot.is_from_goal }.background(),
            _ => Style::new(),
        };
        for (line, y) in [first, second].iter().zip(y..y + height) {
            viewport.write((x, y), line);
            viewport.shade((x, y), width, behind);
        }
    }

    fn shows_f(&self) -> bool {
        self.view_model.has_f() && self.view_model.rules().strategy != Strategy::Lrta
    }

    /// Two blocks of cells in one character, one above the other.
    fn halves(&self, viewport: &mut Viewport<'_, '_>, at: Point, (x, y): Point, side: i32) {
        let [top, bottom] = [y, y + side].map(|y| self.block([x as u32, y as u32], side as u32));
        let (front, back) = (top.max(bottom), top.min(bottom));
        let is_solid = front >= Kind::Wall && !matches!(front, Kind::End(_)) && !self.is_ascii;
        let glyph = match top.cmp(&bottom) {
            _ if !is_solid => front.glyph(self.is_ascii),
            std::cmp::Ordering::Equal => '█',
            std::cmp::Ordering::Greater => '▀',
            std::cmp::Ordering::Less => '▄',
        };
        viewport.put(at, front.tone(), glyph.encode_utf8(&mut [0; 4]));
        let behind = match front {
            Kind::End(_) | Kind::Closed { .. } => front,
            _ if is_solid && back != front || back < Kind::Wall => back,
            _ => Kind::Floor,
        };
        viewport.shade(at, 1, behind.background());
    }

    fn block(&self, [x, y]: Square, side: u32) -> Kind {
        let [right, bottom] =
            [(x + side).min(self.terrain.size[0]), (y + side).min(self.terrain.size[1])];
        let (mut top, mut walls, mut count) = (Kind::Floor, 0.0, 0.0);
        for kind in (y..bottom).flat_map(|y| (x..right).map(move |x| self.kind([x, y]))) {
            count += 1.0;
            if kind == Kind::Wall { walls += 1.0 } else { top = top.max(kind) }
        }
        if walls > 0.0 && walls >= count * self.wall_share { top.max(Kind::Wall) } else { top }
    }

    fn legend(&self) -> Vec<Phrase> {
        let learns = self.view_model.rules().strategy == Strategy::Lrta;
        let closed = Kind::Closed { is_from_goal: false };
        let kinds = [(Kind::Open, "open"), (closed, "closed"), (Kind::Path, "path")];
        let entry = |(kind, word): (Kind, &str)| {
            kind.tone().of(kind.glyph(self.is_ascii).to_string()) + " " + Tone::Faint.of(word)
        };
        let learned = learns.then(|| Tone::H.of("7") + Tone::Faint.of(" learned h"));
        let far = (self.view_model.rules().strategy == Strategy::Bidirectional)
            .then_some((Kind::Closed { is_from_goal: true }, "from G"));
        kinds.into_iter().chain(far).map(entry).chain(learned).collect()
    }
}
