//! `goapscope [TASK]`, without a command: the explorer, or the picker.

use clap::CommandFactory;

use super::solve::Solve;
use crate::cli::{Cli, Console, Exit, Failure, open};
use crate::source::{Diagnostic, did_you_mean, nearest};
use crate::tui::{Launch, Start};

/// A flag that asks for printed output makes it `solve`, even on a terminal.
pub fn run(flags: Solve, console: &mut Console) -> Result<Exit, Failure> {
    refuse_misspelt_command(flags.task.stray_word())?;
    let wants_print = flags.verbose || flags.plan_file.is_some() || flags.why_not.is_some();
    if wants_print || !console.is_interactive() {
        return flags.run(console);
    }
    let start =
        if flags.task.is_empty() { Start::Picker } else { Start::Explorer(flags.task.request()?) };
    let (settings, limits) = (flags.settings(), flags.limits.limits(console.started));
    let configs = Vec::from_iter(flags.heuristic);
    open::launch(Launch { start, configs, settings, limits, look: console.look })
}

fn refuse_misspelt_command(word: Option<&str>) -> Result<(), Diagnostic> {
    let Some(word) = word else { return Ok(()) };
    let program = Cli::command();
    let names = program.get_subcommands().map(clap::Command::get_name);
    let Some(name) = nearest(word, names) else { return Ok(()) };
    Err(Diagnostic::error(format!("there is no command `{word}`")).with_help(did_you_mean(name)))
}
