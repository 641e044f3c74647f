//! The ways in which a command ends, and the exit code of each.

use std::io::{self, Write};

use serde_json::json;

use super::Console;
use crate::explain::Tone;
use crate::limits::Halt;
use crate::planner::SolveStatus;
use crate::source::{Diagnostic, Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// Unsolvable, an invalid plan, or an audit's violation.
    No = 1,
    BadInput = 2,
    Limit = 3,
}

/// Why a command has no result to print.
pub enum Failure {
    /// A mistake in the flags, or a request for help.
    Usage(clap::Error),
    Input(Error),
    /// A limit came, or the work gave up, before there was anything to report.
    NoAnswer(Halt),
    /// Not the user's mistake.
    Unexpected(color_eyre::Report),
}

impl From<SolveStatus> for Exit {
    fn from(outcome: SolveStatus) -> Self {
        match outcome {
            SolveStatus::Solved => Self::Success,
            SolveStatus::Unsolvable => Self::No,
            SolveStatus::Limit => Self::Limit,
        }
    }
}

impl<E: Into<Halt>> From<E> for Failure {
    fn from(halt: E) -> Self {
        halt.into().unless_failed().map_or_else(Self::Input, Self::NoAnswer)
    }
}

impl Failure {
    pub fn report(self, console: &mut Console) -> Exit {
        let diagnostics = match self {
            Self::Input(error) => error.diagnostics,
            Self::Usage(usage) if console.wants_json && usage.use_stderr() => vec![misuse(&usage)],
            Self::Usage(usage) => {
                let _ = usage.print();
                return if usage.use_stderr() { Exit::BadInput } else { Exit::Success };
            }
            Self::Unexpected(report) => {
                let _ = writeln!(io::stderr(), "error: {report:?}");
                return Exit::BadInput;
            }
            Self::NoAnswer(halt) => {
                let reason = halt.to_string();
                console.note([Tone::Notice.of(&reason)]);
                if console.wants_json {
                    let _ = console.print_report(json!({"status": "limit", "reason": reason}));
                }
                return Exit::Limit;
            }
        };
        console.warn(&diagnostics);
        if console.wants_json {
            let _ = console.print_report(json!({"status": "error"}));
        }
        Exit::BadInput
    }
}

/// clap's first paragraph says what is wrong, and a tip may follow it.
fn misuse(usage: &clap::Error) -> Diagnostic {
    let text = usage.to_string();
    let opening = text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
    let tip = text.lines().find_map(|line| line.trim().strip_prefix("tip: "));
    Diagnostic::error(opening.map(str::trim).collect::<Vec<_>>().join(" "))
        .with_help(tip.unwrap_or("`goapscope --help` lists the commands and flags"))
}
