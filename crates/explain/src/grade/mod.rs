//! Judges a student's work: an order of expansion, a program that searches, or a model.

mod answer;
mod graph;
mod graphs;
mod mistakes;
mod model;
mod order;
mod program;
mod replay;
mod states;
mod suite;
#[cfg(test)]
mod tests;
mod typed_list;

use serde::Serialize;

pub use answer::Ran;
pub use graph::Graph;
pub use model::compare_models;
pub use order::Marker;
pub use states::{TaskSearch, expansions};
pub use suite::TestSuite;

use crate::explain::{Phrase, Tone};
use crate::limits::Halt;
use crate::source::{Diagnostic, Severity};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Correct,
    Wrong,
    /// The work could not be read.
    Error,
    /// Neither could be shown.
    Limit,
}

#[derive(Debug, Serialize)]
pub struct Grade {
    pub status: Status,
    /// One sentence.
    pub reason: String,
    /// From 1.
    pub first_wrong: Option<usize>,
    pub mistakes: Vec<&'static str>,
    pub task: Option<Graph>,
    pub counterexample: Option<Vec<String>>,
    /// What follows the reason, for the student.
    #[serde(serialize_with = "as_text")]
    pub feedback: Vec<Phrase>,
    /// Places in the student's files.
    #[serde(skip)]
    pub diagnostics: Vec<Diagnostic>,
    /// The failing graph, for the explorer.
    #[serde(skip)]
    pub scenario: Option<String>,
}

fn as_text<S: serde::Serializer>(lines: &[Phrase], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(lines.iter().map(Phrase::to_string))
}

impl Status {
    pub fn word(self) -> Phrase {
        match self {
            Self::Correct => Tone::Good.of("correct"),
            Self::Wrong => Tone::Bad.of("wrong"),
            Self::Error => Tone::Notice.of("error"),
            Self::Limit => Tone::Notice.of("limit"),
        }
    }
}

impl Grade {
    fn new(status: Status, reason: impl Into<String>) -> Self {
        let (first_wrong, mistakes, task, counterexample, feedback, diagnostics, scenario) =
            Default::default();
        let reason = reason.into();
        Self {
            status,
            reason,
            first_wrong,
            mistakes,
            task,
            counterexample,
            feedback,
            diagnostics,
            scenario,
        }
    }

    /// Without the diagnostics.
    pub fn lines(&self) -> Vec<Phrase> {
        let verdict = match self.status {
            Status::Correct => Tone::Good.of("Correct."),
            Status::Wrong => Tone::Bad.of("Wrong."),
            Status::Error | Status::Limit => Tone::Notice.of("No verdict."),
        };
        [verdict + " " + &self.reason].into_iter().chain(self.feedback.iter().cloned()).collect()
    }
}

impl From<Halt> for Grade {
    fn from(halt: Halt) -> Self {
        let error = match halt.unless_failed() {
            Ok(halt) => return Self::new(Status::Limit, format!("The check {halt}.")),
            Err(error) => error,
        };
        let first = error.diagnostics.iter().find(|it| it.severity == Severity::Error);
        let place = first.and_then(|it| it.span.as_ref()).map(|it| format!("{it:?}: "));
        let reason = place.unwrap_or_default() + &error.summary();
        Self { diagnostics: error.diagnostics, ..Self::new(Status::Error, reason) }
    }
}
