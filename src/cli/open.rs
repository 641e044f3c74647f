//! Hands over to the interface.

use super::arguments::{LimitArgs, SearchArgs};
use super::{Console, Exit, Failure};
use crate::source::Diagnostic;
use crate::tui::{self, Launch, Start};

pub fn interface(
    start: Start,
    configs: Vec<String>,
    search: &SearchArgs,
    limits: &LimitArgs,
    console: &Console,
) -> Result<Exit, Failure> {
    let (settings, limits) = (search.settings(), limits.limits(console.started));
    launch(Launch { start, configs, settings, limits, look: console.look })
}

pub fn launch(launch: Launch) -> Result<Exit, Failure> {
    tui::run(launch).map_err(|error| {
        Diagnostic::error(format!("the terminal could not be used: {error}"))
            .with_help("`goapscope solve TASK` prints the plan without taking over the screen")
    })??;
    Ok(Exit::Success)
}
