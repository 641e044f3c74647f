//! Text whose parts have a semantic style, which a theme turns into colours.

use std::fmt;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::source::text::printable;

/// What a piece of text means to its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Faint,
    Strong,
    /// Titles, keys and whatever the eye should find first.
    Accent,
    Good,
    Bad,
    /// A value that has just changed, or a caution.
    Notice,
    F,
    G,
    H,
}

/// One line of text. It never holds a control character, whatever it was given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase(Vec<(Tone, String)>);

impl Tone {
    pub fn of(self, text: impl AsRef<str>) -> Phrase {
        Phrase(vec![(self, printable(text.as_ref()).into_owned())])
    }
}

impl Phrase {
    pub fn parts(&self) -> impl Iterator<Item = (Tone, &str)> {
        self.0.iter().map(|(tone, text)| (*tone, text.as_str()))
    }

    /// In terminal cells.
    pub fn width(&self) -> usize {
        self.parts().map(|(_, text)| text.width()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.parts().all(|(_, text)| text.is_empty())
    }

    /// Its words, all in one tone.
    pub fn toned(&self, tone: Tone) -> Self {
        tone.of(self.to_string())
    }

    /// Its words, with those that have no tone of their own in this one.
    pub fn plain_as(mut self, tone: Tone) -> Self {
        self.0.iter_mut().filter(|part| part.0 == Tone::Plain).for_each(|part| part.0 = tone);
        self
    }

    /// Without a first part that only indents or marks it.
    pub fn trimmed(&self) -> Self {
        let is_margin = |(_, text): &&(Tone, String)| text.trim_matches([' ', '▸']).is_empty();
        Self(self.0.iter().skip_while(is_margin).cloned().collect())
    }

    /// For a font without icons or box lines. Its width may change.
    pub fn in_ascii(&self) -> Self {
        Self(self.parts().map(|(tone, text)| (tone, ascii(text))).collect())
    }

    /// With spaces after it, up to a width.
    pub fn padded(self, width: usize) -> Self {
        let padding = " ".repeat(width.saturating_sub(self.width()));
        self + padding
    }

    pub fn join(phrases: impl IntoIterator<Item = Phrase>, separator: &str) -> Self {
        let joined = phrases.into_iter().reduce(|all, next| all + Tone::Faint.of(separator) + next);
        joined.unwrap_or_default()
    }
}

impl<T: AsRef<str>> From<T> for Phrase {
    fn from(text: T) -> Self {
        Tone::Plain.of(text)
    }
}

impl<T: Into<Phrase>> std::ops::Add<T> for Phrase {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts().try_for_each(|(_, text)| f.write_str(text))
    }
}

/// Text for a font without icons or box lines. Letters are kept, and icons are dropped.
pub fn ascii(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        plain.push_str(match c {
            '≥' => ">=",
            '≤' => "<=",
            '≠' => "!=",
            '→' => "->",
            '←' => "<-",
            '∞' => "inf",
            '€' => "EUR",
            '…' => "~",
            '↑' | '▲' => "^",
            '↓' | '▼' => "v",
            '▶' | '▸' | '›' => ">",
            '↺' => "R",
            '∅' => "0",
            '○' => "o",
            '★' => "G",
            '‹' => "<",
            '✓' => "+",
            '✗' | '×' => "x",
            '─' | '━' | '−' | '–' | '—' | '·' => "-",
            '│' | '║' => "|",
            '┃' | '▀'..='▟' => "#",
            '┄'..='╿' => "+",
            '‘' | '’' => "'",
            '“' | '”' => "\"",
            '\u{2800}' => " ",
            c if c.is_ascii() || c.is_alphanumeric() => {
                plain.push(c);
                continue;
            }
            c if c.width() == Some(1) => "*",
            _ => "",
        });
    }
    plain
}
