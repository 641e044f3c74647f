//! Headings, tables and pictures, written as Markdown or as a page to print.
//!
//! Every text that goes in is escaped here, so a user's names stay text.

use std::fmt;
use std::io::{self, Write};

use crate::export::table::{markdown_row, markdown_text};
use crate::export::xml_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Markdown,
    Html,
}

/// One of the things that a cell lists.
#[derive(Default)]
pub struct Entry {
    /// What stands on each cell of a puzzle, if it begins with one.
    pub board: Vec<Vec<String>>,
    pub text: String,
    pub is_struck_out: bool,
}

impl From<String> for Entry {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

/// In running text a board is written row by row, as `7 2 4/5 _ 6/8 3 1`.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = Vec::from_iter(self.board.iter().map(|row| row.join(" "))).join("/");
        if rows.is_empty() { f.write_str(&self.text) } else { write!(f, "[{rows}]{}", self.text) }
    }
}

pub struct Document<'a> {
    pub markup: Markup,
    out: &'a mut dyn Write,
}

impl<'a> Document<'a> {
    pub fn begin(markup: Markup, title: &str, out: &'a mut dyn Write) -> io::Result<Self> {
        if markup == Markup::Html {
            let (title, style) = (xml_text(title), include_str!("print.css"));
            writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
            writeln!(out, "<title>{title}</title>\n<style>\n{style}</style>\n<body>")?;
        }
        Ok(Self { markup, out })
    }

    pub fn end(mut self) -> io::Result<()> {
        self.html("</body>\n</html>")
    }

    /// Groups what follows for the style sheet, until [`Self::close`].
    pub fn open(&mut self, class: &'static str) -> io::Result<()> {
        self.html(&format!("<div class=\"{class}\">"))
    }

    pub fn close(&mut self) -> io::Result<()> {
        self.html("</div>")
    }

    pub fn heading(&mut self, level: usize, text: &str) -> io::Result<()> {
        let (text, gap) = (self.escape(text), if level > 1 { "\n" } else { "" });
        match self.markup {
            Markup::Markdown => writeln!(self.out, "{gap}{} {text}", "#".repeat(level)),
            Markup::Html => writeln!(self.out, "<h{level}>{text}</h{level}>"),
        }
    }

    /// In Markdown each sentence has a line.
    pub fn paragraph(&mut self, sentences: &[impl AsRef<str>]) -> io::Result<()> {
        let text = Vec::from_iter(sentences.iter().map(|it| self.escape(it.as_ref()))).join("\n");
        match self.markup {
            Markup::Markdown => writeln!(self.out, "\n{text}"),
            Markup::Html => writeln!(self.out, "<p>{text}</p>"),
        }
    }

    /// `Cost: 14`, or without a value a line to write on.
    pub fn field(&mut self, label: &str, value: Option<&str>) -> io::Result<()> {
        let (label, value) = (self.escape(label), value.map(|it| self.escape_inline(it)));
        let colon = if label.ends_with('?') { "" } else { ":" };
        match (self.markup, value) {
            (Markup::Markdown, Some(value)) => writeln!(self.out, "\n{label}{colon} {value}"),
            (Markup::Markdown, None) => writeln!(self.out, "\n{label}{colon}"),
            (_, Some(value)) => writeln!(self.out, "<p><b>{label}{colon}</b> {value}</p>"),
            (_, None) => writeln!(self.out, "<p class=\"blank\"><b>{label}{colon}</b></p>"),
        }
    }

    /// A field whose value is a row of states.
    pub fn field_of(&mut self, label: &str, entries: &[Entry]) -> io::Result<()> {
        let label = self.escape(label);
        let value = Vec::from_iter(entries.iter().map(|it| self.entry(it))).join(" ");
        match self.markup {
            Markup::Markdown => writeln!(self.out, "\n{label}: {value}"),
            Markup::Html => writeln!(self.out, "<p><b>{label}:</b> {value}</p>"),
        }
    }

    fn entry(&self, entry: &Entry) -> String {
        let Some(first) = entry.board.first().filter(|_| self.markup == Markup::Html) else {
            return self.escape_inline(&entry.to_string());
        };
        let cells = entry.board.iter().flatten().map(|it| format!("<i>{}</i>", self.escape(it)));
        let (columns, cells) = (first.len(), String::from_iter(cells));
        let style = format!("grid-template-columns: repeat({columns}, auto)");
        format!(
            "<span class=\"board\" style=\"{style}\">{cells}</span>{}",
            self.escape(&entry.text)
        )
    }

    /// Markdown gets an image that holds the SVG, so that the sheet stays one file.
    pub fn picture(&mut self, description: &str, svg: &str) -> io::Result<()> {
        if self.markup == Markup::Html {
            return writeln!(self.out, "<figure>{svg}</figure>");
        }
        let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"-./:=,".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        let (description, data) = (self.escape(description), svg.bytes().map(encode));
        let data = String::from_iter(data);
        writeln!(self.out, "\n![{description}](data:image/svg+xml;charset=utf-8,{data})")
    }

    /// Rows follow, and then [`Self::end_table`].
    pub fn table(&mut self, class: &'static str, headings: &[&'static str]) -> io::Result<()> {
        let headings = Vec::from_iter(headings.iter().map(|it| self.escape(it)));
        if self.markup == Markup::Html {
            // The style sheet knows a column by the first word of its heading.
            let cell = |it: &String| {
                format!("<th class=\"{}\">{it}</th>", it.split(' ').next().unwrap_or(it))
            };
            let cells = String::from_iter(headings.iter().map(cell));
            return writeln!(self.out, "<table class=\"{class}\"><thead><tr>{cells}</tr></thead>");
        }
        writeln!(self.out)?;
        let rules = headings.iter().map(|_| "---".into());
        markdown_row(self.out, headings.iter().cloned())?;
        markdown_row(self.out, rules)
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) -> io::Result<()> {
        self.row_of_lists(&Vec::from_iter(cells.into_iter().map(|text| vec![text.into()])))
    }

    pub fn row_of_lists(&mut self, cells: &[Vec<Entry>]) -> io::Result<()> {
        let entry = |entry: &Entry, is_alone: bool| {
            let text = self.entry(entry);
            match (self.markup, entry.is_struck_out) {
                (Markup::Markdown, true) => format!("~~{text}~~"),
                (Markup::Html, true) => format!("<s>{text}</s>"),
                (Markup::Html, false) if !is_alone => format!("<span>{text}</span>"),
                _ => text,
            }
        };
        let list = |cell: &Vec<Entry>| {
            Vec::from_iter(cell.iter().map(|it| entry(it, cell.len() == 1))).join(", ")
        };
        let cells = Vec::from_iter(cells.iter().map(list));
        match self.markup {
            Markup::Markdown => markdown_row(self.out, cells.into_iter()),
            Markup::Html => writeln!(self.out, "<tr><td>{}</td></tr>", cells.join("</td><td>")),
        }
    }

    pub fn end_table(&mut self) -> io::Result<()> {
        self.html("</table>")
    }

    fn html(&mut self, markup: &str) -> io::Result<()> {
        if self.markup == Markup::Html { writeln!(self.out, "{markup}") } else { Ok(()) }
    }

    fn escape(&self, text: &str) -> String {
        if self.markup == Markup::Html { xml_text(text) } else { markdown_text(text) }
    }

    /// For text that does not open a line, where a leading `#` or `-` means nothing.
    fn escape_inline(&self, text: &str) -> String {
        self.escape(&format!(" {text}")).split_off(1)
    }
}
