//! From what the user named, a built-in or some files, to a task.

mod addition;
pub mod builtins;
mod maze;
mod moving_ai;
mod removal;
mod state_file;
mod what_if;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use addition::Addition;
pub use moving_ai::Route;
pub use removal::Removal;
pub use what_if::*;

use crate::goap::Setting;
use crate::model::{Task, Variable};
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
    load_as(request, false)
}

/// Where a map's start and goal are not given, it takes some that the user can then move.
pub fn load_for_screen(request: &Request) -> Result<Task, Error> {
    load_as(request, true)
}

/// Reads this text in place of a request's own scenario. It has its own start and goal.
pub fn load_text(scenario: &Arc<Source>, changes: WhatIf) -> Result<Task, Error> {
    WhatIf { route: Route::default(), ..changes }
        .change(|settings| read_scenario(scenario, settings))
}

/// Another model of a task's problem. A PDDL domain alone takes the task's own problem file.
pub fn load_beside(mut sources: Vec<Arc<Source>>, task: &Task) -> Result<Task, Error> {
    let has = |source: &Source, part: &str| {
        let mut code = source.text.lines().filter_map(|line| line.split(';').next());
        !is_scenario(source) && code.any(|line| line.to_lowercase().contains(part))
    };
    if matches!(&sources[..], [only] if has(only, ":action") && !has(only, ":goal")) {
        sources.extend(
            task.sources.iter().find(|it| has(it, ":goal") && !has(it, ":action")).cloned(),
        );
    }
    read_sources(&sources, &[])
}

fn load_as(request: &Request, may_guess: bool) -> Result<Task, Error> {
    let changes = request.changes();
    changes.change(|settings| match request.unchanged() {
        Request::Builtin(name) => along(changes.route, builtins::read(name, settings)?),
        Request::Files(paths) => load_files(paths, changes.route, may_guess, settings),
        Request::Changed(_) => unreachable!("changes replace one another"),
    })
}

fn refuse_case(route: Route) -> Result<(), Diagnostic> {
    let mistake = Diagnostic::error("`--case` chooses a problem of a `.scen` file");
    route.case.map_or(Ok(()), |_| Err(mistake.with_help("leave it out")))
}

/// Moves the start and the goal of a scenario's terrain.
fn along(route: Route, mut task: Task) -> Result<Task, Error> {
    refuse_case(route)?;
    let Some(terrain) = task.terrain.clone() else {
        let mistake = Diagnostic::error("`--from` and `--to` need a map or a `terrain`");
        let mistake = mistake.with_help("`--set` changes the start, and `--goal` the goal");
        return if route == Route::default() { Ok(task) } else { Err(mistake.into()) };
    };
    let ends = [("start", terrain.position), ("goal", terrain.goal)];
    for ((name, symbols), given) in ends.into_iter().zip(route.ends) {
        for (symbol, value) in symbols.into_iter().zip(given.into_iter().flatten()) {
            task.initial.insert(Variable::new(symbol, &[]), value.into());
        }
        let at @ [x, y] = symbols.map(|it| task.read(&task.initial, it, &[]));
        if let Some(objection) = terrain.objection(at) {
            let mistake = Diagnostic::error(format!("the {name} {x},{y} {objection}"));
            return Err(mistake
                .with_help("X counts columns and Y rows, from 0 at the top left")
                .into());
        }
    }
    Ok(task)
}

fn load_files(
    paths: &[PathBuf],
    route: Route,
    may_guess: bool,
    settings: &[Setting],
) -> Result<Task, Error> {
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
    let is_scen = |it: &&Arc<Source>| extension(it).as_deref() == Some("scen");
    match (sources.iter().find(is_scen), &sources[..]) {
        (Some(scen), _) => moving_ai::read_scen(scen, route, may_guess, settings),
        (_, [map]) if is_map(map) => {
            refuse_case(route)?;
            moving_ai::read_map(map, route, may_guess, settings)
        }
        _ => along(route, read_sources(&sources, settings)?),
    }
}

fn read_sources(sources: &[Arc<Source>], settings: &[Setting]) -> Result<Task, Error> {
    if let Some(maze) = sources.iter().find(|source| is_maze(source)) {
        let message = format!("`{}` is a maze, which is a whole task", maze.name);
        return match sources {
            [_] => maze::read(maze, settings),
            _ => Err(Diagnostic::error(message).with_help("give it on its own").into()),
        };
    }
    match (sources.iter().find(|source| is_scenario(source)), sources) {
        (None, _) => {
            let mut task = pddl::read(sources)?;
            goap::amend(&mut task, settings).map(|()| task)
        }
        (Some(scenario), [_]) => read_scenario(scenario, settings),
        (Some(scenario), _) => {
            let message = format!("`{}` is a scenario, which is a whole task", scenario.name);
            Err(Diagnostic::error(message).with_help("give it on its own").into())
        }
    }
}

fn read_scenario(scenario: &Arc<Source>, settings: &[Setting]) -> Result<Task, Error> {
    let folder = scenario.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    goap::read_with(scenario, &|name| Source::read_protected(&folder.join(name)), settings)
        .inspect_err(|_| {
            // A broken scenario may not get as far as opening the files that it names.
            let quoted = scenario.text.lines().flat_map(|line| line.split('"').skip(1));
            quoted.for_each(|name| protect(&folder.join(name)));
        })
}

/// The extension decides. Without a known one, a map is what opens with its header.
fn is_map(source: &Source) -> bool {
    match extension(source).as_deref() {
        Some("map") => true,
        Some("goap" | "pddl") => false,
        _ => source.text.split_whitespace().take(2).eq(["type", "octile"]),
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
