//! A scroll position in a list or a text, and the keys that move it.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::state_columns::ShownColumns;

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    Rows(isize),
    Pages(isize),
    First,
    Last,
}

/// The selected row of a table, or the top line of a text.
#[derive(Clone, Debug, Default)]
pub struct Scroll {
    position: Option<usize>,
    /// Recorded while drawing, for paging and for clicks.
    seen: Cell<Seen>,
    /// The row on each line of a table, where a row may take several.
    pub(super) lines: RefCell<Vec<usize>>,
    pub(super) columns: RefCell<ShownColumns>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    area: Rect,
    top: usize,
    positions: usize,
    /// The row that a first move selects. A text has none.
    home: Option<usize>,
}

impl Scroll {
    pub fn at(position: usize) -> Self {
        Self { position: Some(position), ..Self::default() }
    }

    pub fn selected(&self) -> Option<usize> {
        self.position
    }

    pub fn select(&mut self, position: Option<usize>) {
        self.position = position;
    }

    pub fn go(&mut self, motion: Motion) {
        let seen = self.seen.get();
        let Some(last) = seen.positions.checked_sub(1) else { return };
        let from = self.position.or(seen.home).unwrap_or(0).min(last);
        let page = match self.lines.borrow()[..] {
            [first, .., last] => last + 1 - first,
            _ => seen.area.height.into(),
        };
        let to = match motion {
            Motion::Rows(_) if self.position.is_none() && seen.home.is_some() => from,
            Motion::Rows(rows) => from.saturating_add_signed(rows),
            Motion::Pages(pages) => from.saturating_add_signed(pages * page as isize),
            Motion::First => 0,
            Motion::Last => last,
        };
        self.position = Some(to.min(last));
    }

    /// Selects the row of a table that was clicked, and says whether there was one.
    pub fn click(&mut self, at: Position) -> bool {
        let seen = self.seen.get();
        let line = usize::from(at.y.saturating_sub(seen.area.y));
        let row = self.lines.borrow().get(line).copied().filter(|_| seen.area.contains(at));
        self.position = row.or(self.position);
        row.is_some()
    }

    /// As [`Self::click`], but says whether the row was already selected.
    pub fn click_again(&mut self, at: Position) -> bool {
        let before = self.position;
        self.click(at) && self.position == before
    }

    /// The rows to show: those around the selection, or else around `home`.
    pub(super) fn show_rows(&self, area: Rect, len: usize, home: usize) -> Range<usize> {
        let (height, last) = (usize::from(area.height), len.saturating_sub(1));
        let top = self.position.map_or(0, |_| self.seen.get().top);
        let wanted = self.position.unwrap_or(home).min(last);
        let top = top.max((wanted + 1).saturating_sub(height)).min(wanted);
        let top = top.min(len.saturating_sub(height));
        self.seen.set(Seen { area, top, positions: len, home: Some(home.min(last)) });
        top..len.min(top + height)
    }

    /// Records the row on each line, once wrapping has settled that.
    pub(super) fn show_lines(&self, rows: Vec<usize>) {
        let seen = self.seen.get();
        self.seen.set(Seen { top: rows.first().copied().unwrap_or(seen.top), ..seen });
        self.lines.replace(rows);
    }

    /// The first line to show.
    pub(super) fn show_text(&self, area: Rect, len: usize) -> usize {
        let last = len.saturating_sub(area.height.into());
        let top = self.position.unwrap_or(0).min(last);
        self.seen.set(Seen { area, top, positions: last + 1, home: None });
        top
    }
}
