//! Bends each edge around the nodes in its way, and finds a clear spot on it for its cost.

pub type Point = [f64; 2];

/// How far an edge may bow, as a share of its length. The straightest that is clear is taken.
const BENDS: [f64; 9] = [0.0, 0.2, -0.2, 0.32, -0.32, 0.48, -0.48, 0.7, -0.7];
/// Where along an edge its cost may stand.
const SPOTS: [f64; 9] = [0.5, 0.43, 0.57, 0.36, 0.64, 0.29, 0.71, 0.22, 0.78];
const CLEARANCE: f64 = 16.0;
const SAMPLES: u32 = 24;

/// A node: a circle, stretched sideways for a long name.
#[derive(Clone, Copy)]
pub struct Pill {
    pub centre: Point,
    pub radius: f64,
    pub half_length: f64,
}

impl Pill {
    /// Negative inside it.
    fn distance(&self, [x, y]: Point) -> f64 {
        let beyond = ((x - self.centre[0]).abs() - self.half_length).max(0.0);
        distance([beyond, y], [0.0, self.centre[1]]) - self.radius
    }
}

/// A quadratic Bézier curve: its start, its control point and its end.
#[derive(Clone, Copy)]
pub struct Curve(pub [Point; 3]);

impl Curve {
    pub fn at(&self, t: f64) -> Point {
        self.blossom(t, t)
    }

    fn blossom(&self, s: f64, t: f64) -> Point {
        let [start, control, end] = self.0;
        between(between(start, control, s), between(control, end, s), t)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        (0..=SAMPLES).map(|step| self.at(f64::from(step) / f64::from(SAMPLES)))
    }

    /// The part that lies outside both ends.
    fn trimmed(&self, from: &Pill, to: &Pill) -> Self {
        let steps = || (0..=400).map(|step| f64::from(step) / 400.0);
        let first = steps().find(|&t| from.distance(self.at(t)) >= 0.0).unwrap_or(0.0);
        let last = steps().rfind(|&t| to.distance(self.at(t)) >= 0.0).unwrap_or(1.0);
        Self([self.at(first), self.blossom(first, last), self.at(last)])
    }
}

pub fn between(a: Point, b: Point, t: f64) -> Point {
    [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t]
}

/// Without `hypot`, whose last digit differs between machines.
pub fn distance(a: Point, b: Point) -> f64 {
    let (x, y) = (a[0] - b[0], a[1] - b[1]);
    (x * x + y * y).sqrt()
}

/// A curve for each edge, which is given by the positions of its ends in `nodes`.
pub fn curves(nodes: &[Pill], edges: &[[usize; 2]]) -> Vec<Curve> {
    let mut curves: Vec<Curve> = Vec::new();
    for &[from, to] in edges {
        let is_parallel = |other: &[usize; 2]| *other == [from, to] || *other == [to, from];
        let earlier = || edges.iter().zip(&curves).filter(|(other, _)| is_parallel(other));
        if from == to {
            let Pill { centre: [x, y], radius, .. } = nodes[from];
            let (rim, height) = (y - 0.8 * radius, 3.0 + 2.0 * earlier().count() as f64);
            let ends = [-0.6, 0.6].map(|side| [x + side * radius, rim]);
            curves.push(Curve([ends[0], [x, rim - height * radius], ends[1]]));
            continue;
        }
        let (a, b) = (nodes[from].centre, nodes[to].centre);
        let bowed = |bend: f64| {
            let [x, y] = between(a, b, 0.5);
            Curve([a, [x + bend * (b[1] - a[1]), y - bend * (b[0] - a[0])], b])
        };
        let crowding = |bend: f64| {
            let curve = bowed(bend);
            let others = nodes.iter().enumerate().filter(|(at, _)| ![from, to].contains(at));
            let gaps = others.map(|(_, node)| least(curve.points().map(|it| node.distance(it))));
            let apart = earlier().map(|(_, other)| distance(other.at(0.5), curve.at(0.5)));
            gaps.chain(apart).map(|gap| (CLEARANCE - gap).max(0.0)).sum()
        };
        let is_alone = edges.iter().filter(|other| is_parallel(other)).count() == 1;
        let bend = first_best(&BENDS[usize::from(!is_alone)..], &crowding);
        curves.push(bowed(bend).trimmed(&nodes[from], &nodes[to]));
    }
    curves
}

/// For each curve, a point on it that is away from the other curves and their labels.
pub fn label_spots(curves: &[Curve]) -> Vec<Point> {
    let mut spots: Vec<Point> = Vec::new();
    for (at, curve) in curves.iter().enumerate() {
        let crowding = |t: f64| {
            let spot = curve.at(t);
            let others = curves.iter().enumerate().filter(|&(other, _)| other != at);
            let lines = others.map(|(_, other)| least(other.points().map(|it| distance(it, spot))));
            let labels = spots.iter().map(|&other| distance(other, spot) - CLEARANCE / 2.0);
            lines.chain(labels).map(|gap| (CLEARANCE - gap).max(0.0)).sum()
        };
        let spot = curve.at(first_best(&SPOTS, &crowding));
        spots.push(spot);
    }
    spots
}

fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, f64::min)
}

fn first_best(choices: &[f64], crowding: &dyn Fn(f64) -> f64) -> f64 {
    let mut best = (f64::INFINITY, choices[0]);
    for &choice in choices {
        if best.0 > 0.0
            && let crowding = crowding(choice)
            && crowding < best.0
        {
            best = (crowding, choice);
        }
    }
    best.1
}

#[cfg(test)]
mod tests;
