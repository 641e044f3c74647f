//! The links of a map: their lines, arrowheads and costs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::RasterLine;
use super::viewport::Point;
use super::{NodePicture, Viewport};
use crate::explain::structure::arrange::lies_between;
use crate::explain::{Phrase, Tone};
use crate::model::{Link, ObjectId};
use crate::sort::StableSort;
use crate::source::text::number;

/// The links between two places.
pub struct DrawnEdge {
    pub line: RasterLine,
    pub is_on_path: bool,
    /// The link in each direction (forwards, then backwards), if any, with its cost, if any.
    ways: [Option<Option<f64>>; 2],
}

pub fn edges(
    shown: &NodePicture<'_>,
    links: &[Link],
    spots: &FxHashMap<ObjectId, Point>,
    size: Point,
    pitch: Point,
) -> Vec<DrawnEdge> {
    let pair = |a: ObjectId, b: ObjectId| [a.min(b), a.max(b)];
    let path: FxHashSet<_> = shown.path.windows(2).map(|step| pair(step[0], step[1])).collect();
    let mut pairs: FxHashMap<_, [_; 2]> = path.iter().map(|&ends| (ends, [None; 2])).collect();
    for link in links.iter().filter(|link| link.from != link.to) {
        pairs.entry(pair(link.from, link.to)).or_default()[usize::from(link.from > link.to)] =
            Some(link.cost);
    }
    let edge = |(ends, ways): ([ObjectId; 2], _)| {
        let (from, to) = (*spots.get(&ends[0])?, *spots.get(&ends[1])?);
        let inwards = |at: i32, size: i32| if at * 2 < size { 1 } else { -1 };
        let bow = match spots.values().any(|&spot| lies_between(spot, from, to)) {
            false => (0, 0),
            true if from.0 == to.0 => (inwards(from.0, size.0) * pitch.0 / 2, 0),
            true => (0, inwards(from.1, size.1) * pitch.1 / 2),
        };
        let line = RasterLine::new(from, to, bow);
        Some(DrawnEdge { line, is_on_path: path.contains(&ends), ways })
    };
    let mut pairs = Vec::from_iter(pairs);
    pairs.stable_sort_by_key(|&(ends, _)| ends);
    pairs.into_iter().filter_map(edge).collect()
}

/// The arrowheads and the costs of a map, and where they go.
#[derive(Default)]
pub struct Annotations {
    marks: Vec<(Point, Phrase)>,
    /// Whether every link can be seen, with its cost where that can be read as no other's.
    pub is_true: bool,
}

/// `taken` holds the labels, and gains the marks. A cost goes only where no other link passes, and
/// if it can, clear of the room that scores have `wanted`.
pub fn annotate(
    edges: &[DrawnEdge],
    taken: &mut FxHashSet<Point>,
    wanted: &FxHashSet<Point>,
    is_ascii: bool,
) -> Annotations {
    let mut traffic: FxHashMap<Point, usize> = FxHashMap::default();
    edges
        .iter()
        .flat_map(|edge| edge.line.cells())
        .for_each(|cell| *traffic.entry(cell).or_default() += 1);
    let (mut costs, mut marks, mut is_true) = (Vec::new(), Vec::new(), true);
    for edge in edges {
        let mut cells = edge.line.cells();
        cells.retain(|cell| !taken.contains(cell));
        is_true &= !cells.is_empty();
        let is_mutual = edge.ways[0] == edge.ways[1];
        for (cost, sense) in edge.ways.into_iter().zip([1, -1]).take(if is_mutual { 1 } else { 2 })
        {
            if let Some(&tip) = cells.last().filter(|_| cost.is_some() && !is_mutual) {
                let tone = if edge.is_on_path { Tone::Notice } else { Tone::Plain };
                marks.push((tip, tone.of(edge.line.arrow(sense, is_ascii))));
                taken.insert(tip);
            }
            // Of two different costs, each goes near the head of its own arrow.
            let share = if is_mutual || edge.ways.contains(&None) { 2 } else { 3 };
            costs.extend(
                cost.flatten().map(|cost| (number(cost), cells.clone(), cells.len() * share / 4)),
            );
            cells.reverse();
        }
    }
    for (cost, cells, ideal) in costs {
        let width = cost.len() as i32;
        let covered = |(x, y): Point, margin: i32| {
            (-margin..width + margin).map(move |dx| (x - width / 2 + dx, y))
        };
        let is_shared = |it: Point| {
            traffic.get(&it).is_some_and(|&count| count > usize::from(cells.contains(&it)))
        };
        let is_free = |&(_, &cell): &(usize, &Point)| {
            covered(cell, 0).all(|it| !taken.contains(&it) && !is_shared(it))
                && cells.iter().any(|own| covered(cell, 0).all(|it| it != *own))
        };
        let trouble = |&(index, &cell): &(usize, &Point)| {
            let clashes = covered(cell, 1).filter(|&it| taken.contains(&it) || is_shared(it));
            (wanted.contains(&cell), clashes.count(), index.abs_diff(ideal))
        };
        let Some((_, &(x, y))) = cells.iter().enumerate().filter(is_free).min_by_key(trouble)
        else {
            is_true = false;
            continue;
        };
        marks.push(((x - width / 2, y), Tone::G.of(&cost)));
        taken.extend(covered((x, y), 1));
    }
    Annotations { marks, is_true }
}

impl Annotations {
    /// Half a number would be another number.
    pub fn draw(&self, viewport: &mut Viewport<'_, '_>) {
        for (at, mark) in &self.marks {
            if viewport.shows(*at, mark.width() as i32) {
                viewport.write(*at, mark);
            }
        }
    }
}
