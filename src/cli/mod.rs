//! The command line: [`commands`], over shared [`arguments`] and one [`console`].

mod arguments;
mod commands;
mod console;
mod deferred_signal;
mod exit;
mod open;
mod output_file;
mod search_flags;
mod searching;
mod spinner;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser};

use arguments::LookArgs;
use commands::{Command, Solve, explore};
use console::Console;
use exit::{Exit, Failure};
use output_file::OutputFile;

const EXAMPLES: &str = "\
Examples:
  goapscope                                  pick a scenario
  goapscope roads                            step through a search
  goapscope solve domain.pddl problem.pddl   print the cheapest plan
  goapscope solve millionaire --quick        print some plan, at once
  goapscope compare eight-puzzle             race two heuristics

Exit codes: 0 success, 1 a definite no, 2 bad input, 3 a limit was reached.";

/// Watch A* plan: a terminal explorer for PDDL and GOAP
///
/// Without a command it opens the explorer on TASK, or the picker if there is none. When standard
/// output is not a terminal, it acts as `solve`.
#[derive(Parser)]
#[command(name = "goapscope", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(override_usage = "goapscope [OPTIONS] [TASK]...\n       goapscope <COMMAND> ...")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    explore: Solve,
    #[command(flatten)]
    look: LookArgs,
}

/// Runs the `goapscope` program.
pub fn main() -> ExitCode {
    // First, since the interface's panic hook restores the terminal and then calls this one.
    let _ = color_eyre::config::HookBuilder::new().display_env_section(false).install();
    let mut console = Console::new();
    let outcome = parse().map_err(Failure::Usage).and_then(|cli| cli.run(&mut console));
    ExitCode::from(outcome.unwrap_or_else(|failure| failure.report(&mut console)) as u8)
}

impl Cli {
    fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        console.look = self.look.look();
        match self.command {
            None => explore::run(self.explore, console),
            Some(command) => command.run(console),
        }
    }
}

/// Refuses the explorer's flags in front of a command, where they would be ignored.
fn parse() -> Result<Cli, clap::Error> {
    let mut program = Cli::command();
    let matches = program.try_get_matches_from_mut(std::env::args_os())?;
    let misplaced = program.get_arguments().find(|flag| {
        !flag.is_global_set()
            && matches.ids().any(|id| id == flag.get_id())
            && matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
    });
    if let (Some(flag), Some(command)) = (misplaced, matches.subcommand_name()) {
        let message = format!("`{flag}` belongs after `{command}`");
        return Err(program.error(ErrorKind::ArgumentConflict, message));
    }
    Cli::from_arg_matches(&matches)
}
