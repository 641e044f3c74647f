//! A grid to walk on: its cells, what entering each costs, and which moves they allow.

use std::fmt;
use std::sync::Arc;

use super::{Expr, ExprKind, SymbolId, Task, Values, exact};
use crate::source::Span;

/// A column and a row, from 0 at the top left.
pub type Square = [u32; 2];

/// √2, rounded up to where sums with it are exact. So equal lengths are exact ties.
pub const DIAGONAL: f64 = 379_625_063.0 / exact::BINARY_SCALE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction(pub u8);

impl Direction {
    const ALL: [(&str, [i32; 2]); 8] = [
        ("North", [0, -1]),
        ("East", [1, 0]),
        ("South", [0, 1]),
        ("West", [-1, 0]),
        ("NorthEast", [1, -1]),
        ("SouthEast", [1, 1]),
        ("SouthWest", [-1, 1]),
        ("NorthWest", [-1, -1]),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[usize::from(self.0)].0
    }

    #[inline]
    pub fn offset(self) -> [i32; 2] {
        Self::ALL[usize::from(self.0 & 7)].1
    }

    #[inline]
    pub fn length(self) -> f64 {
        if self.0 < 4 { 1.0 } else { DIAGONAL }
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// Off the top or the left, this wraps to a square that is on no grid.
    #[inline]
    pub fn from(self, [x, y]: Square) -> Square {
        let [dx, dy] = self.offset();
        [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)]
    }
}

/// What a character of the drawing stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    pub mark: char,
    /// Of entering it by a straight move. A wall has 0.
    pub cost: u32,
    /// It can be entered only from water.
    pub is_water: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    pub has_diagonals: bool,
    /// A diagonal needs only one of the two cells beside it free.
    pub cuts_corners: bool,
}

pub struct Terrain {
    pub size: [u32; 2],
    pub moves: Moves,
    pub surfaces: Vec<Surface>,
    /// Row by row, each cell's place among the surfaces.
    cells: Vec<u8>,
    /// For each cell, a bit for each direction in which it can be left.
    exits: Vec<u8>,
    /// The least and the most that entering some cell costs.
    pub cost_range: (f64, f64),
    /// The variables `x` and `y`, and the constants `goal_x` and `goal_y`.
    pub position: [SymbolId; 2],
    pub goal: [SymbolId; 2],
    pub span: Span,
}

impl Terrain {
    pub const MOST_CELLS: usize = 2048 * 2048;
    pub const MOST_COST: u32 = 1000;

    pub fn new(
        width: u32,
        (cells, surfaces): (Vec<u8>, Vec<Surface>),
        moves: Moves,
        [position, goal]: [[SymbolId; 2]; 2],
        span: &Span,
    ) -> Self {
        let mut is_used = [false; 256];
        cells.iter().for_each(|&cell| is_used[usize::from(cell)] = true);
        let used = surfaces.iter().zip(is_used).filter(|(it, is_used)| *is_used && it.cost > 0);
        let costs = used.map(|(it, _)| f64::from(it.cost));
        let cost_range = (costs.clone().reduce(f64::min).unwrap_or(1.0), costs.fold(1.0, f64::max));
        let (size, span) = ([width, cells.len() as u32 / width], span.clone());
        let mut terrain = Self {
            size,
            moves,
            surfaces,
            cells,
            exits: Vec::new(),
            cost_range,
            position,
            goal,
            span,
        };
        terrain.exits = terrain.squares().map(|at| terrain.find_exits(at)).collect();
        terrain
    }

