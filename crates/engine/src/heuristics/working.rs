//! How an estimate came about: as one table, and as the steps that a class would take.

/// How an estimate came about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    /// One line, to follow "h = ".
    pub summary: String,
    /// The working in full, as a table. It may have no rows.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub given: Given,
}

/// The part of a table that a blank worksheet leaves filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    FirstColumns(usize),
    /// The first column, and all of the first row.
    FirstRow,
}

impl Default for Given {
    fn default() -> Self {
        Self::FirstColumns(1)
    }
}

impl Explanation {
    pub fn new(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..Self::default() }
    }

    pub fn with_table(self, headings: &[&str], rows: Vec<Vec<String>>) -> Self {
        Self { headings: headings.iter().map(|&heading| heading.into()).collect(), rows, ..self }
    }

    pub fn with_given(self, given: Given) -> Self {
        Self { given, ..self }
    }
}

/// One step of a heuristic's algorithm.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// Shared by neighbouring steps, such as "Round 2".
    pub round: String,
    pub title: String,
    /// What to do, without giving the answer away.
    pub instruction: String,
    /// Its summary is a sentence on what the step found, or empty.
    pub answer: Explanation,
    /// For each row, whether it is one to look at first.
    pub is_marked: Vec<bool>,
    /// Absent if the step has no graph, or one too large to follow.
    pub diagram: Option<Diagram>,
}

/// A graph whose edges all lead from one column to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagram {
    pub columns: Vec<DiagramColumn>,
    /// The last column that must be in view.
    pub focus: usize,
    pub legend: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DiagramColumn {
    pub title: String,
    pub nodes: Vec<DiagramNode>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DiagramNode {
    pub label: String,
    pub emphasis: Emphasis,
    /// The nodes of the column before that have an edge to it.
    pub from: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    /// A fact that is carried over, or repeated.
    Faint,
    Goal,
    Cut,
}
