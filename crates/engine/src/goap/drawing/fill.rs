//! Walls for a whole terrain at once. The same seed gives the same walls on every machine.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::model::Square;

/// The share of the cells that scattered obstacles take.
const DENSITY: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub enum Fill {
    Floor,
    Maze(u64),
    Obstacles(u64),
}

impl Fill {
    /// Row by row, whether each cell is a wall. In a maze there is a way between the `ends`.
    pub(super) fn walls(self, [width, height]: [usize; 2], ends: [Square; 2]) -> Vec<Vec<bool>> {
        match self {
            Self::Floor => vec![vec![false; width]; height],
            Self::Obstacles(seed) => {
                let mut rng = ChaCha8Rng::seed_from_u64(seed);
                (0..height)
                    .map(|_| (0..width).map(|_| rng.random_bool(DENSITY)).collect())
                    .collect()
            }
            Self::Maze(seed) => {
                let mut walls = maze([width, height], &mut ChaCha8Rng::seed_from_u64(seed));
                for [x, y] in ends.map(|end| end.map(|it| it as usize)) {
                    (walls[y][x], walls[y][x & !1]) = (false, false);
                }
                walls
            }
        }
    }
}

/// A depth-first walk joins the cells whose column and row are both even.
fn maze([width, height]: [usize; 2], rng: &mut ChaCha8Rng) -> Vec<Vec<bool>> {
    let (mut walls, mut path) = (vec![vec![true; width]; height], vec![[0_usize; 2]]);
    walls[0][0] = false;
    while let Some(&[x, y]) = path.last() {
        let around = [[x + 2, y], [x, y + 2], [x.wrapping_sub(2), y], [x, y.wrapping_sub(2)]];
        let new = Vec::from_iter(
            around.into_iter().filter(|&[x, y]| x < width && y < height && walls[y][x]),
        );
        match new.choose(rng) {
            Some(&[to_x, to_y]) => {
                (walls[to_y][to_x], walls[y.midpoint(to_y)][x.midpoint(to_x)]) = (false, false);
                path.push([to_x, to_y]);
            }
            None => _ = path.pop(),
        }
    }
    walls
}
