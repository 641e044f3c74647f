//! Writes our own planning calls as a capture.
//!
//! A capture has no parameters, conditional effects or formulas. So each ground action is split
//! into [`cases`] that share its name, and what is still beyond the format is refused by name.

mod actions;
mod cases;
mod clause;
mod file;
mod line;

use std::path::Path;
use std::sync::Arc;

pub use line::PlanningRecord;

use self::file::CaptureFile;
use crate::source::{Diagnostic, Error};

/// Appends one agent's calls to a file, which others may share.
#[derive(Clone)]
pub struct Recorder {
    agent: String,
    file: Arc<CaptureFile>,
}

impl Recorder {
    /// Refuses, before touching the file, if any of the `samples` of its calls cannot be expressed.
    pub fn new(path: &Path, agent: &str, samples: &[PlanningRecord<'_>]) -> Result<Self, Error> {
        for sample in samples {
            sample.line(agent).map_err(|why| {
                let help = "a capture compares a variable with a value, and sets it or adds to it";
                Diagnostic::error(format!("this task cannot be recorded: {why}")).with_help(help)
            })?;
        }
        Ok(Self { agent: agent.into(), file: CaptureFile::open(path)? })
    }

    /// Fails only if the file does. A call that cannot be expressed leaves a line that says why.
    pub fn record(&self, record: &PlanningRecord<'_>) -> Result<(), Error> {
        let line =
            record.line(&self.agent).unwrap_or_else(|why| line::unrecorded(&self.agent, &why));
        Ok(self.file.append(&self.agent, &line)?)
    }
}

/// The version that is written. Our own planner needs nothing from a later one.
pub const FORMAT: u64 = 1;
/// The longest line, in mebibytes.
pub const MAX_LINE_MIB: usize = 4;
