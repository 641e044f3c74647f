//! A maze: what stands in it, the cells explored and the path.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use rustc_hash::FxHashMap;

use super::lattice::Board;
use super::viewport::Point;
use super::{NodePicture, Viewport, beside_legend};
use crate::explain::Tone;
use crate::source::text::number;
use crate::tui::theme::Chrome;
use crate::tui::widgets::Canvas;

/// Line glyphs, indexed by a bit mask of their arms: north, east, south, west.
const PATH: [&str; 16] =
    [" ", "╹", "╺", "┗", "╻", "┃", "┏", "┣", "╸", "┛", "━", "┻", "┓", "┫", "┳", "╋"];
const COMPASS: [Point; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// The distance between cells at each scale. Those of one row leave no room for thin walls.
const PITCHES: [Point; 5] = [(8, 4), (4, 2), (4, 1), (3, 1), (2, 1)];

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, shown: &NodePicture<'_>) {
    let places = shown.places;
    let has_thin_walls = !places.grid.walls.is_empty() || places.barrier.is_some();
    // Only names need a cell that is wider than it is tall.
    let suits = |&(x, y): &Point| y > 1 || !has_thin_walls && (x == 2 || shown.contents.is_some());
    let boards = PITCHES.into_iter().filter(suits).map(|pitch| Board { shown, pitch });
    let fits = |(width, height): Point| width <= area.width.into() && height <= area.height.into();
    let Some(board) =
        boards.reduce(|larger, smaller| if fits(larger.size()) { larger } else { smaller })
    else {
        return;
    };

    let [path, open, closed] =
        if canvas.is_ascii() { ["*", "o", "."] } else { ["━", "○", "·"] };
    let marks =
        [(Tone::Notice, path, "path"), (Tone::Good, open, "open"), (Tone::Faint, closed, "closed")];
    let area = beside_legend(canvas, area, board.size(), &shown.legend(&marks));
    let mut steps: FxHashMap<_, _> = shown.path.iter().map(|&cell| (cell, None)).collect();
    for (cell, row, col) in places.grid.cells() {
        steps.entry(cell).and_modify(|at| *at = Some((col as i32, row as i32)));
    }
    let path: Vec<_> = shown.path.iter().filter_map(|cell| steps[cell]).collect();
    let focus = places.grid.cells().find(|cell| Some(&cell.0) == shown.highlights.first());
    let focus = path.last().copied().or(focus.map(|(_, row, col)| (col as i32, row as i32)));
    let focus = board.middle(focus.unwrap_or_default());

    let mut viewport = Viewport::new(canvas, area, board.size(), focus);
    let (columns, rows) = viewport.visible(board.pitch);
    let in_view = || rows.clone().flat_map(|row| columns.clone().map(move |col| (col, row)));
    for at in in_view() {
        board.walls(&mut viewport, at);
        board.floor(&mut viewport, at, [open, closed]);
    }
    in_view().for_each(|at| board.coordinates(&mut viewport, at));
    board.path(&mut viewport, &path);
    in_view().for_each(|at| board.piece(&mut viewport, at));
    viewport.mark_edges();
}

impl Board<'_> {
    fn is_explored(&self, at: Point) -> bool {
        self.cell(at).and_then(|cell| self.shown.visit(cell)).is_some_and(|visit| visit.is_explored)
    }

    /// Explored cells are shaded, and so are the gaps between them, to make one region.
    fn floor(
        &self,
        viewport: &mut Viewport<'_, '_>,
        at @ (col, row): Point,
        [open, closed]: [&str; 2],
    ) {
        let Some(visit) = self.cell(at).and_then(|cell| self.shown.visit(cell)) else { return };
        let (x, y) = self.corner(at);
        let (tone, mark) = if visit.is_open { (Tone::Good, open) } else { (Tone::Faint, closed) };
        viewport.put(self.middle(at), tone, mark);
        if let Some(f) = visit.f.map(number).filter(|f| self.pitch == PITCHES[0] && f.len() <= 3) {
            viewport.put((x + 1, y + 1), tone, &f);
        }
        let joins = |one, other| {
            !self.is_lined() || self.is_explored(other) && !self.has_wall_between(one, other)
        };
        let (left, above, across) = ((col - 1, row), (col, row - 1), (col - 1, row - 1));
        let (to_left, to_above) = (joins(at, left), joins(at, above));
        let to_corner = to_left && to_above && joins(left, across) && joins(above, across);
        for dy in (i32::from(!to_above)..self.pitch.1).filter(|_| visit.is_explored) {
            let gap = i32::from(!if dy == 0 { to_corner } else { to_left });
            viewport.shade((x + gap, y + dy), self.pitch.0 - gap, Chrome::Selection);
        }
    }

    /// A step that is not to a neighbour is a jump, and leaves no line.
    fn path(&self, viewport: &mut Viewport<'_, '_>, cells: &[Point]) {
        let mut arms: FxHashMap<Point, usize> = FxHashMap::default();
        for (&from, &to) in cells.iter().zip(cells.iter().skip(1)) {
            let Some(way) = COMPASS.iter().position(|&d| d == (to.0 - from.0, to.1 - from.1))
            else {
                continue;
            };
            let (mut at, (dx, dy)) = (self.middle(from), COMPASS[way]);
            while at != self.middle(to) {
                *arms.entry(at).or_default() |= 1 << way;
                at = (at.0 + dx, at.1 + dy);
                *arms.entry(at).or_default() |= 1 << ((way + 2) % 4);
            }
        }
        for (at, mask) in arms {
            viewport.put(at, Tone::Notice, if viewport.is_ascii() { "*" } else { PATH[mask] });
        }
    }

    fn piece(&self, viewport: &mut Viewport<'_, '_>, at: Point) {
        let Some(cell) = self.cell(at) else { return };
        if let Some(contents) = self.shown.contents {
            let room = self.pitch.0 - i32::from(self.pitch.0 > 3);
            for face in contents(cell, (room as usize, 1)) {
                let (x, y) = self.middle(at);
                let left = x - (face.width() as i32 - i32::from(room != 3)).max(0) / 2;
                viewport.write((left, y), &face);
                if self.shown.highlights.contains(&cell) {
                    viewport.shade((left, y), face.width() as i32, Chrome::Highlight);
                }
            }
            return;
        }
        let Some(piece) = self.shown.pieces(cell).next() else { return };
        let ((x, y), width) = (self.middle(at), piece.face.width() as i32);
        // A letter is too thin to stand out, so it gets a badge of its colour.
        if self.is_lined()
            && width == 1
            && piece.face.to_string().starts_with(char::is_alphanumeric)
        {
            viewport.centre((x, y), &piece.tone.of(format!(" {} ", piece.face)));
            viewport.shade((x - 1, y), 3, Modifier::BOLD | Modifier::REVERSED);
        } else {
            viewport.write((x - (width - 1) / 2, y), &piece.face);
            // Terrain would otherwise hide the frontier.
            let is_frontier = self.shown.visit(cell).is_some_and(|it| it.is_open && it.f.is_some());
            if is_frontier && self.is_lined() && width == 1 {
                viewport.put((x + 1, y), Tone::Good, if viewport.is_ascii() { "o" } else { "○" });
            }
        }
    }
}
