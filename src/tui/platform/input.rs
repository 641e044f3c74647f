//! What the user does, whichever host reports it.

use ratatui::layout::Position;

pub enum Input {
    Key(KeyPress),
    Paste(String),
    Click(Position),
    /// The pointer has moved since a click, with its button still down.
    Drag(Position),
    Release,
    /// The wheel turned here, and acts as this key.
    Wheel(Position, KeyCode),
    /// Anything else that calls for a new frame, such as a resize.
    Redraw,
}

/// Shift shows in the character itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct KeyPress {
    pub code: KeyCode,
    pub ctrl: bool,
    pub alt: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyCode {
    Char(char),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Tab,
    BackTab,
    Enter,
    Esc,
    Backspace,
    Delete,
}

impl From<KeyCode> for KeyPress {
    fn from(code: KeyCode) -> Self {
        Self { code, ctrl: false, alt: false }
    }
}
