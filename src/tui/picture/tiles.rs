//! A board with nothing on it but tiles, such as a sliding puzzle.

use ratatui::layout::Rect;

use super::viewport::Point;
use super::{NodePicture, Viewport, beside_legend, tone};
use crate::explain::{Phrase, Tone};
use crate::model::{Places, Shape};
use crate::tui::theme::Chrome;
use crate::tui::widgets::Canvas;

/// A tile's outline, for each figure in turn, so that they differ in more than colour.
const OUTLINES: [[&str; 6]; 2] = [["┏", "━", "┓", "┃", "┗", "┛"], ["╭", "─", "╮", "│", "╰", "╯"]];
const PLAIN_OUTLINES: [[&str; 6]; 2] =
    [["#", "=", "#", "#", "#", "#"], ["+", "-", "+", "|", "+", "+"]];
const BRACKETS: [[&str; 2]; 2] = [["[", "]"], ["(", ")"]];

pub fn suits(places: &Places) -> bool {
    let is_bare =
        places.trail.is_none() && places.barrier.is_none() && places.grid.walls.is_empty();
    let has_blocks = places.grid.rows.iter().flatten().any(Option::is_none);
    let is_tiled = places.figures.iter().any(|figure| matches!(figure.shape, Shape::Tiles(_)));
    is_bare && is_tiled && !has_blocks
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, shown: &NodePicture<'_>) {
    let grid = &shown.places.grid;
    let tiles: Vec<_> = grid
        .cells()
        .filter_map(|(cell, row, col)| Some((shown.pieces(cell).next()?, row, col)))
        .collect();
    let widest = tiles.iter().map(|tile| tile.0.face.width() as i32).max().unwrap_or(1);
    let size = |(width, height): Point| {
        (grid.rows[0].len() as i32 * width, grid.rows.len() as i32 * height)
    };
    let fits =
        |&tile: &Point| size(tile).0 <= area.width.into() && size(tile).1 <= area.height.into();
    let larger = [(widest.max(7) + 4, 5), (widest.max(3) + 4, 3)].into_iter().find(fits);
    let tile = larger.unwrap_or((widest + 3, 1));

    let outlines = if canvas.is_ascii() { PLAIN_OUTLINES } else { OUTLINES };
    let legend = shown.places.figures.iter().enumerate().filter_map(|(rank, figure)| {
        let [left, _, right, ..] = outlines[rank % 2];
        let sample = if tile.1 > 1 { [left, right] } else { BRACKETS[rank % 2] };
        Some(
            tone(figure.colour).of(sample.concat())
                + " "
                + Tone::Faint.of(figure.caption.as_ref()?),
        )
    });
    let area = beside_legend(canvas, area, size(tile), &legend.collect::<Vec<Phrase>>());
    let mut viewport = Viewport::new(canvas, area, size(tile), (0, 0));
    for (piece, row, col) in tiles {
        let (x, y) = (col as i32 * tile.0, row as i32 * tile.1);
        let mut face = piece.face.toned(Tone::Strong);
        if tile.1 > 1 {
            outline(&mut viewport, (x, y), tile, piece.tone, outlines[piece.rank % 2]);
        } else {
            let [left, right] = BRACKETS[piece.rank % 2].map(|bracket| piece.tone.of(bracket));
            face = left + face + right;
        }
        (1..tile.1 - 1)
            .for_each(|dy| viewport.shade((x + 1, y + dy), tile.0 - 2, Chrome::Selection));
        viewport.centre((x + tile.0 / 2, y + tile.1 / 2), &face);
    }
    viewport.mark_edges();
}

fn outline(
    viewport: &mut Viewport<'_, '_>,
    (x, y): Point,
    (width, height): Point,
    tone: Tone,
    glyphs: [&str; 6],
) {
    let [top_left, across, top_right, down, bottom_left, bottom_right] = glyphs;
    for dy in 0..height {
        let [left, fill, right] = match dy {
            0 => [top_left, across, top_right],
            _ if dy == height - 1 => [bottom_left, across, bottom_right],
            _ => [down, " ", down],
        };
        viewport.put((x, y + dy), tone, &[left, &fill.repeat(width as usize - 2), right].concat());
    }
}
