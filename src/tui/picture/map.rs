//! A graph: its places by name, its links with their costs, and how far the search has come.

use ratatui::layout::Rect;
use ratatui::widgets::Clear;
use rustc_hash::{FxHashMap, FxHashSet};

use super::camera::Scale;
use super::edges::{annotate, edges};
use super::names::shortened;
use super::viewport::Point;
use super::{Easel, NodePicture, Placement, Viewport, beside_legend, lines, roads};
use crate::explain::{Phrase, Tone};
use crate::model::{Grid, Link, ObjectId};
use crate::source::text::number;
use crate::tui::theme::Chrome;
use crate::tui::widgets::Canvas;

/// Beyond this, more room only makes the links hard to follow.
const WIDEST_PITCH: Point = (24, 6);

/// The most and the fewest letters to which names are cut.
const LETTERS: (usize, usize) = (15, 1);
/// The least room for a place with things in it: its name, a line of them, and a line of link.
const SMALLEST_LOT: Point = (10, 3);

/// Where the places go.
struct Spacing {
    pitch: Point,
    /// The room for a label, and the rows above and below it.
    width: i32,
    above: i32,
    below: i32,
}

fn cells(grid: &Grid) -> Point {
    (grid.rows[0].len() as i32, grid.rows.len() as i32)
}

fn lot(area: Rect, grid: &Grid) -> Point {
    let (columns, rows) = cells(grid);
    (i32::from(area.width) / columns, (i32::from(area.height) + 1) / rows)
}

pub fn has_room_for_contents(area: Rect, grid: &Grid) -> bool {
    lot(area, grid).0 >= SMALLEST_LOT.0 && lot(area, grid).1 >= SMALLEST_LOT.1
}

pub fn has_room_for_names(area: Rect, grid: &Grid) -> bool {
    lot(area, grid).0 >= 6 && lot(area, grid).1 >= 2
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, shown: &NodePicture<'_>, links: &[Link]) {
    draw_with(canvas, area, shown, links, None);
}

