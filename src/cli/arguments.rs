//! The groups of flags that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueHint};
use web_time::{Duration, Instant};

use super::Console;
use super::console::default_theme;
pub use super::search_flags::SearchArgs;
use crate::limits::{self, Halt, Limits};
use crate::load::{self, Override, Request, Route, WhatIf};
use crate::model::{Square, Task};
use crate::source::{Diagnostic, Error};
use crate::tui::{Look, Theme};

#[derive(Args, Clone)]
pub struct TaskArgs {
    /// A built-in's name, a .goap file, a .lay maze, a .map or .scen file, or a PDDL domain and problem
    #[arg(value_name = "TASK")]
    words: Vec<PathBuf>,
    /// The PDDL domain
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    domain: Option<PathBuf>,
    /// The PDDL problem
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    problem: Option<PathBuf>,
    /// Start with another value: health=35, at=bridge. Give it once for each
    #[arg(long, value_name = "NAME=VALUE", help_heading = "What if")]
    set: Vec<String>,
    /// Start with the values in this flat JSON object
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "What if")]
    state: Option<PathBuf>,
    /// Pursue one of the scenario's named goals, or any condition
    #[arg(long, value_name = "GOAL", help_heading = "What if")]
    pub goal: Option<String>,
    /// The start on a map, as its column and row from 0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = square, help_heading = "Maps")]
    from: Option<Square>,
    /// The goal on a map
    #[arg(long, value_name = "X,Y", value_parser = square, help_heading = "Maps")]
    to: Option<Square>,
    /// Which problem of a .scen file, from 1
    #[arg(long, value_name = "N", help_heading = "Maps")]
    case: Option<usize>,
}

fn square(text: &str) -> Result<Square, &'static str> {
    let parts = text.trim_matches(['(', ')']).split_once(',');
    let square = parts.and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    square.ok_or("give a column and a row, such as 3,0")
}

impl TaskArgs {
    pub fn is_empty(&self) -> bool {
        let has_files = !self.words.is_empty() || self.domain.is_some() || self.problem.is_some();
        !has_files && self.changes() == WhatIf::default()
    }

    fn changes(&self) -> WhatIf {
        let settings = self.set.iter().cloned().map(Override::Typed).collect();
        let route = Route { ends: [self.from, self.to], case: self.case };
        WhatIf {
            route,
            settings,
            state: self.state.clone(),
            goal: self.goal.clone(),
            ..WhatIf::default()
        }
    }

    /// The first word, if it names neither a built-in nor a file.
    pub fn stray_word(&self) -> Option<&str> {
        let word = self.words.first().filter(|word| !word.exists())?.to_str()?;
        Some(word).filter(|word| !load::builtins::NAMES.contains(word))
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.domain.iter().chain(&self.words).chain(&self.problem).cloned().collect()
    }

    pub fn with_files(&self, rename: &dyn Fn(&Path) -> PathBuf) -> Self {
        let mut other = self.clone();
        other
            .words
            .iter_mut()
            .chain(&mut other.domain)
            .chain(&mut other.problem)
            .for_each(|it| *it = rename(it));
        other
    }

    pub fn request(&self) -> Result<Request, Error> {
        let files = self.files();
        let help = "give a built-in from `goapscope list`, a .goap file, or a domain and a problem";
        let refuse = |message: String| Err(Diagnostic::error(message).with_help(help).into());
        match files.len() {
            0 => refuse("no task was given".into()),
            3.. => refuse(format!("a task is one or two files, not {}", files.len())),
            _ if self.words.is_empty() => Ok(Request::Files(files).with(self.changes())),
            _ => Ok(Request::from_arguments(files).with(self.changes())),
        }
    }

    /// Reads the task, and passes its warnings on.
    pub fn load(&self, console: &mut Console) -> Result<Arc<Task>, Halt> {
        let task = load::load(&self.request()?);
        limits::spend(0)?;
        let task = task?;
        console.warn(&task.warnings);
        Ok(Arc::new(task))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop after this many pops
    #[arg(long, value_name = "N")]
    max_iterations: Option<u64>,
    #[command(flatten)]
    resources: ResourceArgs,
}

/// The limits of a command that does not search.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct ResourceArgs {
    /// Stop after this long, loading and grounding included
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Stop when the work holds this much
    #[arg(long, value_name = "MB", default_value_t = Limits::DEFAULT_MEGABYTES as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
}

impl LimitArgs {
    /// What is left of them, for a program that began at `started`.
    pub fn limits(&self, started: Instant) -> Limits {
        Limits { iterations: self.max_iterations, ..self.resources.limits(started) }
    }
}

impl ResourceArgs {
    /// What is left of them, for a program that began at `started`.
    pub fn limits(&self, started: Instant) -> Limits {
        let time = self.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
        Limits { iterations: None, time, megabytes: self.memory_limit as usize }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds, such as 30 or 0.5")
}

#[derive(Args)]
#[command(next_help_heading = "Appearance")]
pub struct LookArgs {
    /// The colours [default: dark, or monochrome under NO_COLOR]
    #[arg(long, global = true, ignore_case = true)]
    theme: Option<Theme>,
    /// No icons or box lines
    #[arg(long, global = true)]
    ascii: bool,
}

impl LookArgs {
    pub fn look(&self) -> Look {
        Look { theme: self.theme.unwrap_or_else(default_theme), ascii: self.ascii }
    }
}
