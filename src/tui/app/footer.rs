//! The last row: a notice, and as many key hints as fit. Clicking a hint presses its key.

use ratatui::layout::{Margin, Position, Rect};

use crate::explain::{Phrase, Tone};
use crate::tui::platform::KeyPress;
use crate::tui::shell::{Hint, key_named};
use crate::tui::widgets::Canvas;

const GAP: usize = 2;
/// On a narrower screen, `:` never takes the place of a view's own key.
const WIDE: u16 = 100;

#[derive(Default)]
pub struct Footer {
    pub notice: Option<Phrase>,
    buttons: Vec<(Rect, &'static str)>,
}

impl Footer {
    pub fn key_at(&self, at: Position) -> Option<KeyPress> {
        self.buttons.iter().find(|(area, _)| area.contains(at)).and_then(|(_, key)| key_named(key))
    }

    /// The global hints keep their place at the right, whatever else is left out.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, row: Rect, own: &[Hint], global: &[Hint]) {
        self.buttons.clear();
        let mut room = row.inner(Margin::new(1, 0));
        let mut global = labels(canvas, global);
        let widths =
            labels(canvas, own).into_iter().chain(global.clone()).map(|it| it.1.width() + GAP);
        if row.width < WIDE && (self.notice.is_some() || widths.sum::<usize>() > row.width.into()) {
            global.retain(|(key, _)| *key != ":");
        }
        for (key, label) in global.into_iter().rev() {
            let width = (label.width() as u16).min(room.width);
            self.place(canvas, Rect { x: room.right() - width, width, ..room }, key, &label);
            room.width = room.width.saturating_sub(width + GAP as u16);
        }
        if let Some(notice) = &self.notice {
            return canvas.text(room, notice);
        }
        for (key, label) in labels(canvas, own) {
            if label.width() > room.width.into() {
                break;
            }
            self.place(canvas, Rect { width: label.width() as u16, ..room }, key, &label);
            let taken = ((label.width() + GAP) as u16).min(room.width);
            room = Rect { x: room.x + taken, width: room.width - taken, ..room };
        }
    }

    fn place(&mut self, canvas: &mut Canvas<'_>, area: Rect, key: &'static str, label: &Phrase) {
        canvas.text(area, label);
        self.buttons.push((area, key));
    }
}

fn labels(canvas: &Canvas<'_>, hints: &[Hint]) -> Vec<(&'static str, Phrase)> {
    let label = |hint: &Hint| {
        let (key, word) = (hint.keys().next()?, hint.footer?);
        Some((key, canvas.spell(&(Tone::Accent.of(key) + " " + Tone::Faint.of(word)))))
    };
    hints.iter().filter_map(label).collect()
}