/// `None` if it had to be shown as a list.
pub fn draw_with(
    canvas: &mut Canvas<'_>,
    area: Rect,
    shown: &NodePicture<'_>,
    links: &[Link],
    easel: Option<&Easel<'_>>,
) -> Option<Placement> {
    let grid = &shown.places.grid;
    let (columns, rows) = cells(grid);
    let gaps = ((columns - 1).max(1), (rows - 1).max(1));
    let path = if canvas.is_ascii() { "*" } else { "━" };
    let mut marks = vec![(Tone::Good, "( )", "open"), (Tone::Plain, "[ ]", "closed")];
    marks.push((Tone::Notice, path, "path"));
    if area.width > 60 {
        marks.extend([(Tone::Accent, "▸", "start"), (Tone::Accent, "★", "goal")]);
    }
    let needs = (gaps.0 * WIDEST_PITCH.0, gaps.1 * 3 + 2);
    let (whole, area) = (area, beside_legend(canvas, area, needs, &shown.legend(&marks)));

    let costs = links.iter().filter_map(|link| link.cost);
    let road = costs.map(|cost| number(cost).len() as i32).fold(2, i32::max);
    // The marks of the start and the goal stand outside their labels.
    let margin = i32::from(shown.places.trail.is_some());
    let (across, down) = (i32::from(area.width) - 2 * margin, i32::from(area.height));
    let labels = labels(shown, [road, 1].map(|road| (across - gaps.0 * road) / columns));
    let spacing = if shown.contents.is_some() {
        let (width, height) = lot(area, grid);
        let pitch = (width.min(WIDEST_PITCH.0 * 3 / 2), height.min(WIDEST_PITCH.1 + 2));
        Spacing { pitch, width: pitch.0 - 1, above: 0, below: pitch.1 - 2 }
    } else {
        let width = labels.iter().map(Phrase::width).max().unwrap_or(0) as i32;
        // With room to spare, each place has its scores above it, and so has the top row.
        let above = i32::from(margin > 0 && down >= gaps.1 * 3 + 2);
        let pitch = (
            ((across - width) / gaps.0).min(WIDEST_PITCH.0).max(width + 1),
            ((down - 1 - above) / gaps.1).clamp(2, WIDEST_PITCH.1),
        );
        Spacing { pitch, width, above, below: 0 }
    };
    let Spacing { pitch, width, above, below } = spacing;
    let spot = |col: i32, row: i32| (margin + width / 2 + col * pitch.0, above + row * pitch.1);
    let spots: FxHashMap<_, _> =
        grid.cells().map(|(place, row, col)| (place, spot(col as i32, row as i32))).collect();
    let last = spot(columns - 1, rows - 1);
    let size = (last.0 + (width + 1) / 2 + margin, last.1 + 1 + below);
    let highlights =
        Vec::from_iter(shown.here().into_iter().chain(shown.highlights.iter().copied()));
    let focus = highlights.first().and_then(|it| spots.get(it).copied()).unwrap_or_default();
    let square = |[col, row]: [u32; 2]| spot(col as i32, row as i32);
    let focus = easel.map_or(focus, |it| square(it.cursor));
    let (edges, mut taken) = (edges(shown, links, &spots, size, pitch), FxHashSet::default());
    for ((place, ..), label) in grid.cells().zip(&labels) {
        let ((x, y), length) = (spots[&place], label.width() as i32);
        let is_start = shown.path.first() == Some(&place);
        let [before, after] = [is_start, shown.survey.goals.contains(&place)].map(i32::from);
        taken.extend((-before..length + after).map(|dx| (x - length / 2 + dx, y)));
    }
    let wanted = taken.iter().filter(|_| above > 0).map(|&(x, y)| (x, y - 1)).collect();
    let annotations = annotate(&edges, &mut taken, &wanted, canvas.is_ascii());
    if !annotations.is_true
        && easel.is_none()
        && shown.contents.is_none()
        && shown.places.trail.is_some()
    {
        canvas.widget(whole, Clear);
        roads::draw(canvas, whole, shown, links);
        return None;
    }
    let mut viewport = Viewport::new(canvas, area, size, focus);
    for (col, row) in
        (0..rows * columns).filter(|_| easel.is_some()).map(|it| (it % columns, it / columns))
    {
        viewport.put(spot(col, row), Tone::Faint, "+");
    }
    for is_heavy in [false, true] {
        let alike = edges.iter().filter(|edge| edge.is_on_path == is_heavy);
        lines::draw(&mut viewport, alike.map(|edge| &edge.line), is_heavy);
    }
    annotations.draw(&mut viewport);
    for ((place, ..), label) in grid.cells().zip(&labels) {
        let ((x, y), length) = (spots[&place], label.width() as i32);
        let mut write = |(x, y): Point, phrase: &Phrase| {
            // Half a name could be taken for another.
            if viewport.shows((x, y), phrase.width() as i32) || Some(place) == shown.here() {
                viewport.write((x, y), phrase);
            }
            taken.extend((x..x + phrase.width() as i32).map(|x| (x, y)));
        };
        let left = x - length / 2;
        write((left, y), label);
        let is_blank = i32::from(shown.visit(place).is_none());
        if shown.path.first() == Some(&place) {
            write((left - 1 + is_blank, y), &Tone::Accent.of("▸"));
        }
        if shown.survey.goals.contains(&place) {
            write((left + length - is_blank, y), &Tone::Accent.of("★"));
        }
        let inside = shown.contents.map(|it| it(place, (width as usize - 2, below as usize)));
        let inside = inside.unwrap_or_default();
        let widest = inside.iter().map(Phrase::width).max().unwrap_or(0);
        for (line, y) in inside.into_iter().zip(y + 1..) {
            write((x - widest as i32 / 2 - 1, y), &(Phrase::from(" ") + line).padded(widest + 2));
        }
        if let Some((_, fault)) =
            easel.and_then(|it| it.estimates.faults.iter().find(|it| it.0 == place))
        {
            let (tone, is_goal) = (
                fault.parts().next().map_or(Tone::Bad, |it| it.0),
                shown.survey.goals.contains(&place),
            );
            viewport.put((left + length - is_blank + i32::from(is_goal), y), tone, "!");
        }
        if highlights.contains(&place) && easel.is_none() {
            viewport.shade((left, y), length, Chrome::Highlight);
        }
    }
    let crossed: FxHashSet<_> = edges.iter().flat_map(|edge| edge.line.cells()).collect();
    for (place, ..) in grid.cells().filter(|_| above > 0) {
        let ((x, y), scores) = (spots[&place], scores(shown, place, pitch.0 - 2));
        let length = scores.width() as i32;
        let cells = |left: i32, margin: i32| {
            (left - margin..left + length + margin).map(move |x| (x, y - 1))
        };
        let is_free = |&left: &i32| {
            length > 0
                && viewport.shows((left, y - 1), length)
                && cells(left, 0).all(|it| !taken.contains(&it))
        };
        let lefts = [x - length / 2, x + 1, x - length].into_iter().filter(is_free);
        let best =
            lefts.min_by_key(|&left| cells(left, 0).filter(|it| crossed.contains(it)).count());
        if let Some(left) = best.or_else(|| (x - length..=x).rev().find(is_free)) {
            viewport.write((left, y - 1), &scores);
            // One space alone could pass for that between thousands.
            taken.extend(cells(left, 2));
        }
    }
    if let Some(Easel { cursor, picked, .. }) = easel {
        for (at, chrome) in
            picked.iter().map(|it| (it, Chrome::Selection)).chain([(cursor, Chrome::Highlight)])
        {
            viewport.shade((square(*at).0 - width / 2, square(*at).1), width, chrome);
        }
    }
    let ((left, top), first) = (viewport.origin(), spot(0, 0));
    viewport.mark_edges();
    let origin = (left + first.0 - pitch.0 / 2, top + first.1 - pitch.1 / 2);
    let scale = Scale { characters: pitch, squares: (1, 1) };
    Some(Placement { area, origin, scale, size: (columns, rows), closest: 0 })
}

