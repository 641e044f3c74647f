//! Recovers rows and columns from the moves between places.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Args, Grid, ObjectId, Sort, Task, World};
use crate::sort::StableSort;

type Point = (i32, i32);
type Spots = BTreeMap<ObjectId, Point>;
type Neighbours = BTreeMap<ObjectId, BTreeSet<ObjectId>>;

const COMPASS: [Point; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const MOST_CELLS: usize = 10_000;
/// The search for an embedding gives up after this many retreats.
const MOST_RETREATS: usize = 5_000;

/// `None` unless every edge can join two cells that touch, and something fixes the shape.
pub fn recover(task: &Task, start: &World, edges: &[[ObjectId; 2]]) -> Option<Grid> {
    let mut neighbours = Neighbours::new();
    for &[a, b] in edges {
        neighbours.entry(a).or_default().insert(b);
        neighbours.entry(b).or_default().insert(a);
    }
    if neighbours.len() > MOST_CELLS || neighbours.values().any(|others| others.len() > 4) {
        return None;
    }
    let spots = by_directions(task, start, &neighbours).or_else(|| by_squares(&neighbours))?;
    let spots = upright(&spots);
    let (columns, rows) =
        spots.values().fold((0, 0), |(w, h), &(x, y)| (w.max(x + 1), h.max(y + 1)));
    if rows < 2 || rows * columns > 4 * MOST_CELLS as i32 {
        return None;
    }
    // A shape with gaps and no thin walls gets a solid rim, so that it reads as a room.
    let taken: FxHashSet<_> = spots.values().copied().collect();
    let touching = taken
        .iter()
        .flat_map(|&it| COMPASS.map(|way| step(it, way)))
        .filter(|it| taken.contains(it));
    let is_open = touching.count() == neighbours.values().map(BTreeSet::len).sum::<usize>();
    let rim = i32::from(is_open && spots.len() < (rows * columns) as usize);
    let mut cells = vec![vec![None; (columns + 2 * rim) as usize]; (rows + 2 * rim) as usize];
    spots
        .iter()
        .for_each(|(&it, &(x, y))| cells[(y + rim) as usize][(x + rim) as usize] = Some(it));
    let mut grid = Grid::new(Default::default(), cells);
    grid.walls = grid.neighbours().filter(|[a, b]| !neighbours[a].contains(b)).collect();
    Some(grid)
}

/// Where fixed facts sort the edges into up to four directions, corridors keep their bends.
fn by_directions(task: &Task, start: &World, neighbours: &Neighbours) -> Option<Spots> {
    let changing = task.changing_symbols();
    let mut directions = BTreeMap::<_, Vec<[ObjectId; 2]>>::new();
    for (fact, _) in start.iter().filter(|(it, _)| !changing[it.symbol]) {
        let (ends, rest): (Args, Args) =
            fact.args.iter().copied().partition(|it| neighbours.contains_key(it));
        if let [from, to] = ends[..]
            && task.symbols[fact.symbol].sort == Sort::Truth
            && neighbours[&from].contains(&to)
        {
            directions.entry((fact.symbol, rest)).or_default().push([from, to]);
        }
    }
    directions.retain(|_, edges| {
        let ends = |end: usize| edges.iter().map(|it| it[end]).collect::<FxHashSet<_>>().len();
        ends(0) == edges.len() && ends(1) == edges.len()
    });
    if !(2..=4).contains(&directions.len()) {
        return None;
    }
    let mut labels = FxHashMap::default();
    for (label, edges) in directions.values().enumerate() {
        labels
            .extend(edges.iter().flat_map(|&[a, b]| [([a, b], (label, 0)), ([b, a], (label, 2))]));
    }
    // Each digit of `code` in base four is the heading of one label.
    let walk = |code: usize| {
        let heading = |label: usize| code >> (2 * label) & 3;
        let first = *neighbours.keys().next()?;
        let (mut spots, mut pending) = (Spots::from([(first, (0, 0))]), vec![first]);
        while let Some(from) = pending.pop() {
            for &to in &neighbours[&from] {
                let (label, turn) = *labels.get(&[from, to])?;
                let spot = step(spots[&from], COMPASS[(heading(label) + turn) % 4]);
                match spots.insert(to, spot) {
                    None => pending.push(to),
                    Some(known) if known != spot => return None,
                    Some(_) => {}
                }
            }
        }
        let agrees = |(label, edges): (usize, &Vec<[ObjectId; 2]>)| {
            edges.iter().all(|[a, b]| step(spots[a], COMPASS[heading(label)]) == spots[b])
        };
        let is_whole = spots.values().collect::<FxHashSet<_>>().len() == neighbours.len();
        (is_whole && directions.values().enumerate().all(agrees)).then_some(spots)
    };
    let is_distinct = |code: &usize| {
        let headings = (0..directions.len()).map(|label| code >> (2 * label) & 3);
        headings.collect::<FxHashSet<_>>().len() == directions.len()
    };
    (0..1 << (2 * directions.len())).step_by(4).filter(is_distinct).find_map(walk)
}

/// From adjacency alone, by backtracking. Squares are rigid, so most places must be in one.
fn by_squares(neighbours: &Neighbours) -> Option<Spots> {
    let is_in_square = |(place, others): &(&ObjectId, &BTreeSet<ObjectId>)| {
        let mut seen = FxHashSet::default();
        others.iter().flat_map(|it| &neighbours[it]).any(|far| far != *place && !seen.insert(far))
    };
    if neighbours.iter().filter(is_in_square).count() * 3 < neighbours.len() * 2 {
        return None;
    }
    let order = most_constrained_first(neighbours)?;
    let (mut spots, mut taken) = (Spots::new(), FxHashMap::<Point, ObjectId>::default());
    let (mut untried, mut retreats) = (vec![vec![(0, 0)]], 0);
    loop {
        let place = order[untried.len().checked_sub(1)?];
        if let Some(spot) = spots.remove(&place) {
            taken.remove(&spot);
        }
        let Some(spot) = untried.last_mut()?.pop() else {
            retreats += 1;
            untried.pop().filter(|_| retreats < MOST_RETREATS)?;
            continue;
        };
        spots.insert(place, spot);
        taken.insert(spot, place);
        let Some(next) = order.get(untried.len()) else { return Some(spots) };
        let anchors: Vec<_> = neighbours[next].iter().filter_map(|it| spots.get(it)).collect();
        let mut options = COMPASS.map(|way| step(*anchors[0], way)).to_vec();
        let touches = |a: &Point, b: &Point| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1;
        options.retain(|it| !taken.contains_key(it) && anchors.iter().all(|at| touches(at, it)));
        // The spot that touches the fewest others needs the fewest walls, and is tried first.
        let contacts =
            |it: Point| COMPASS.iter().filter(|&&way| taken.contains_key(&step(it, way))).count();
        options.stable_sort_by_key(|&it| Reverse(contacts(it)));
        untried.push(options);
    }
}

/// Each place comes when it has the most neighbours before it. `None` if some are cut off.
fn most_constrained_first(neighbours: &Neighbours) -> Option<Vec<ObjectId>> {
    let (mut order, mut done) = (Vec::new(), FxHashSet::default());
    let mut queue = BTreeSet::from([(Reverse(0), 0, *neighbours.keys().next()?)]);
    while let Some((.., place)) = queue.pop_first() {
        if done.insert(place) {
            order.push(place);
            for other in &neighbours[&place] {
                let anchors = neighbours[other].iter().filter(|it| done.contains(*it)).count();
                queue.insert((Reverse(anchors), order.len(), *other));
            }
        }
    }
    (order.len() == neighbours.len()).then_some(order)
}

/// Of the eight ways to turn and flip it, one that is wide, with the places in reading order.
fn upright(spots: &Spots) -> Spots {
    let turned = |way: i32| {
        let turn = |&(x, y): &Point| {
            let (x, y) = if way & 4 == 0 { (x, y) } else { (y, x) };
            (if way & 1 == 0 { x } else { -x }, if way & 2 == 0 { y } else { -y })
        };
        let least = spots.values().map(turn).fold((0, 0), |(a, b), (x, y)| (x.min(a), y.min(b)));
        spots.iter().map(|(&it, spot)| (it, step(turn(spot), (-least.0, -least.1)))).collect()
    };
    let merit = |spots: &Spots| {
        let most = spots.values().fold((0, 0), |(a, b), &(x, y)| (x.max(a), y.max(b)));
        let reading: Vec<_> = spots.values().map(|&(x, y)| (y, x)).collect();
        (most.0 >= most.1, reading.windows(2).filter(|it| it[0] < it[1]).count(), Reverse(reading))
    };
    (0..8).map(turned).max_by_key(merit).unwrap_or_default()
}

fn step((x, y): Point, (dx, dy): Point) -> Point {
    (x + dx, y + dy)
}
