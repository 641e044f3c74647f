//! The terminal interface: a stack of views, each with its own table of keys.

mod action_graph;
mod agent;
mod audit;
mod by_hand;
mod comparison;
mod explorer;
mod export;
#[cfg(test)]
mod harness;
mod inquest;
mod lesson;
#[cfg(test)]
mod monkey;
mod picker;
mod picture;
mod playback;
mod popups;
mod quiz;
mod session;
mod shell;
mod what_if;
mod why_not;
mod widgets;
mod workbench;

use std::io;

pub use self::agent::Life;
use self::picker::Picker;
use self::session::{Destination, Order};
use self::shell::{App, Layer};
pub use self::shell::{Look, Theme};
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
    Agent(Request, Life),
    /// One of the task's lessons, counted from 0.
    Lesson(Request, usize),
}

impl Launch {
    fn into_app(self) -> App {
        let order = Order {
            contestants: self.contestants,
            settings: self.settings,
            allowance: self.limits.into(),
            life: Life::default(),
        };
        let first: Box<dyn Layer> = match self.start {
            Start::Picker => Box::new(Picker::new(order)),
            Start::Explorer(request) => Box::new(order.open(request, Destination::Explorer)),
            Start::Lesson(request, number) => {
                Box::new(order.open(request, Destination::Lesson(number)))
            }
            Start::Agent(request, life) => {
                Box::new(Order { life, ..order }.open(request, Destination::Agent))
            }
            Start::Comparison(request) => Box::new(order.open(request, Destination::Comparison)),
        };
        App::new(first, self.look)
    }
}

/// Runs until the user quits. A task that cannot be loaded is returned, for the caller to report.
pub fn run(launch: Launch) -> io::Result<Result<(), Error>> {
    let mut app = launch.into_app();
    shell::drive(&mut app)?;
    Ok(app.into_refusal().map_or(Ok(()), Err))
}
