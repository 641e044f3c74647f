//! From the command line to the first view, in a terminal.

use std::io;
use std::path::PathBuf;

use super::app::App;
use super::session::{AgentFlags, Flags};
use super::shell::Layer;
use super::terminal;
use super::theme::Look;
use super::views::{Destination, Picker, WatchView};
use crate::limits::Limits;
use crate::load::Request;
use crate::planner::SearchOptions;
use crate::source::Error;

/// What the command line asks the interface to open.
pub struct Launch {
    pub start: Start,
    /// Each `-H`, as typed.
    pub configs: Vec<String>,
    pub settings: SearchOptions,
    pub limits: Limits,
    pub look: Look,
}

pub enum Start {
    Picker,
    Explorer(Request),
    Comparison(Request),
    Agent(Request, AgentFlags),
    /// One of the task's lessons, counted from 0.
    Lesson(Request, usize),
    /// A capture, and whether to list only its wrong calls.
    Watch(PathBuf, bool),
}

impl Launch {
    pub(super) fn into_app(self) -> App {
        let Self { configs, settings, limits, .. } = self;
        let flags = Flags { configs, settings, limits, ..Flags::default() };
        let first: Box<dyn Layer> = match self.start {
            Start::Picker => Box::new(Picker::new(flags)),
            Start::Explorer(request) => Box::new(flags.open(request, Destination::Explorer)),
            Start::Lesson(request, number) => {
                Box::new(flags.open(request, Destination::Lesson(number)))
            }
            Start::Agent(request, agent) => {
                Box::new(Flags { agent, ..flags }.open(request, Destination::Agent))
            }
            Start::Watch(path, only_wrong) => Box::new(WatchView::new(flags, path, only_wrong)),
            Start::Comparison(request) => Box::new(flags.open(request, Destination::Comparison)),
        };
        App::new(first, self.look)
    }
}

/// Runs until the user quits. A task that cannot be loaded is returned, for the caller to report.
pub fn run(launch: Launch) -> io::Result<Result<(), Error>> {
    let mut app = launch.into_app();
    let driven = terminal::drive(&mut app);
    app.quit();
    driven.map(|()| app.into_exit_error().map_or(Ok(()), Err))
}
