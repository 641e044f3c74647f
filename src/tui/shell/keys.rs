//! Bindings: the one table from which dispatch, the footer and help all derive.

use super::Context;
use crate::tui::platform::{KeyCode, KeyPress};

const NAMED: [(KeyCode, &str); 15] = [
    (KeyCode::Char(' '), "Space"),
    (KeyCode::Left, "←"),
    (KeyCode::Right, "→"),
    (KeyCode::Up, "↑"),
    (KeyCode::Down, "↓"),
    (KeyCode::Home, "Home"),
    (KeyCode::End, "End"),
    (KeyCode::PageUp, "PgUp"),
    (KeyCode::PageDown, "PgDn"),
    (KeyCode::Tab, "Tab"),
    (KeyCode::BackTab, "Shift-Tab"),
    (KeyCode::Enter, "Enter"),
    (KeyCode::Esc, "Esc"),
    (KeyCode::Backspace, "Backspace"),
    (KeyCode::Delete, "Delete"),
];

/// As a binding's help, this puts its key on the row of the one before it.
pub const AS_ABOVE: &str = "";

/// What the user is told about a binding.
#[derive(Clone, Copy, Debug)]
pub struct Hint {
    /// Key names with spaces between, such as `"Space →"` or `"Ctrl-C"`.
    keys: &'static str,
    pub help: &'static str,
    /// Its word in the footer, which shows as many as fit, in the order of the table.
    pub footer: Option<&'static str>,
    /// The heading that help puts above it.
    pub section: Option<&'static str>,
}

/// Some keys, and what they do to a `V`.
pub struct KeyBinding<V> {
    pub hint: Hint,
    pub run: fn(&mut V, &mut Context<'_>),
}

impl<V> KeyBinding<V> {
    pub fn new(keys: &'static str, help: &'static str, run: fn(&mut V, &mut Context<'_>)) -> Self {
        Self { hint: Hint { keys, help, footer: None, section: None }, run }
    }

    pub fn footer(mut self, word: &'static str) -> Self {
        self.hint.footer = Some(word);
        self
    }

    pub fn section(mut self, heading: &'static str) -> Self {
        self.hint.section = Some(heading);
        self
    }

    pub fn find(table: Vec<Self>, key: KeyPress) -> Option<Self> {
        let name = name_of(key)?;
        table.into_iter().find(|binding| binding.hint.keys().any(|key| key == name))
    }
}

impl Hint {
    pub fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.keys.split(' ')
    }
}

fn name_of(key: KeyPress) -> Option<String> {
    match key.code {
        KeyCode::Char(c) if key.ctrl && !key.alt => {
            Some(format!("Ctrl-{}", c.to_ascii_uppercase()))
        }
        KeyCode::Char(c) if key.alt && !key.ctrl => Some(format!("Alt-{}", c.to_ascii_uppercase())),
        KeyCode::Char(c) if c != ' ' => Some(c.into()),
        code => NAMED.iter().find(|(named, _)| *named == code).map(|&(_, name)| name.into()),
    }
}

/// The key that a binding table calls `name`.
pub fn key_named(name: &str) -> Option<KeyPress> {
    if let Some((code, _)) = NAMED.iter().find(|(_, known)| *known == name) {
        return Some((*code).into());
    }
    let (ctrl, alt) = (name.starts_with("Ctrl-"), name.starts_with("Alt-"));
    let letter = match name.split_once('-').filter(|_| ctrl || alt) {
        Some((_, letter)) => letter.to_ascii_lowercase(),
        None => name.to_owned(),
    };
    letter.parse().ok().map(|c| KeyPress { code: KeyCode::Char(c), ctrl, alt })
}
