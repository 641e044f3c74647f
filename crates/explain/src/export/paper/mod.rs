//! A search on paper: a worksheet that states the problem, and its answer key.
//!
//! Both are read off the [`Timeline`] that the explorer shows, so they list what the screen lists.

mod actions;
mod document;
mod drawing;
mod graph;
pub mod key;
mod lists;
mod problem;
mod rules;
mod states;
mod terrain;
#[cfg(test)]
mod tests;
pub mod worksheet;

use std::io::{self, Write};

pub use document::{Document, Markup};
pub use rules::looks_at_h;
pub use states::StateNames;

use crate::planner::Termination;
use crate::timeline::Timeline;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Worksheet,
    AnswerKey,
}

impl Sheet {
    /// Takes a timeline at iteration 0, and writes as the search runs.
    pub fn write(
        self,
        markup: Markup,
        timeline: &mut Timeline,
        out: &mut dyn Write,
    ) -> io::Result<Termination> {
        let kind = if self == Self::Worksheet { "Worksheet" } else { "Answer key" };
        let title = format!("{kind}: {}", timeline.run().space.ground().task.title());
        let mut document = Document::begin(markup, &title, out)?;
        document.heading(1, &title)?;
        let ending = match self {
            Self::Worksheet => worksheet::write(&mut document, timeline, 0)?,
            Self::AnswerKey => {
                key::write_rules(&mut document, timeline.run())?;
                key::write(&mut document, timeline)?
            }
        };
        document.end().map(|()| ending)
    }
}
