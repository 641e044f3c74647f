//! From what the user named, a built-in or some files, to a task.

mod addition;
pub mod builtins;
mod maze;
mod removal;
mod state_file;
mod what_if;

use std::path::{Path, PathBuf};

pub use addition::Addition;
pub use removal::Removal;
pub use what_if::*;

use crate::goap::Setting;
use crate::model::Task;
use crate::source::{Diagnostic, Error, Source, did_you_mean, nearest, protect};
use crate::{goap, pddl};

/// What to load. It holds no text, so loading it again picks up edits.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Builtin(String),
    /// A scenario, a maze, a PDDL domain and problem in either order, or one file that holds both.
    Files(Vec<PathBuf>),
    /// One of the others, with another start, goal or costs.
    Changed(Box<(Request, WhatIf)>),
}

impl Request {
    /// These files under `changes`, in place of any earlier ones.
    pub fn with(&self, changes: WhatIf) -> Self {
        let (unchanged, is_same) = (self.unchanged().clone(), changes == WhatIf::default());
        if is_same { unchanged } else { Self::Changed(Box::new((unchanged, changes))) }
    }

    pub fn unchanged(&self) -> &Self {
        if let Self::Changed(changed) = self { &changed.0 } else { self }
    }

    pub fn changes(&self) -> WhatIf {
        if let Self::Changed(changed) = self { changed.1.clone() } else { WhatIf::default() }
    }

    /// Reads TASK as typed: a bare word is a built-in first, and then a file.
    pub fn from_arguments(arguments: Vec<PathBuf>) -> Self {
        match arguments.as_slice() {
            [word] if builtins::NAMES.iter().any(|name| word.as_os_str() == *name) => {
                Self::Builtin(word.display().to_string())
            }
            _ => Self::Files(arguments),
        }
    }
}

pub fn load(request: &Request) -> Result<Task, Error> {
    load_with(request, &[])
}

fn load_with(request: &Request, settings: &[Setting]) -> Result<Task, Error> {
    match request {
        Request::Builtin(name) => builtins::read(name, settings),
        Request::Files(paths) => load_files(paths, settings),
        Request::Changed(changed) => changed.1.change(|settings| load_with(&changed.0, settings)),
    }
}

fn load_files(paths: &[PathBuf], settings: &[Setting]) -> Result<Task, Error> {
    if let [word] = paths
        && word.extension().is_none()
        && word.parent() == Some(Path::new(""))
        && !word.exists()
    {
        return Err(unknown_word(&word.display().to_string()).into());
    }
    let sources =
        paths.iter().map(|path| Source::read_protected(path)).collect::<Result<Vec<_>, _>>()?;
    if let Some(capture) = sources.iter().find(|source| is_capture(source)) {
        let help = format!("open it with `goapscope watch {}`", capture.name);
        let message = format!("`{}` is a capture of a game's calls, not a task", capture.name);
        return Err(Diagnostic::error(message).with_help(help).into());
    }
    if let Some(maze) = sources.iter().find(|source| is_maze(source)) {
        let message = format!("`{}` is a maze, which is a whole task", maze.name);
        return match paths {
            [_] => maze::read(maze, settings),
            _ => Err(Diagnostic::error(message).with_help("give it on its own").into()),
        };
    }
    match (sources.iter().find(|source| is_scenario(source)), paths) {
        (None, _) => {
            let mut task = pddl::read(&sources)?;
            goap::amend(&mut task, settings).map(|()| task)
        }
        (Some(scenario), [path]) => {
            let folder = path.parent().unwrap_or(Path::new(""));
            goap::read_with(scenario, &|name| Source::read_protected(&folder.join(name)), settings)
                .inspect_err(|_| {
                    // A broken scenario may not get as far as opening the files that it names.
                    let quoted = scenario.text.lines().flat_map(|line| line.split('"').skip(1));
                    quoted.for_each(|name| protect(&folder.join(name)));
                })
        }
        (Some(scenario), _) => {
            let message = format!("`{}` is a scenario, which is a whole task", scenario.name);
            Err(Diagnostic::error(message).with_help("give it on its own").into())
        }
    }
}

/// The extension decides. Without a known one, a maze is what opens with a wall.
fn is_maze(source: &Source) -> bool {
    match extension(source).as_deref() {
        Some("lay") => true,
        Some("goap" | "pddl") => false,
        _ => source.text.trim_start().starts_with("%%%"),
    }
}

fn extension(source: &Source) -> Option<String> {
    Some(Path::new(&source.name).extension()?.to_str()?.to_ascii_lowercase())
}

/// `web/src/files.ts` tells one in the same way.
pub fn is_capture(source: &Source) -> bool {
    let first_line = source.text.trim_start().lines().next().unwrap_or_default();
    let has_fields = ["\"agent\"", "\"plan\""].iter().all(|field| first_line.contains(field));
    matches!(extension(source).as_deref(), Some("jsonl" | "ndjson"))
        || (first_line.starts_with('{') && has_fields)
}

/// The extension decides. Without a known one, PDDL is what opens with `(` or a comment.
fn is_scenario(source: &Source) -> bool {
    match extension(source).as_deref() {
        Some("goap") => true,
        Some("pddl") => false,
        _ => !source.text.trim_start().starts_with(['(', ';']),
    }
}

fn unknown_word(word: &str) -> Diagnostic {
    let help = match nearest(word, builtins::NAMES.iter().copied()) {
        Some(name) => did_you_mean(name),
        None => "`goapscope list` shows the built-ins, and `goapscope --help` the commands".into(),
    };
    Diagnostic::error(format!("`{word}` is not a command, a built-in or a file")).with_help(help)
}
