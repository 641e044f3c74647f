//! The command line: a file for each command, over shared [`arguments`] and one [`console`].
//!
//! A command is a struct of flags with a `run` method. It prints through the console and returns
//! its [`Exit`]; a [`Failure`] is reported for it, as text or as JSON.

mod agent;
mod arguments;
mod audit;
mod check;
mod compare;
mod console;
mod ending;
mod graph;
mod lesson;
mod list;
mod manual;
mod new;
mod open;
mod output_file;
mod searching;
mod solve;
mod spinner;
mod trace;
mod validate;
mod why_not;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::source::{Diagnostic, did_you_mean, nearest};
use arguments::LookArgs;
use console::Console;
use ending::{Exit, Failure};
use output_file::OutputFile;

const EXAMPLES: &str = "\
Examples:
  goapscope                                  pick a scenario
  goapscope roads                            step through a search
  goapscope solve domain.pddl problem.pddl   print the cheapest plan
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
    explore: solve::Solve,
    #[command(flatten)]
    look: LookArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Find a plan, and print it as a table
    Solve(solve::Solve),
    /// Race heuristics on one task
    Compare(compare::Compare),
    /// Report a task's mistakes and warnings, without searching
    Check(check::Check),
    /// Replay a plan, and name the first step and condition that fail
    Validate(validate::Validate),
    /// Test whether a heuristic is admissible and consistent
    Audit(audit::Audit),
    /// Write the search out: as data, a tree or a worksheet
    Trace(trace::Trace),
    /// Show what the goal needs, which actions can supply it, and which branches are dead
    Graph(graph::Graph),
    /// Open a guided lesson, or list them
    Lesson(lesson::Lesson),
    /// Run a living agent, on screen or as events in JSON Lines
    Agent(agent::Agent),
    /// List the built-in scenarios
    List(list::List),
    /// Write a scenario to edit
    New(new::New),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the man page
    Man(manual::Man),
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
            None => {
                refuse_misspelt_command(self.explore.task.stray_word())?;
                open::explorer(self.explore, console)
            }
            Some(Command::Solve(command)) => command.run(console),
            Some(Command::Agent(command)) => command.run(console),
            Some(Command::Compare(command)) => command.run(console),
            Some(Command::Check(command)) => command.run(console),
            Some(Command::Validate(command)) => command.run(console),
            Some(Command::Audit(command)) => command.run(console),
            Some(Command::Trace(command)) => command.run(console),
            Some(Command::Graph(command)) => command.run(console),
            Some(Command::Lesson(command)) => command.run(console),
            Some(Command::List(command)) => command.run(console),
            Some(Command::New(command)) => command.run(console),
            Some(Command::Completions(command)) => command.run(console),
            Some(Command::Man(command)) => command.run(console),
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

fn refuse_misspelt_command(word: Option<&str>) -> Result<(), Diagnostic> {
    let Some(word) = word else { return Ok(()) };
    let program = Cli::command();
    match nearest(word, program.get_subcommands().map(clap::Command::get_name)) {
        Some(name) => Err(Diagnostic::error(format!("there is no command `{word}`"))
            .with_help(did_you_mean(name))),
        None => Ok(()),
    }
}
