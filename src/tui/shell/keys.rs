//! Bindings: the one table from which dispatch, the footer, help and the palette all derive.

use super::{Context, View};
use crate::tui::platform::{KeyCode, KeyPress};
use crate::tui::widgets::Motion;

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

/// What the user is told about a binding.
#[derive(Clone, Copy, Debug)]
pub struct Hint {
    /// Key names with spaces between, such as `"Space →"` or `"Ctrl-C"`.
    keys: &'static str,
    pub name: &'static str,
    /// A line of help that it shares with its neighbours, in place of their names.
    pub group: Option<&'static str>,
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
    pub fn new(keys: &'static str, name: &'static str, run: fn(&mut V, &mut Context<'_>)) -> Self {
        Self { hint: Hint { keys, name, group: None, footer: None, section: None }, run }
    }

    pub fn footer(mut self, word: &'static str) -> Self {
        self.hint.footer = Some(word);
        self
    }

    pub fn group(mut self, help: &'static str) -> Self {
        self.hint.group = Some(help);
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

    pub fn key_list(&self) -> &'static str {
        self.keys
    }

    /// Whether a view has taken this global binding's keys.
    pub fn is_shadowed_by(&self, own: &[Hint]) -> bool {
        self.keys().all(|key| own.iter().flat_map(Hint::keys).any(|taken| taken == key))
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

pub fn scroll_bindings<V: View>() -> Vec<KeyBinding<V>> {
    let bind = KeyBinding::<V>::new;
    let [row, page, end] =
        ["down or up a row", "down or up a page", "to the first or the last row"];
    vec![
        bind("↓ j", "down a row", |view, _| view.scroll(Motion::Rows(1))).group(row),
        bind("↑ k", "up a row", |view, _| view.scroll(Motion::Rows(-1))).group(row),
        bind("PgDn ]", "down a page", |view, _| view.scroll(Motion::Pages(1))).group(page),
        bind("PgUp [", "up a page", |view, _| view.scroll(Motion::Pages(-1))).group(page),
        bind("K", "to the first row", |view, _| view.scroll(Motion::First)).group(end),
        bind("J", "to the last row", |view, _| view.scroll(Motion::Last)).group(end),
    ]
}
