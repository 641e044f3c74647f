//! Tables as CSV and Markdown, in which users' text stays text.

use std::io::{self, Write};

use crate::explain::{Align, Heading, NO_NUMBER, Phrase, Table};
use crate::source::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum TableFormat {
    /// For a spreadsheet
    Csv,
    /// For a handout, with the verdict below
    Markdown,
}

impl TableFormat {
    /// CSV has no place for the `notes`.
    pub fn write(self, table: &Table, notes: &[Phrase], out: &mut dyn Write) -> io::Result<()> {
        let mut rows = table.rows.iter().map(|row| row.iter().map(Phrase::to_string));
        if self == Self::Csv {
            csv_row(out, table.headings.iter().map(|it| csv_text(&it.title.to_string())))?;
            let cell = |(text, heading): (String, &Heading)| match heading.align {
                Align::Number if text == NO_NUMBER => String::new(),
                Align::Number => text.replace(' ', ""),
                _ => csv_text(&text),
            };
            return rows.try_for_each(|row| csv_row(out, row.zip(&table.headings).map(cell)));
        }
        markdown_headings(out, &table.headings)?;
        for row in rows {
            markdown_row(out, row.map(|cell| markdown_text(&cell)))?;
        }
        // As a list, so that a name never opens a line, where more characters have a meaning.
        writeln!(out)?;
        notes.iter().try_for_each(|note| writeln!(out, "- {}", markdown_text(&note.to_string())))
    }
}

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first.
pub fn csv_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}

/// The row is made in memory, since the `csv` crate would hide a closed pipe in an error of its own.
pub fn csv_row(out: &mut dyn Write, cells: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    row.write_record(cells)?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// An underscore inside a word means nothing, and is left alone to keep `p_1_2` readable.
pub fn markdown_text(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let is_in_word = || {
            text[..at].ends_with(char::is_alphanumeric)
                && text[at + 1..].starts_with(char::is_alphanumeric)
        };
        let opens_block = at == 0 && "#+-".contains(c) && text.len() > 1;
        if opens_block || "\\`*[]<>|&~$".contains(c) || (c == '_' && !is_in_word()) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub fn markdown_headings(out: &mut dyn Write, headings: &[Heading]) -> io::Result<()> {
    markdown_row(out, headings.iter().map(|it| markdown_text(&it.title.to_string())))?;
    let rules = headings.iter().map(|it| if it.align == Align::Left { "---" } else { "--:" });
    markdown_row(out, rules.map(String::from))
}

pub fn markdown_row(out: &mut dyn Write, cells: impl Iterator<Item = String>) -> io::Result<()> {
    writeln!(out, "| {} |", Vec::from_iter(cells).join(" | "))
}
