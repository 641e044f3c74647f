//! Hands over to the interface.

use color_eyre::Section;
use color_eyre::eyre::WrapErr;

use super::arguments::{LimitArgs, SearchArgs};
use super::{Console, Exit, Failure};
use crate::tui::{self, Launch, Start};

pub fn interface(
    start: Start,
    configs: Vec<String>,
    search: &SearchArgs,
    limits: &LimitArgs,
    console: &Console,
) -> Result<Exit, Failure> {
    let (settings, limits) = (search.settings, limits.limits(console.started));
    launch(Launch { start, configs, settings, limits, look: console.look })
}

pub fn launch(launch: Launch) -> Result<Exit, Failure> {
    let session = tui::run(launch)
        .wrap_err("the terminal could not be used")
        .suggestion("`goapscope solve TASK` prints the plan without taking over the screen");
    session.map_err(Failure::Unexpected)??;
    Ok(Exit::Success)
}
