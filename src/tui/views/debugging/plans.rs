//! Plans side by side.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::Rect;

use crate::explain::Table;
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll, columns, rows};

/// Up to two plans, which scroll together.
#[derive(Default)]
pub struct Plans {
    tables: Vec<(String, Table)>,
    widest: usize,
    scrolls: [Scroll; 2],
}

impl Plans {
    pub fn new(tables: Vec<(String, Table)>) -> Self {
        let width =
            |(_, table): &(String, Table)| table.widths().iter().map(|width| width + 2).sum();
        Self { widest: tables.iter().map(width).max().unwrap_or(0), tables, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    pub fn scroll(&mut self, motion: Motion) {
        self.scrolls.iter_mut().for_each(|scroll| scroll.go(motion));
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, is_focused: bool) {
        let height = |(_, table): &(String, Table)| Fill(table.rows.len().min(12) as u16 + 3);
        let places = match &self.tables[..] {
            [] => {
                canvas.pane(area, Frame::default());
                return;
            }
            [_] => [area; 2],
            _ if self.widest + 4 <= usize::from(area.width) / 2 => columns(area, [Fill(1); 2]),
            [first, second, ..] => rows(area, [height(first), height(second)]),
        };
        for (((title, table), scroll), place) in self.tables.iter().zip(&self.scrolls).zip(places) {
            let inside = canvas.pane(place, Frame::new(title).focused(is_focused));
            canvas.whole_table(inside, scroll, table, 0);
        }
    }
}
