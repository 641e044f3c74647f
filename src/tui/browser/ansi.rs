//! Writes the rows that changed between two frames as escape codes, for xterm.js.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

pub fn changes(before: &Buffer, after: &Buffer, cursor: Option<Position>) -> String {
    // No cursor while drawing, and no wrapping after the last column.
    let mut text = String::from("\x1b[?25l\x1b[?7l");
    let width = usize::from(after.area.width.max(1));
    let mut old_rows = before.content.chunks(width);
    for (y, row) in after.content.chunks(width).enumerate() {
        if old_rows.next() != Some(row) || before.area != after.area {
            write_row(&mut text, y, row);
        }
    }
    if let Some(Position { x, y }) = cursor {
        let _ = write!(text, "\x1b[{};{}H\x1b[?25h", y + 1, x + 1);
    }
    text
}

fn write_row(text: &mut String, y: usize, row: &[Cell]) {
    let (mut x, mut style, mut must_place) = (0, None, true);
    while let Some(cell) = row.get(x) {
        if must_place {
            let _ = write!(text, "\x1b[{};{}H", y + 1, x + 1);
        }
        if style.replace(cell.style()) != Some(cell.style()) {
            write_style(text, cell);
        }
        let width = cell.symbol().width().max(1);
        // The terminal may take an emoji for one cell, so both are cleared and the next is placed.
        must_place = width > 1 || cell.symbol().chars().count() > 1;
        if must_place {
            let _ = write!(text, "\x1b[{width}X");
        }
        text.push_str(cell.symbol());
        x += width;
    }
}

fn write_style(text: &mut String, cell: &Cell) {
    text.push_str("\x1b[0");
    for (modifier, code) in [(Modifier::BOLD, ";1"), (Modifier::REVERSED, ";7")] {
        text.push_str(if cell.modifier.contains(modifier) { code } else { "" });
    }
    for (colour, code) in [(cell.fg, 38), (cell.bg, 48)] {
        if let Color::Indexed(index) = colour {
            let _ = write!(text, ";{code};5;{index}");
        }
    }
    text.push('m');
}
