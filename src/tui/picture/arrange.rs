//! Lays out a graph that has no declared positions, on a small grid, by simulated annealing
//! (Davidson and Harel, 1996).

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::viewport::Point;
use crate::model::{Link, ObjectId};

/// More would not be readable in a terminal.
const MAX_PLACES: usize = 30;
const MAX_EDGES: usize = 90;
const MOVES_PER_PLACE: usize = 600;

struct Annealer {
    edges: Vec<[usize; 2]>,
    start: Option<usize>,
}

/// The same graph always gets the same rows. `None` if it is too large to draw.
pub fn rows(
    places: &[ObjectId],
    links: &[Link],
    start: Option<ObjectId>,
) -> Option<Vec<Vec<Option<ObjectId>>>> {
    let index = |place| places.binary_search(&place).ok();
    let ends = links
        .iter()
        .filter_map(|link| Some([index(link.from.min(link.to))?, index(link.from.max(link.to))?]));
    let mut edges: Vec<_> = ends.filter(|[a, b]| a != b).collect();
    edges.sort_unstable();
    edges.dedup();
    if places.is_empty() || places.len() > MAX_PLACES || edges.len() > MAX_EDGES {
        return None;
    }
    let columns = (places.len() as f64 * 2.0).sqrt().ceil() as i32;
    let lattice = (columns, (places.len() as f64 * 1.5 / f64::from(columns)).ceil() as i32);
    let spots = Annealer { edges, start: start.and_then(index) }.anneal(places.len(), lattice);

    let used = |axis: fn(&Point) -> i32| {
        spots.iter().map(axis).min().unwrap_or(0)..=spots.iter().map(axis).max().unwrap_or(0)
    };
    let at = |spot| spots.iter().position(|&other| other == spot).map(|index| places[index]);
    Some(used(|spot| spot.1).map(|y| used(|spot| spot.0).map(|x| at((x, y))).collect()).collect())
}

impl Annealer {
    fn anneal(&self, count: usize, (columns, rows): Point) -> Vec<Point> {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut spots: Vec<_> = (0..count as i32).map(|n| (n / rows, n % rows)).collect();
        let (moves, mut total) = (count * MOVES_PER_PLACE, 0);
        let mut best = (total, spots.clone());
        for step in 0..moves {
            let temperature = 40.0 * 0.03f64.powf(step as f64 / moves as f64);
            let (mover, target) = (
                random.random_range(0..count),
                (random.random_range(0..columns), random.random_range(0..rows)),
            );
            let (other, home) =
                (spots.iter().position(|&spot| spot == target).unwrap_or(mover), spots[mover]);
            let before = self.energy(&spots, [mover, other]);
            (spots[other], spots[mover]) = (home, target);
            let rise = self.energy(&spots, [mover, other]) - before;
            if random.random::<f64>() < (-f64::from(rise) / temperature).exp() {
                total += rise;
            } else {
                (spots[other], spots[mover]) = (target, home);
            }
            if total < best.0 {
                best = (total, spots.clone());
            }
        }
        best.1
    }

    /// The terms of the cost (edge lengths, crossings, overlaps) that depend on these two places.
    fn energy(&self, spots: &[Point], moved: [usize; 2]) -> i32 {
        let is_moved = |edge: &[usize; 2]| edge.iter().any(|end| moved.contains(end));
        let mut total = self.start.map_or(0, |start| 12 * spots[start].0);
        for (index, edge) in self.edges.iter().enumerate() {
            let [a, b] = edge.map(|end| spots[end]);
            let in_the_way = |place: &usize| lies_between(spots[*place], a, b);
            if !is_moved(edge) {
                let moved = &moved[usize::from(moved[0] == moved[1])..];
                total += 60 * moved.iter().filter(|place| in_the_way(place)).count() as i32;
                continue;
            }
            let crosses = |&(at, other): &(usize, &[usize; 2])| {
                let [c, d] = other.map(|end| spots[end]);
                (at < index || !is_moved(other))
                    && turn(a, b, c) * turn(a, b, d) < 0
                    && turn(c, d, a) * turn(c, d, b) < 0
            };
            total += 3 * ((a.0 - b.0).pow(2) + (a.1 - b.1).pow(2));
            total += 60 * (0..spots.len()).filter(in_the_way).count() as i32;
            total += 30 * self.edges.iter().enumerate().filter(crosses).count() as i32;
        }
        total
    }
}

/// Which side of the line from `a` to `b` the point lies on; 0 is on it.
fn turn(a: Point, b: Point, point: Point) -> i64 {
    let product = |x: i32, y: i32| i64::from(x) * i64::from(y);
    (product(b.0 - a.0, point.1 - a.1) - product(b.1 - a.1, point.0 - a.0)).signum()
}

pub fn lies_between(point: Point, a: Point, b: Point) -> bool {
    a.min(b) < point && point < a.max(b) && turn(a, b, point) == 0
}
