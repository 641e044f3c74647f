//! One line of editable text.

use ratatui::layout::{Position, Rect};
use ratatui::widgets::Paragraph;
use tui_input::InputRequest::*;

use super::Canvas;
use crate::explain::Tone;
use crate::source::text::printable;
use crate::tui::platform::{KeyCode, KeyPress};
use crate::tui::theme::style_of;

#[derive(Default)]
pub struct TextField(tui_input::Input);

impl TextField {
    pub fn new(text: &str) -> Self {
        Self(printable(text).into_owned().into())
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    pub fn before_cursor(&self) -> String {
        self.text().chars().take(self.0.cursor()).collect()
    }

    /// Says whether the key was one for editing.
    pub fn type_key(&mut self, key: KeyPress) -> bool {
        use KeyCode::*;
        let request = match (key.code, key.ctrl, key.alt) {
            // Windows reports AltGr as Ctrl and Alt together.
            (Char(c), ctrl, alt) if ctrl == alt => InsertChar(c),
            (Backspace, false, true) | (Char('w'), true, _) => DeletePrevWord,
            (Backspace, false, _) | (Char('h'), true, _) => DeletePrevChar,
            (Delete, false, _) => DeleteNextChar,
            (Delete, true, _) => DeleteNextWord,
            (Left, false, _) | (Char('b'), true, _) => GoToPrevChar,
            (Right, false, _) | (Char('f'), true, _) => GoToNextChar,
            (Left, true, _) => GoToPrevWord,
            (Right, true, _) => GoToNextWord,
            (Home, ..) | (Char('a'), true, _) => GoToStart,
            (End, ..) | (Char('e'), true, _) => GoToEnd,
            (Char('u'), true, _) => DeleteLine,
            (Char('k'), true, _) => DeleteTillEnd,
            (Char('y'), true, _) => Yank,
            _ => return false,
        };
        self.0.handle(request);
        true
    }

    /// Inserts `text` in place of so many characters before the cursor. Line breaks become spaces.
    pub fn insert(&mut self, text: &str, replaced: usize) {
        let (chars, cursor) = (|| self.text().chars(), self.0.cursor());
        let before = String::from_iter(chars().take(cursor.saturating_sub(replaced)))
            + &printable(text.trim_end_matches(['\r', '\n']));
        let whole = String::from_iter(before.chars().chain(chars().skip(cursor)));
        self.0 = tui_input::Input::new(whole).with_cursor(before.chars().count());
    }

    /// How many columns have scrolled off the left of `area`.
    fn hidden(&self, area: Rect) -> usize {
        self.0.visual_scroll(area.width.saturating_sub(1).into())
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let hidden = self.hidden(area);
        let text = Paragraph::new(self.text()).style(style_of(Tone::Strong));
        canvas.widget(area, text.scroll((0, hidden.min(u16::MAX as usize / 2) as u16)));
        let column = self.0.visual_cursor().saturating_sub(hidden) as u16;
        canvas.keyboard = super::Keyboard::Text;
        canvas.cursor = Some(Position::new(area.x + column, area.y));
    }
}
