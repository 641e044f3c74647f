//! The formula's field, wrapped over rows, since a derived bound is seldom as short as one.

use std::ops::Range;

use ratatui::layout::Position;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::explain::{Phrase, Tone};
use crate::tui::widgets::TextField;

const PROMPT: &str = "h = ";

pub struct WrappedField<'a> {
    text: &'a str,
    cursor: usize,
    /// The byte at which each row starts.
    starts: Vec<usize>,
}

impl<'a> WrappedField<'a> {
    /// Rows break after a space where they can, and leave a column for the cursor.
    pub fn new(input: &'a TextField, width: u16) -> Self {
        let (text, room) = (input.text(), usize::from(width).saturating_sub(PROMPT.len() + 1));
        let (mut starts, mut used) = (vec![0], 0);
        for (at, character) in text.char_indices() {
            let (start, own) = (starts[starts.len() - 1], character.width().unwrap_or(0));
            if used + own > room && at > start {
                let next = text[start..at].rfind(' ').map_or(at, |space| start + space + 1);
                starts.push(next);
                used = text[next..at].width();
            }
            used += own;
        }
        Self { text, cursor: input.before_cursor().len(), starts }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    fn row_of(&self, byte: usize) -> usize {
        self.starts.partition_point(|&start| start <= byte) - 1
    }

    fn end_of(&self, row: usize) -> usize {
        self.starts.get(row + 1).copied().unwrap_or(self.text.len())
    }

    fn column_of(&self, byte: usize) -> usize {
        PROMPT.len() + self.text[self.starts[self.row_of(byte)]..byte].width()
    }

    /// At most `most` rows, the cursor's among them, and one more that marks the mistake or is blank.
    pub fn lines(&self, most: usize, mistake: Option<Range<usize>>) -> (Vec<Phrase>, Position) {
        let first = (self.row_of(self.cursor) + 1).saturating_sub(most);
        let shown = first..self.len().min(first + most);
        let line = |row: usize| {
            let margin = match row {
                0 => Tone::H.of(PROMPT),
                _ if row == first || row + 1 == shown.end && shown.end < self.len() => {
                    Tone::Faint.of("…")
                }
                _ => Phrase::default(),
            };
            margin.padded(PROMPT.len())
                + Tone::Strong.of(&self.text[self.starts[row]..self.end_of(row)])
        };
        let mut lines: Vec<_> = shown.clone().map(line).collect();
        let mut cursor_line = self.row_of(self.cursor) - first;
        match mistake.filter(|bytes| shown.contains(&self.row_of(bytes.start))) {
            Some(Range { start, end }) => {
                let row = self.row_of(start);
                let carets = "^".repeat(self.text[start..end.min(self.end_of(row))].width().max(1));
                lines.insert(
                    row - first + 1,
                    Tone::Bad.of(" ".repeat(self.column_of(start)) + &carets),
                );
                cursor_line += usize::from(cursor_line > row - first);
            }
            None => lines.push(Phrase::default()),
        }
        (lines, Position::new(self.column_of(self.cursor) as u16, cursor_line as u16))
    }
}
