//! Lines between any two cells: box characters where they are level, and braille dots elsewhere.

use rustc_hash::FxHashMap;

use super::Viewport;
use super::viewport::Point;
use crate::explain::Tone;

/// The bit of each dot of a braille cell, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

pub struct RasterLine {
    /// In dots, two across and four down to a cell.
    dots: Vec<Point>,
    /// The vector from the first cell to the last.
    way: Point,
    is_level: bool,
}

impl RasterLine {
    /// `bow` is how far its middle is pulled aside, in cells, to get round something.
    pub fn new(from: Point, to: Point, bow: Point) -> Self {
        let way = (to.0 - from.0, to.1 - from.1);
        let reach = |way: i32, bow: i32| way.abs() + 4 * bow.abs();
        let count = (reach(way.0, bow.0) * 2).max(reach(way.1, bow.1) * 4).max(1);
        let dot = |step: i32| {
            let t = f64::from(step) / f64::from(count);
            let along = |from: i32, way: i32, bow: i32| {
                f64::from(from) + 0.5 + t * f64::from(way) + 4.0 * t * (1.0 - t) * f64::from(bow)
            };
            (
                (along(from.0, way.0, bow.0) * 2.0).floor() as i32,
                (along(from.1, way.1, bow.1) * 4.0).floor() as i32,
            )
        };
        Self {
            dots: (0..=count).map(dot).collect(),
            way,
            is_level: bow == (0, 0) && way.0 * way.1 == 0,
        }
    }

    /// The cells that it passes through, in order.
    pub fn cells(&self) -> Vec<Point> {
        let mut cells: Vec<_> = self.dots.iter().map(|&dot| cell_of(dot)).collect();
        cells.dedup();
        cells
    }

    /// The arrowhead at its end, or at its start if `sense` is -1.
    pub fn arrow(&self, sense: i32, is_ascii: bool) -> &'static str {
        let (dx, dy) = ((self.way.0 * sense).signum(), (self.way.1 * sense).signum());
        let heads = match is_ascii {
            true => [["<", "^", ">"], ["<", "", ">"], ["<", "v", ">"]],
            false => [["◤", "▲", "◥"], ["◀", "", "▶"], ["◣", "▼", "◢"]],
        };
        heads[(dy + 1) as usize][(dx + 1) as usize]
    }
}

fn cell_of((x, y): Point) -> Point {
    (x.div_euclid(2), y.div_euclid(4))
}

/// Draws lines that may share cells. Heavy ones are the path.
pub fn draw<'a>(
    viewport: &mut Viewport<'_, '_>,
    lines: impl Iterator<Item = &'a RasterLine>,
    is_heavy: bool,
) {
    let tone = if is_heavy { Tone::Notice } else { Tone::Faint };
    for (cell, glyph) in glyphs(lines, is_heavy, viewport.is_ascii()) {
        viewport.put(cell, tone, &glyph);
    }
}

/// What to write in each cell. A later entry covers an earlier one.
pub fn glyphs<'a>(
    lines: impl Iterator<Item = &'a RasterLine>,
    is_heavy: bool,
    is_ascii: bool,
) -> Vec<(Point, String)> {
    let (mut plain, mut braille) = (Vec::new(), FxHashMap::<Point, u32>::default());
    for line in lines {
        let glyph = match (line.is_level, line.way.1 == 0, is_heavy, is_ascii) {
            (_, _, true, true) => "*",
            (false, _, _, true) => ".",
            (true, true, ..) => ["─", "━"][usize::from(is_heavy)],
            (true, false, ..) => ["│", "┃"][usize::from(is_heavy)],
            (false, ..) => {
                let is_steep = line.way.1.abs() * 2 > line.way.0.abs();
                let twin = |&(x, y): &Point| if is_steep { (x - 1, y) } else { (x, y - 1) };
                let twins = line.dots.iter().filter(|_| is_heavy).map(twin);
                for (x, y) in line.dots.iter().copied().chain(twins) {
                    *braille.entry(cell_of((x, y))).or_default() |=
                        DOTS[(y & 3) as usize][(x & 1) as usize];
                }
                continue;
            }
        };
        plain.extend(line.cells().into_iter().map(|cell| (cell, glyph.to_owned())));
    }
    let dotted =
        |(cell, dots): (Point, u32)| (cell, String::from_iter(char::from_u32(0x2800 + dots)));
    plain.into_iter().chain(braille.into_iter().map(dotted)).collect()
}