    fn find_exits(&self, at: Square) -> u8 {
        let Some(here) = self.floor(at) else { return 0 };
        let admits = |way: u8| {
            let there = self.floor(Direction(way).from(at));
            u8::from(there.is_some_and(|there| !there.is_water || here.is_water)) << way
        };
        let straight = admits(0) | admits(1) | admits(2) | admits(3);
        if !self.moves.has_diagonals {
            return straight;
        }
        // The diagonal `4 + n` passes between the straight moves `n` and `n + 1`.
        let turned = (straight >> 1 | straight << 3) & 15;
        let clear = if self.moves.cuts_corners { straight | turned } else { straight & turned };
        straight | (admits(4) | admits(5) | admits(6) | admits(7)) & clear << 4
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    pub fn directions(&self) -> impl Iterator<Item = Direction> + use<> {
        (0..if self.moves.has_diagonals { 8 } else { 4 }).map(Direction)
    }

    /// Its place in a list of the cells, row by row.
    #[inline]
    pub fn index(&self, [x, y]: Square) -> Option<usize> {
        (x < self.size[0] && y < self.size[1]).then(|| (y * self.size[0] + x) as usize)
    }

    #[inline]
    pub fn surface(&self, at: Square) -> Option<Surface> {
        Some(self.surfaces[usize::from(self.cells[self.index(at)?])])
    }

    /// `None` for a wall, and beyond the edge.
    #[inline]
    pub fn floor(&self, at: Square) -> Option<Surface> {
        self.surface(at).filter(|it| it.cost > 0)
    }

    #[inline]
    pub fn exits(&self, at: Square) -> u8 {
        self.index(at).map_or(0, |index| self.exits[index])
    }

    #[inline]
    pub fn allows(&self, at: Square, way: Direction) -> bool {
        self.exits(at) >> way.0 & 1 == 1
    }

    /// The length of a move, times the cost of the cell that it enters.
    #[inline]
    pub fn cost(&self, at: Square, way: Direction) -> f64 {
        let entering = self.floor(way.from(at)).map_or(self.cost_range.0, |it| it.cost.into());
        entering * way.length()
    }

    /// `None` unless both are whole, and on the grid.
    pub fn square(&self, at: [f64; 2]) -> Option<Square> {
        let square = at.map(|it| it as u32);
        (square.map(f64::from) == at && self.index(square).is_some()).then_some(square)
    }

    /// Where [`Self::position`] or [`Self::goal`] is.
    pub fn locate(&self, symbols: [SymbolId; 2], values: &impl Values) -> Option<Square> {
        self.square([values.read(symbols[0], &[])?, values.read(symbols[1], &[])?])
    }

    /// Why a walk cannot begin or end here, as what follows the square's name.
    pub fn objection(&self, at: [f64; 2]) -> Option<String> {
        let [right, bottom] = self.size.map(|it| it - 1);
        match self.square(at) {
            None => Some(format!("is not on the map, which runs from 0,0 to {right},{bottom}")),
            Some(square) => self.floor(square).is_none().then(|| "is inside a wall".into()),
        }
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.size[0], self.size[1])
    }
}

/// A question on one move from a square: whether it is free or, if `is_cost`, what it costs.
#[derive(Clone, Debug)]
pub struct Probe {
    pub terrain: Arc<Terrain>,
    pub way: Direction,
    pub is_cost: bool,
}

impl PartialEq for Probe {
    fn eq(&self, other: &Self) -> bool {
        (self.way, self.is_cost) == (other.way, other.is_cost)
    }
}

impl Probe {
    pub fn at(&self, at: [f64; 2]) -> f64 {
        let square = self.terrain.square(at).unwrap_or([u32::MAX / 2; 2]);
        match self.is_cost {
            true => self.terrain.cost(square, self.way),
            false => self.terrain.allows(square, self.way).into(),
        }
    }

    /// The least and the most that it can be.
    pub fn range(&self) -> (f64, f64) {
        let ((least, most), length) = (self.terrain.cost_range, self.way.length());
        if self.is_cost { (least * length, most * length) } else { (0.0, 1.0) }
    }
}

impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", if self.is_cost { "cost" } else { "free" }, self.way.name())
    }
}

impl Task {
    /// Its terrain, if the moves on that are all its actions, and as the terrain has them.
    pub fn plain_terrain(&self) -> Option<&Arc<Terrain>> {
        let is_probe = |it: &Expr| matches!(it.kind, ExprKind::Probe(..));
        let are_moves =
            self.actions.iter().all(|it| is_probe(&it.cost) && is_probe(&it.precondition));
        self.terrain.as_ref().filter(|_| are_moves && !self.no_repeats)
    }

    /// What the scenario calls a state: its label, or its square.
    pub fn name_state(&self, values: &impl Values) -> Option<String> {
        if let Some(label) = &self.presentation.state_name {
            return Some(self.show_value(self.sort_of(label), self.value(label, values)));
        }
        let terrain = self.terrain.as_ref()?;
        terrain.locate(terrain.position, values).map(|[x, y]| format!("({x},{y})"))
    }
}
