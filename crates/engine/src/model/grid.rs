//! Cells in rows.

use rustc_hash::FxHashSet;

use super::{ObjectId, TypeId};

/// The members of a type, laid out in rows.
#[derive(Clone, Debug)]
pub struct Grid {
    pub ty: TypeId,
    /// All as long as each other. `None` is a solid block.
    pub rows: Vec<Vec<Option<ObjectId>>>,
    /// The pairs of neighbours that a thin wall parts, each in both orders.
    pub walls: FxHashSet<[ObjectId; 2]>,
}

impl Grid {
    pub fn new(ty: TypeId, rows: Vec<Vec<Option<ObjectId>>>) -> Self {
        Self { ty, rows, walls: FxHashSet::default() }
    }

    /// Every cell with its row and column, from 0.
    pub fn cells(&self) -> impl Iterator<Item = (ObjectId, usize, usize)> {
        self.rows.iter().enumerate().flat_map(|(row, cells)| {
            cells.iter().enumerate().filter_map(move |(col, cell)| Some(((*cell)?, row, col)))
        })
    }

    pub fn at(&self, row: usize, col: usize) -> Option<ObjectId> {
        *self.rows.get(row)?.get(col)?
    }

    /// Every two cells that touch, in both orders, whether or not a wall parts them.
    pub fn neighbours(&self) -> impl Iterator<Item = [ObjectId; 2]> {
        self.cells().flat_map(|(cell, row, col)| {
            let later = [self.at(row, col + 1), self.at(row + 1, col)];
            later.into_iter().flatten().flat_map(move |other| [[cell, other], [other, cell]])
        })
    }
}
