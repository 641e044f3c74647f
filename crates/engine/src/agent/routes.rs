//! Distances and lines of sight on a map.

use std::collections::VecDeque;

use crate::model::{Cell, Map};

/// The walking distance from one cell to every other, by breadth-first search.
#[derive(Debug)]
pub struct DistanceField(Vec<u32>);

const UNREACHABLE: u32 = u32::MAX;

impl DistanceField {
    pub fn from(map: &Map, origin: Cell) -> Self {
        let mut steps = vec![UNREACHABLE; map.walls.len()];
        steps[origin] = 0;
        let mut frontier = VecDeque::from([origin]);
        while let Some(cell) = frontier.pop_front() {
            for next in neighbours(map, cell) {
                if steps[next] == UNREACHABLE {
                    steps[next] = steps[cell] + 1;
                    frontier.push_back(next);
                }
            }
        }
        Self(steps)
    }

    pub fn to(&self, cell: Cell) -> Option<u32> {
        Some(self.0[cell]).filter(|&steps| steps != UNREACHABLE)
    }

    /// The distance as formulas read it: an unreachable cell counts as [`Map::far`].
    pub fn distance(&self, map: &Map, cell: Cell) -> f64 {
        self.to(cell).map_or(map.far(), f64::from)
    }

    /// Every cell that is no more steps away than `reach`, with its steps.
    pub fn within(&self, reach: u32) -> impl Iterator<Item = (Cell, u32)> {
        let all = Cell::all(self.0.len()).zip(self.0.iter().copied());
        all.filter(move |&(_, steps)| steps <= reach)
    }

    /// A shortest path from `cell` to the origin, including `cell` but not the origin.
    pub fn path_to_origin(&self, map: &Map, cell: Cell) -> impl Iterator<Item = Cell> {
        let nearer = |&cell: &Cell| neighbours(map, cell).find(|&next| self.0[next] < self.0[cell]);
        let way = std::iter::successors(Some(cell), nearer);
        way.take(self.to(cell).unwrap_or(0) as usize)
    }
}

pub fn neighbours(map: &Map, cell: Cell) -> impl Iterator<Item = Cell> {
    let (x, y) = map.position(cell);
    let sides = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
    sides.into_iter().filter_map(|(x, y)| map.floor(x, y))
}

/// The Euclidean distance, ignoring walls.
pub fn straight_distance(map: &Map, from: Cell, to: Cell) -> f64 {
    let ((x, y), (to_x, to_y)) = (map.position(from), map.position(to));
    f64::from((to_x - x).pow(2) + (to_y - y).pow(2)).sqrt()
}

/// Whether a cell is within range, with no wall on the straight line to it.
pub fn is_in_sight(map: &Map, from: Cell, to: Cell, range: f64) -> bool {
    let ((x, y), (to_x, to_y)) = (map.position(from), map.position(to));
    let length = (to_x - x).abs().max((to_y - y).abs());
    let along = |from: i32, to: i32, step: i32| {
        from + (f64::from((to - from) * step) / f64::from(length)).round() as i32
    };
    straight_distance(map, from, to) <= range
        && (1..length).all(|step| map.floor(along(x, to_x, step), along(y, to_y, step)).is_some())
}
