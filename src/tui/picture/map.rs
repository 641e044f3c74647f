//! A graph: its places by name, its links with their costs, and how far the search has come.

use std::ops::Range;

use ratatui::layout::Rect;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_segmentation::UnicodeSegmentation;

use super::edges::{annotate, edges};
use super::viewport::Point;
use super::visits::PlaceStatus;
use super::{NodePicture, Viewport, beside_legend, lines};
use crate::explain::{Phrase, Tone};
use crate::model::{Link, ObjectId};
use crate::source::text::number;
use crate::tui::shell::Chrome;
use crate::tui::widgets::Canvas;

/// Beyond this, more room only makes the links hard to follow.
const WIDEST_PITCH: Point = (24, 6);

/// The lengths to which names may be cut.
const NAMES: Range<usize> = 3..16;

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, shown: &NodePicture<'_>, links: &[Link]) {
    let grid = &shown.places.grid;
    let gaps = ((grid.rows[0].len() as i32 - 1).max(1), (grid.rows.len() as i32 - 1).max(1));
    let path = if canvas.is_ascii() { "*" } else { "━" };
    let marks =
        [(Tone::Good, "( )", "open"), (Tone::Plain, "[ ]", "closed"), (Tone::Notice, path, "path")];
    let area = beside_legend(
        canvas,
        area,
        (gaps.0 * WIDEST_PITCH.0, gaps.1 * 3 + 1),
        &shown.legend(&marks),
    );

    let road = links
        .iter()
        .filter_map(|link| link.cost)
        .map(|cost| number(cost).len() as i32)
        .fold(2, i32::max);
    let (labels, width) = labels(shown, (i32::from(area.width) - gaps.0 * road) / (gaps.0 + 1));

    // With room to spare, each place has its f above it, and the top row needs a row for that.
    let top = i32::from(i32::from(area.height) >= gaps.1 * 5 + 2);
    let across = ((i32::from(area.width) - width) / gaps.0).min(WIDEST_PITCH.0).max(width + road);
    let pitch = (across, ((i32::from(area.height) - 1 - top) / gaps.1).clamp(2, WIDEST_PITCH.1));
    let spot =
        |row: usize, col: usize| (width / 2 + col as i32 * pitch.0, top + row as i32 * pitch.1);
    let spots: FxHashMap<_, _> =
        grid.cells().map(|(place, row, col)| (place, spot(row, col))).collect();
    let last = spot(grid.rows.len() - 1, grid.rows[0].len() - 1);
    let size = (last.0 + (width + 1) / 2, last.1 + 1);
    let focus = shown.here().and_then(|here| spots.get(&here).copied()).unwrap_or_default();
    let mut viewport = Viewport::new(canvas, area, size, focus);

    let edges = edges(shown, links, &spots, size, pitch);
    for is_heavy in [false, true] {
        let alike = edges.iter().filter(|edge| edge.is_on_path == is_heavy);
        lines::draw(&mut viewport, alike.map(|edge| &edge.line), is_heavy);
    }
    let crossed: FxHashSet<_> = edges.iter().flat_map(|edge| edge.line.cells()).collect();
    let mut taken = FxHashSet::default();
    for ((place, ..), label) in grid.cells().zip(&labels) {
        let ((x, y), width) = (spots[&place], label.width() as i32);
        viewport.centre((x, y), label);
        taken.extend((0..width).map(|dx| (x - width / 2 + dx, y)));
        if Some(place) == shown.here() {
            viewport.shade((x - width / 2, y), width, Chrome::Highlight);
        }
        if let Some(PlaceStatus { is_open, f: Some(f), .. }) =
            shown.visit(place).filter(|_| top > 0)
        {
            let f = if is_open { Tone::Good } else { Tone::Faint }.of(format!("f {}", number(f)));
            let cells = |left: i32| (left..left + f.width() as i32).map(move |x| (x, y - 1));
            let is_spoilt = |cell: &Point| crossed.contains(cell) || !(0..size.0).contains(&cell.0);
            let places = [x - f.width() as i32 / 2, x + 1, x - f.width() as i32];
            let left = places
                .into_iter()
                .min_by_key(|&left| cells(left).filter(is_spoilt).count())
                .unwrap_or(x);
            viewport.write((left, y - 1), &f);
            taken.extend(cells(left));
        }
    }
    annotate(&mut viewport, &edges, taken);
    viewport.mark_edges();
}

/// Every place's label, and the widest's width. Names are cut to `room` if that brings the whole
/// map into view, and leaves them distinct.
fn labels(shown: &NodePicture<'_>, room: i32) -> (Vec<Phrase>, i32) {
    let places = || shown.places.grid.cells().map(|(place, ..)| place);
    let cut = |place, letters| shown.name(place).graphemes(true).take(letters).collect::<String>();
    let is_distinct = |&letters: &usize| {
        let mut seen = FxHashSet::default();
        places().all(|place| seen.insert(cut(place, letters)))
    };
    let wanted = usize::try_from(room - 2).ok().filter(|&letters| letters >= NAMES.start);
    let letters = (wanted.unwrap_or(NAMES.end / 2)..NAMES.end).find(is_distinct);
    let letters = letters.unwrap_or(usize::MAX);
    let labels: Vec<_> = places().map(|place| label(shown, place, &cut(place, letters))).collect();
    let width = labels.iter().map(Phrase::width).max().unwrap_or(0) as i32;
    (labels, width)
}

/// Brackets tell open from closed, with or without colour.
fn label(shown: &NodePicture<'_>, place: ObjectId, name: &str) -> Phrase {
    let (tone, left, right) = match shown.visit(place) {
        None => (Tone::Plain, " ", " "),
        Some(visit) if visit.is_open => (Tone::Good, "(", ")"),
        Some(_) if shown.path.contains(&place) => (Tone::Notice, "[", "]"),
        Some(_) => (Tone::Plain, "[", "]"),
    };
    let name = tone.of(left) + tone.of(name);
    let name = shown.pieces(place).fold(name, |label, piece| label + " " + piece.face);
    name + tone.of(right)
}
