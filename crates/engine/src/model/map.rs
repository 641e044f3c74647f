//! The grid that a simulated agent lives on, and the kinds of thing in it.

use super::{ObjectId, SymbolId, TypeId, id_type};

id_type!(
    /// For each cell, row by row.
    Cell
);

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub width: usize,
    pub walls: Vec<bool>,
    pub start: Cell,
    pub kinds: Vec<Kind>,
    /// Where things start, each with its place in `kinds`.
    pub things: Vec<(Cell, usize)>,
    /// The type whose members are the kinds.
    pub ty: TypeId,
    /// `perceives(thing)` and `distance(thing)`.
    pub perceives: SymbolId,
    pub distance: SymbolId,
}

#[derive(Clone, Debug, Default)]
pub struct Kind {
    pub object: ObjectId,
    pub mark: char,
    /// Its chance of taking a step in each tick.
    pub speed: f64,
    /// It walks towards an agent that is no more steps away than this.
    pub chases: u32,
    /// How far its sound and its smell carry, as shares of a sensor's range.
    pub noise: f64,
    pub odour: f64,
    /// The seconds after which one that was removed is back where it started.
    pub returns: Option<f64>,
}

impl Map {
    pub fn height(&self) -> usize {
        self.walls.len() / self.width.max(1)
    }

    /// The distance of a thing that is nowhere, or not perceived.
    pub fn far(&self) -> f64 {
        (self.width + self.height()) as f64
    }

    pub fn position(&self, cell: Cell) -> (i32, i32) {
        ((cell.index() % self.width) as i32, (cell.index() / self.width) as i32)
    }

    /// `None` for a wall, and beyond the edge.
    pub fn floor(&self, x: i32, y: i32) -> Option<Cell> {
        let is_inside = x >= 0 && y >= 0 && (x as usize) < self.width;
        let index = is_inside.then(|| y as usize * self.width + x as usize)?;
        (!self.walls.get(index)?).then_some(Cell::new(index))
    }

    /// The place in `kinds` of the kind that a formula came to.
    pub fn kind_of(&self, value: f64) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.object.value() == value)
    }
}
