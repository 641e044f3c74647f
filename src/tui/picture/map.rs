//! A graph: its places by name, its links with their costs, and how far the search has come.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use rustc_hash::{FxHashMap, FxHashSet};

use super::arrange::lies_between;
use super::lines::{self, Line};
use super::sheet::Point;
use super::{Sheet, Sight, beside_legend};
use crate::explain::{Phrase, Tone};
use crate::model::{Link, ObjectId};
use crate::source::text::number;
use crate::tui::shell::Chrome;
use crate::tui::widgets::Canvas;

/// Beyond this, more room only makes the links hard to follow.
const WIDEST_PITCH: Point = (24, 6);

/// The links between two places.
struct Edge {
    line: Line,
    is_on_path: bool,
    /// Towards the line's end, and towards its start.
    ways: [Option<Option<f64>>; 2],
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, sight: &Sight<'_>, links: &[Link]) {
    let grid = &sight.places.grid;
    let labels: Vec<_> = grid.cells().map(|(place, ..)| label(sight, place)).collect();
    let width = labels.iter().map(Phrase::width).max().unwrap_or(0) as i32;
    let gaps = ((grid.rows[0].len() as i32 - 1).max(1), (grid.rows.len() as i32 - 1).max(1));
    let path = if canvas.is_ascii() { "*" } else { "━" };
    let marks =
        [(Tone::Good, "( )", "open"), (Tone::Plain, "[ ]", "closed"), (Tone::Notice, path, "path")];
    let area = beside_legend(
        canvas,
        area,
        (gaps.0 * WIDEST_PITCH.0, gaps.1 * 3 + 1),
        &sight.legend(&marks),
    );

    // With room to spare, each place has its f above it, and the top row needs a row for that.
    let top = i32::from(i32::from(area.height) >= gaps.1 * 4 + 2);
    let across = ((i32::from(area.width) - width) / gaps.0).min(WIDEST_PITCH.0).max(width + 2);
    let pitch = (across, ((i32::from(area.height) - 1 - top) / gaps.1).clamp(2, WIDEST_PITCH.1));
    let spot =
        |row: usize, col: usize| (width / 2 + col as i32 * pitch.0, top + row as i32 * pitch.1);
    let spots: FxHashMap<_, _> =
        grid.cells().map(|(place, row, col)| (place, spot(row, col))).collect();
    let last = spot(grid.rows.len() - 1, grid.rows[0].len() - 1);
    let size = (last.0 + (width + 1) / 2, last.1 + 1);
    let focus = sight.here().and_then(|here| spots.get(&here).copied()).unwrap_or_default();
    let mut sheet = Sheet::new(canvas, area, size, focus);

    let edges = edges(sight, links, &spots, size, pitch);
    for is_heavy in [false, true] {
        let alike = edges.iter().filter(|edge| edge.is_on_path == is_heavy);
        lines::draw(&mut sheet, alike.map(|edge| &edge.line), is_heavy);
    }
    let mut taken = FxHashSet::default();
    for ((place, ..), label) in grid.cells().zip(&labels) {
        let ((x, y), width) = (spots[&place], label.width() as i32);
        sheet.centre((x, y), label);
        taken.extend((0..width).map(|dx| (x - width / 2 + dx, y)));
        if Some(place) == sight.here() {
            sheet.shade((x - width / 2, y), width, Chrome::Lit);
        }
        if let Some(visit) = sight.visit(place).filter(|_| top > 0 && sight.tells_f) {
            let f = if visit.is_open { Tone::Good } else { Tone::Faint }
                .of(format!("f {}", number(visit.f)));
            let left = if x < size.0 / 2 && x > f.width() as i32 || x + f.width() as i32 >= size.0 {
                x - f.width() as i32
            } else {
                x + 1
            };
            sheet.write((left, y - 1), &f);
        }
    }
    annotate(&mut sheet, &edges, taken);
    sheet.mark_edges();
}

/// Brackets tell open from closed, with or without colour.
fn label(sight: &Sight<'_>, place: ObjectId) -> Phrase {
    let (tone, left, right) = match sight.visit(place) {
        None => (Tone::Plain, " ", " "),
        Some(visit) if visit.is_open => (Tone::Good, "(", ")"),
        Some(_) if sight.path.contains(&place) => (Tone::Notice, "[", "]"),
        Some(_) => (Tone::Plain, "[", "]"),
    };
    let name = tone.of(left) + tone.of(sight.name(place));
    let name = sight.pieces(place).fold(name, |label, piece| label + " " + piece.face);
    name + tone.of(right)
}

fn edges(
    sight: &Sight<'_>,
    links: &[Link],
    spots: &FxHashMap<ObjectId, Point>,
    size: Point,
    pitch: Point,
) -> Vec<Edge> {
    let pair = |a: ObjectId, b: ObjectId| [a.min(b), a.max(b)];
    let path: FxHashSet<_> = sight.path.windows(2).map(|step| pair(step[0], step[1])).collect();
    let mut pairs: BTreeMap<_, [_; 2]> = path.iter().map(|&ends| (ends, [None; 2])).collect();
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
        Some(Edge { line: Line::new(from, to, bow), is_on_path: path.contains(&ends), ways })
    };
    pairs.into_iter().filter_map(edge).collect()
}

/// Adds arrowheads and costs, each where no name, and if possible no other line, is in its way.
fn annotate(sheet: &mut Sheet<'_, '_>, edges: &[Edge], mut taken: FxHashSet<Point>) {
    let mut traffic: FxHashMap<Point, usize> = FxHashMap::default();
    edges
        .iter()
        .flat_map(|edge| edge.line.cells())
        .for_each(|cell| *traffic.entry(cell).or_default() += 1);
    let mut costs = Vec::new();
    for edge in edges {
        let mut cells = edge.line.cells();
        cells.retain(|cell| !taken.contains(cell));
        let is_mutual = edge.ways[0] == edge.ways[1];
        for (cost, sense) in edge.ways.into_iter().zip([1, -1]).take(if is_mutual { 1 } else { 2 })
        {
            if let Some(&tip) = cells.last().filter(|_| cost.is_some() && !is_mutual) {
                let tone = if edge.is_on_path { Tone::Notice } else { Tone::Plain };
                sheet.put(tip, tone, edge.line.arrow(sense, sheet.is_ascii()));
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
        let trouble = |&(index, &cell): &(usize, &Point)| {
            let clashes =
                |margin| covered(cell, margin).filter(|cell| taken.contains(cell)).count();
            (clashes(0), traffic[&cell], clashes(1), index.abs_diff(ideal))
        };
        if let Some((_, &cell)) = cells.iter().enumerate().min_by_key(trouble) {
            sheet.centre(cell, &Tone::G.of(&cost));
            taken.extend(covered(cell, 0));
        }
    }
}
