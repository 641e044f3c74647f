//! Which part of a terrain or a graph is in view, and which squares a character stands for.

use ratatui::layout::{Position, Rect};

use super::viewport::Point;
use crate::model::Square;

#[derive(Clone, Copy, Default)]
pub struct Camera {
    /// Steps closer than the scale that shows all.
    pub zoom: u32,
    /// Without one, the view follows the search.
    pub centre: Option<Square>,
    /// Set while it is drawn on.
    pub cursor: Option<Square>,
}

/// So many characters show so many squares, across and down.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    pub characters: Point,
    pub squares: Point,
}

impl Scale {
    /// From the first that shows the whole of a terrain, to the largest. Squares stay square.
    pub fn all(size: Point, area: Rect) -> Vec<Self> {
        let room = (i32::from(area.width).max(1), i32::from(area.height).max(1));
        let shrink = ((size.0 - 1) / room.0).max((size.1 - 1) / (2 * room.1)) + 1;
        let halves = std::iter::successors(Some(shrink), |it| (*it > 1).then_some((it + 1) / 2));
        let dense = halves.map(|it| Self { characters: (1, 1), squares: (it, 2 * it) });
        let all = Vec::from_iter(
            dense.chain([(2, 1), (4, 2)].map(|it| Self { characters: it, squares: (1, 1) })),
        );
        let fits = |it: &Self| it.of(size).0 <= room.0 && it.of(size).1 <= room.1;
        all[all.iter().rposition(fits).unwrap_or(0)..].to_vec()
    }

    /// The characters that this many squares take.
    pub fn of(self, (columns, rows): Point) -> Point {
        let along =
            |count: i32, characters, squares: i32| (count + squares - 1) / squares * characters;
        (
            along(columns, self.characters.0, self.squares.0),
            along(rows, self.characters.1, self.squares.1),
        )
    }
}

/// Where the squares were last drawn.
#[derive(Clone, Copy)]
pub struct Placement {
    pub area: Rect,
    /// The top left of the first square, on the screen.
    pub origin: Point,
    pub scale: Scale,
    pub size: Point,
    /// The highest zoom that makes a difference.
    pub closest: u32,
}

impl Placement {
    /// The squares under a character, row by row. None if it is outside.
    pub fn squares(self, at: Position) -> Vec<Square> {
        let Scale { characters, squares } = self.scale;
        let along = |at: u16, origin: i32, characters: i32, squares: i32, size: i32| {
            let first = (i32::from(at) - origin).div_euclid(characters) * squares;
            first.max(0) as u32..(first + squares).clamp(0, size) as u32
        };
        let columns = along(at.x, self.origin.0, characters.0, squares.0, self.size.0);
        let rows = along(at.y, self.origin.1, characters.1, squares.1, self.size.1);
        let rows = rows.filter(|_| self.area.contains(at));
        rows.flat_map(|y| columns.clone().map(move |x| [x, y])).collect()
    }
}
