//! Where a maze's cells lie at one scale, and the walls between them.

use super::viewport::Point;
use super::{NodePicture, Viewport};
use crate::explain::Tone;
use crate::model::ObjectId;

/// Line glyphs, indexed by a bit mask of their arms: north, east, south, west.
const WALLS: [&str; 16] =
    [" ", "╵", "╶", "╰", "╷", "│", "╭", "├", "╴", "╯", "─", "┴", "╮", "┤", "┬", "┼"];

pub struct Board<'a> {
    pub shown: &'a NodePicture<'a>,
    pub pitch: Point,
}

impl Board<'_> {
    pub fn is_lined(&self) -> bool {
        self.pitch.1 > 1
    }

    fn cells(&self) -> Point {
        let rows = &self.shown.places.grid.rows;
        (rows[0].len() as i32, rows.len() as i32)
    }

    pub fn size(&self) -> Point {
        let (cells, edge) = (self.cells(), i32::from(self.is_lined()));
        (cells.0 * self.pitch.0 + edge, cells.1 * self.pitch.1 + edge)
    }

    pub fn cell(&self, (col, row): Point) -> Option<ObjectId> {
        self.shown.places.grid.at(row.try_into().ok()?, col.try_into().ok()?)
    }

    fn is_block(&self, at @ (col, row): Point) -> bool {
        let (columns, rows) = self.cells();
        self.cell(at).is_none() && (0..columns).contains(&col) && (0..rows).contains(&row)
    }

    pub fn corner(&self, (col, row): Point) -> Point {
        (col * self.pitch.0, row * self.pitch.1)
    }

    pub fn middle(&self, at: Point) -> Point {
        let ((x, y), half) = (self.corner(at), self.pitch.1 / 2);
        (x + (2 * half).max((self.pitch.0 - 1) / 2), y + half)
    }

    pub fn has_wall_between(&self, one: Point, other: Point) -> bool {
        match (self.cell(one), self.cell(other)) {
            (Some(one), Some(other)) => self.shown.has_wall(one, other),
            (one, other) => one.is_some() != other.is_some(),
        }
    }

    /// The lines above and to the left of a cell, or a solid block.
    pub fn walls(&self, viewport: &mut Viewport<'_, '_>, at @ (col, row): Point) {
        let ((x, y), (width, height)) = (self.corner(at), self.pitch);
        if !self.is_lined() {
            let block = "█".repeat(if self.is_block(at) { width as usize } else { 0 });
            return viewport.put((x, y), Tone::Accent, &block);
        }
        let around = [(col - 1, row - 1), (col, row - 1), at, (col - 1, row)];
        let arms =
            [0, 1, 2, 3].map(|arm| self.has_wall_between(around[arm], around[(arm + 1) % 4]));
        let mask: usize = (0..4).map(|arm| usize::from(arms[arm]) << arm).sum();
        viewport.put((x, y), Tone::Accent, WALLS[mask]);
        (1..width).filter(|_| arms[1]).for_each(|dx| viewport.put((x + dx, y), Tone::Accent, "─"));
        (1..height).filter(|_| arms[2]).for_each(|dy| viewport.put((x, y + dy), Tone::Accent, "│"));
        // Adjacent blocks are drawn with no gap between them.
        let [to_corner, to_above, _, to_left] = around.map(|other| self.is_block(other));
        for dy in (i32::from(!to_above)..height).filter(|_| self.is_block(at)) {
            let gap = i32::from(!(to_left && (dy > 0 || to_corner)));
            viewport.put((x + gap, y + dy), Tone::Faint, &"░".repeat((width - gap) as usize));
        }
    }

    /// Where cells have names such as `b3`, letters go in the top wall and numbers in the left one.
    pub fn coordinates(&self, viewport: &mut Viewport<'_, '_>, at @ (col, row): Point) {
        let Some(cell) = self.cell(at).filter(|_| self.is_lined() && self.shown.contents.is_none())
        else {
            return;
        };
        let number = (row + 1).to_string();
        let letters = self.shown.name(cell).strip_suffix(&number);
        let is_column = |letters: &&str| {
            letters.as_bytes().last() == Some(&(b'a' + (col % 26) as u8)) && letters.len() <= 2
        };
        let Some(letters) = letters.filter(is_column) else { return };
        let (x, y) = self.middle(at);
        if row == 0 {
            viewport.put((x, 0), Tone::Faint, letters);
        }
        if col == 0 {
            viewport.put((0, y), Tone::Faint, &number);
        }
    }
}
