//! A file for each command.
//!
//! A command is a struct of flags with a `run` method. It prints through the console and returns
//! its [`Exit`]; a [`Failure`] is reported for it, as text or as JSON.

mod agent;
mod audit;
mod check;
mod compare;
mod exercise;
pub mod explore;
mod formula;
mod grade;
mod graph;
mod lesson;
mod list;
mod manual;
mod new;
mod solve;
mod trace;
mod validate;
mod watch;
mod why_not;

use clap::Subcommand;

use super::{Console, Exit, Failure};
pub use solve::Solve;

#[derive(Subcommand)]
pub enum Command {
    /// Find a plan, and print it as a table
    Solve(solve::Solve),
    /// Race heuristics on one task
    Compare(compare::CompareCommand),
    /// Report a task's mistakes and warnings, without searching
    Check(check::CheckCommand),
    /// Replay a plan, and name the first step and condition that fail
    Validate(validate::ValidateCommand),
    /// Test whether a heuristic is admissible and consistent
    Audit(audit::AuditCommand),
    /// Derive an admissible heuristic, and print it as a line for a scenario
    Formula(formula::FormulaCommand),
    /// Write the search out: as data, a tree, a worksheet or slides
    Trace(trace::TraceCommand),
    /// Make a different search problem for each student, with questions and keys to print
    Exercise(exercise::ExerciseCommand),
    /// Judge a student's order of expansion, program or model, or a whole class's
    Grade(grade::GradeCommand),
    /// Show what the goal needs, which actions can supply it, and which branches are dead
    Graph(graph::GraphCommand),
    /// Open a guided lesson, or list them
    Lesson(lesson::LessonCommand),
    /// Run a living agent, on screen or as events in JSON Lines
    Agent(agent::AgentCommand),
    /// Follow a running game's planning calls, and judge each of its plans
    Watch(watch::WatchCommand),
    /// List the built-in scenarios
    List(list::List),
    /// Write a scenario to edit
    New(new::New),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the man page
    Man(manual::Man),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        match self {
            Self::Solve(command) => command.run(console),
            Self::Agent(command) => command.run(console),
            Self::Compare(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Validate(command) => command.run(console),
            Self::Audit(command) => command.run(console),
            Self::Formula(command) => command.run(console),
            Self::Trace(command) => command.run(console),
            Self::Exercise(command) => command.run(console),
            Self::Grade(command) => command.run(console),
            Self::Graph(command) => command.run(console),
            Self::Lesson(command) => command.run(console),
            Self::Watch(command) => command.run(console),
            Self::List(command) => command.run(console),
            Self::New(command) => command.run(console),
            Self::Completions(command) => command.run(console),
            Self::Man(command) => command.run(console),
        }
    }
}
