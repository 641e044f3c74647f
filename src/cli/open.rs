//! Hands over to the interface.

use color_eyre::Section;
use color_eyre::eyre::WrapErr;

use super::arguments::{LimitArgs, SearchArgs};
use super::compare::Compare;
use super::solve::Solve;
use super::{Console, Exit, Failure};
use crate::tui::{self, Launch, Start};

/// `goapscope [TASK]`. A flag that asks for printed output makes it `solve`, even on a terminal.
pub fn explorer(flags: Solve, console: &mut Console) -> Result<Exit, Failure> {
    if !console.is_interactive()
        || flags.verbose
        || flags.plan_file.is_some()
        || flags.why_not.is_some()
    {
        return flags.run(console);
    }
    let start =
        if flags.task.is_empty() { Start::Picker } else { Start::Explorer(flags.task.request()?) };
    interface(start, Vec::from_iter(flags.heuristic), &flags.search, &flags.limits, console)
}

pub fn comparison(flags: Compare, console: &Console) -> Result<Exit, Failure> {
    let start = Start::Comparison(flags.task.request()?);
    interface(start, flags.heuristics, &flags.search, &flags.limits, console)
}

pub fn interface(
    start: Start,
    contestants: Vec<String>,
    search: &SearchArgs,
    limits: &LimitArgs,
    console: &Console,
) -> Result<Exit, Failure> {
    let (settings, limits) = (search.settings(), limits.limits(console.started));
    launch(Launch { start, contestants, settings, limits, look: console.look })
}

pub fn launch(launch: Launch) -> Result<Exit, Failure> {
    let session = tui::run(launch)
        .wrap_err("the terminal could not be used")
        .suggestion("`goapscope solve TASK` prints the plan without taking over the screen");
    session.map_err(Failure::Unexpected)??;
    Ok(Exit::Success)
}
