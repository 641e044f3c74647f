//! Lays out a graph that has no declared positions, on a small grid, by simulated annealing
//! (Davidson and Harel, 1996).

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::model::{Link, ObjectId};

/// A column and a row.
type Point = (i32, i32);

/// More would not be readable in a terminal.
const MAX_PLACES: usize = 100;
const MAX_EDGES: usize = 400;
/// The most rows that a small terminal shows at once.
const MAX_ROWS: usize = 9;
const MOVES_PER_PLACE: usize = 600;
/// The tests for crossings and overlaps that one graph may cost.
const MAX_WORK: usize = 4_000_000;

struct Annealer {
    edges: Vec<[usize; 2]>,
    start: Option<usize>,
    lattice: Point,
}

/// The rows depend on the graph alone. `None` if it is too large to draw.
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
    let count = places.len();
    let columns = (count as f64 * 1.6).sqrt().ceil() as usize;
    let rows = (count * 3).div_ceil(2 * columns).min(MAX_ROWS);
    let lattice = (columns.max((count * 13).div_ceil(10 * rows)) as i32, rows as i32);
    let spots = Annealer { edges, start: start.and_then(index), lattice }.arrange(count);

    let used = |axis: fn(&Point) -> i32| {
        spots.iter().map(axis).min().unwrap_or(0)..=spots.iter().map(axis).max().unwrap_or(0)
    };
    let at = |spot| spots.iter().position(|&other| other == spot).map(|index| places[index]);
    Some(used(|spot| spot.1).map(|y| used(|spot| spot.0).map(|x| at((x, y))).collect()).collect())
}

impl Annealer {
    /// A graph too large to untangle within the budget is first spread out by a cheaper measure.
    fn arrange(&self, count: usize) -> Vec<Point> {
        let rows = self.lattice.1;
        let spots = (0..count as i32).map(|n| (n / rows, n % rows)).collect();
        let work_per_move =
            (4 * self.edges.len()).div_ceil(count).max(1) * (count + self.edges.len());
        let (wanted, affordable) = (count * MOVES_PER_PLACE, MAX_WORK / work_per_move);
        let tangle = |spots: &[Point], moved| self.energy(spots, moved);
        if wanted <= affordable {
            return self.anneal(spots, wanted, (40.0, 1.2), &tangle);
        }
        let distances = self.distances(count);
        let stress = |spots: &[Point], moved: [usize; 2]| {
            let strain = |place: usize, other: usize| {
                let ((x, y), hops) = (spots[place], distances[place][other]);
                let length =
                    f64::from((x - spots[other].0).pow(2) + (y - spots[other].1).pow(2)).sqrt();
                if hops > 0.0 { (length - hops) * (length - hops) / (hops * hops) } else { 0.0 }
            };
            (100.0
                * (0..count)
                    .map(|other| strain(moved[0], other) + strain(moved[1], other))
                    .sum::<f64>()) as i32
        };
        let spread =
            self.anneal(spots, wanted.min(MAX_WORK / (2 * count)), (1000.0, 10.0), &stress);
        self.anneal(spread, affordable, (10.0, 1.2), &tangle)
    }

    /// The fewest edges between each two places (Floyd, 1962), and 0 where there is no way.
    fn distances(&self, count: usize) -> Vec<Vec<f64>> {
        let mut hops = vec![vec![f64::INFINITY; count]; count];
        self.edges.iter().for_each(|&[a, b]| (hops[a][b], hops[b][a]) = (1.0, 1.0));
        (0..count).for_each(|place| hops[place][place] = 0.0);
        for via in 0..count {
            let onwards = hops[via].clone();
            for row in &mut hops {
                let first = row[via];
                row.iter_mut()
                    .zip(&onwards)
                    .for_each(|(known, rest)| *known = known.min(first + rest));
            }
        }
        hops.iter_mut().flatten().filter(|it| it.is_infinite()).for_each(|it| *it = 0.0);
        hops
    }

    fn anneal(
        &self,
        mut spots: Vec<Point>,
        moves: usize,
        (hot, cold): (f64, f64),
        energy: &dyn Fn(&[Point], [usize; 2]) -> i32,
    ) -> Vec<Point> {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let ((columns, rows), count, mut total) = (self.lattice, spots.len(), 0);
        let mut best = (total, spots.clone());
        for step in 0..moves {
            let temperature = hot * (cold / hot).powf(step as f64 / moves as f64);
            let mover = random.random_range(0..count);
            // As it cools, only short moves are worth trying.
            let reach = 2
                + (columns as usize * (moves - step) / moves * usize::from(hot > 10.0) / 2) as i32;
            let mut near = |at: i32, size: i32| {
                random.random_range((at - reach).max(0)..size.min(at + reach + 1))
            };
            let target = (near(spots[mover].0, columns), near(spots[mover].1, rows));
            let (other, home) =
                (spots.iter().position(|&spot| spot == target).unwrap_or(mover), spots[mover]);
            let before = energy(&spots, [mover, other]);
            (spots[other], spots[mover]) = (home, target);
            let rise = energy(&spots, [mover, other]) - before;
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
