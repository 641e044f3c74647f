//! A table as plain data, which prints itself with its columns lined up.

use std::fmt;

use crate::explain::Phrase;
use crate::model::{Column, Sort, Task};

pub const NO_NUMBER: &str = "-";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    /// To the right. Every cell is a `number` or, where there is none, [`NO_NUMBER`].
    Number,
}

/// What a column is for, from which a screen decides whether to show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnRole {
    Plain,
    /// What the table exists to show. It is cut only to leave room for the plain columns.
    Lead,
    /// Gives way to the state columns.
    Optional,
    /// A state column that the scenario asks for.
    Declared,
    Variable,
    /// The true-or-false facts that differ among the rows, in words. It takes what room is left.
    Facts,
    /// Never shown: the state's name, which a plain column already has.
    Name,
    /// Never shown: differs wherever the states do.
    Identity,
}

impl ColumnRole {
    pub fn is_state(self) -> bool {
        !matches!(self, Self::Plain | Self::Lead | Self::Optional)
    }

    /// Whether it is shown whatever the states are.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Plain | Self::Lead)
    }

    pub fn is_hidden(self) -> bool {
        matches!(self, Self::Name | Self::Identity)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub title: Phrase,
    pub align: Align,
    pub role: ColumnRole,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub headings: Vec<Heading>,
    pub rows: Vec<Vec<Phrase>>,
}

impl Heading {
    pub fn left(title: impl Into<Phrase>) -> Self {
        Self { title: title.into(), align: Align::Left, role: ColumnRole::Plain }
    }

    pub fn right(title: impl Into<Phrase>) -> Self {
        Self { align: Align::Right, ..Self::left(title) }
    }

    pub fn number(title: impl Into<Phrase>) -> Self {
        Self { align: Align::Number, ..Self::left(title) }
    }

    pub fn with_role(self, role: ColumnRole) -> Self {
        Self { role, ..self }
    }

    pub fn of_column(task: &Task, column: &Column) -> Self {
        let heading = match task.sort_of(&column.value) {
            Some(Sort::Number) if column.captions.is_empty() => Self::right(&column.heading),
            _ => Self::left(&column.heading),
        };
        heading.with_role(ColumnRole::Declared)
    }
}

impl Table {
    /// Without headings, and aligned left.
    pub fn plain(rows: impl IntoIterator<Item = Vec<Phrase>>) -> Self {
        let rows = Vec::from_iter(rows);
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self { headings: vec![Heading::left(""); columns], rows }
    }

    /// `keep` is given each column's position and heading.
    pub fn retain_columns(&mut self, keep: &dyn Fn(usize, &Heading) -> bool) {
        let kept: Vec<_> = self.headings.iter().enumerate().map(|(at, it)| keep(at, it)).collect();
        for row in &mut self.rows {
            let mut kept = kept.iter();
            row.retain(|_| kept.next() == Some(&true));
        }
        let mut kept = kept.iter();
        self.headings.retain(|_| kept.next() == Some(&true));
    }

    /// How wide each column must be to show all that it holds.
    pub fn widths(&self) -> Vec<usize> {
        let width = |(column, heading): (usize, &Heading)| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.map(Phrase::width).fold(heading.title.width(), usize::max)
        };
        self.headings.iter().enumerate().map(width).collect()
    }

    /// The headings, unless all are blank, and then each row.
    pub fn lines(&self) -> Vec<Phrase> {
        let widths = self.widths();
        let titles: Vec<_> = self.headings.iter().map(|heading| heading.title.clone()).collect();
        let titles = Some(&titles).filter(|titles| !titles.iter().all(Phrase::is_empty));
        let line = |row: &Vec<Phrase>| {
            let cells = row.iter().zip(&self.headings).zip(&widths).enumerate();
            let padded = cells.map(|(column, ((cell, heading), width))| {
                let padding = " ".repeat(width - cell.width());
                match heading.align {
                    Align::Left if column + 1 == row.len() => cell.clone(),
                    Align::Left => cell.clone() + padding,
                    Align::Right | Align::Number => Phrase::from(padding) + cell.clone(),
                }
            });
            Phrase::join(padded, "  ")
        };
        titles.into_iter().chain(&self.rows).map(line).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().iter().try_for_each(|line| writeln!(f, "{}", line.to_string().trim_end()))
    }
}