/// A place's h, after its f if there is room for both.
pub(super) fn scores(shown: &NodePicture<'_>, place: ObjectId, room: i32) -> Phrase {
    let h = shown.h(place).map(|h| Tone::H.of(format!("h{}", number(h))));
    let f = shown.visit(place).and_then(|visit| {
        Some(
            if visit.is_open { Tone::Good } else { Tone::Faint }
                .of(format!("f{}", number(visit.f?))),
        )
    });
    let both = Phrase::join(f.into_iter().chain(h.clone()), " ");
    if both.width() as i32 <= room { both } else { h.unwrap_or_default() }
}

/// Names are cut to leave room for the costs, or failing that to bring the whole map into view.
/// If nothing does that, they stay readable.
fn labels(shown: &NodePicture<'_>, [roomy, tight]: [i32; 2]) -> Vec<Phrase> {
    let places = || shown.places.grid.cells().map(|(place, ..)| place);
    let names: Vec<_> = places().map(|place| shown.name(place)).collect();
    let within = |room: i32, fewest: usize| {
        let most = usize::try_from(room - 2).ok()?;
        let mut cuts = (fewest..=most.min(LETTERS.0)).rev().map(|it| shortened(&names, it));
        cuts.find(|cut| cut.iter().all(|name| Phrase::from(name).width() <= most))
    };
    let cut = within(roomy, 3).or_else(|| within(tight, LETTERS.1));
    let cut = cut.unwrap_or_else(|| shortened(&names, LETTERS.0 / 2));
    places().zip(&cut).map(|(place, name)| label(shown, place, name)).collect()
}

/// Brackets tell open from closed, with or without colour.
pub(super) fn label(shown: &NodePicture<'_>, place: ObjectId, name: &str) -> Phrase {
    let (tone, left, right) = match shown.visit(place) {
        None if shown.contents.is_some() => (Tone::Accent, " ", " "),
        None => (Tone::Plain, " ", " "),
        Some(visit) if visit.is_open => (Tone::Good, "(", ")"),
        Some(_) if shown.path.contains(&place) => (Tone::Notice, "[", "]"),
        Some(_) => (Tone::Plain, "[", "]"),
    };
    let name = tone.of(left) + tone.of(name);
    let name = shown.pieces(place).fold(name, |label, piece| label + " " + piece.face);
    name + tone.of(right)
}
