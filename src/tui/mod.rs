//! The terminal interface.

use std::io;

use crate::load::Request;
use crate::planner::{Limits, Settings};
use crate::source::Error;

/// What the command line asks the interface to open.
pub struct Launch {
    pub start: Start,
    /// Each `-H`, as typed.
    pub contestants: Vec<String>,
    pub settings: Settings,
    pub limits: Limits,
    pub look: Look,
}

pub enum Start {
    Picker,
    Explorer(Request),
    Comparison(Request),
}

pub use shell::{Look, Theme};

#[cfg(test)]
mod harness;
mod playback;
mod popups;
mod shell;
mod widgets;

/// Runs until the user quits. A task that cannot be loaded is returned, for the caller to report.
pub fn run(_launch: Launch) -> io::Result<Result<(), Error>> {
    Err(io::Error::other("the explorer is not built yet"))
}
