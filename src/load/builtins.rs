//! The built-in scenarios: ordinary files in `domains/`, embedded in the binary.

use std::sync::OnceLock;

use super::{Request, load};
use crate::model::Task;

/// The built-ins in the picker's order. Each is the file `NAME.goap` among [`FILES`].
pub const NAMES: &[&str] = &[
    "roads",
    "soldier",
    "millionaire",
    "millionaire-pddl",
    "pacman",
    "ghost",
    "eight-puzzle",
    "adventurer",
    "hero",
];

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../domains/", $path)))),*]
    };
}

/// Every embedded file, as its path under `domains/` and its text.
pub const FILES: &[(&str, &str)] = embed![
    "roads.goap",
    "soldier.goap",
    "millionaire.goap",
    "millionaire-pddl.goap",
    "pddl/millionaire-domain.pddl",
    "pddl/millionaire-problem.pddl",
    "pacman.goap",
    "ghost.goap",
    "pddl/ghost-domain.pddl",
    "pddl/ghost-problem.pddl",
    "eight-puzzle.goap",
    "adventurer.goap",
    "hero.goap",
];

/// The short scenario that `goapscope new` writes.
pub const TEMPLATE: &str = include_str!("../../domains/template.goap");

/// Every built-in, parsed on first use. Tests check that none fails.
pub fn tasks() -> &'static [(&'static str, Task)] {
    static TASKS: OnceLock<Vec<(&str, Task)>> = OnceLock::new();
    let read = |&name: &&'static str| Some((name, load(&Request::Builtin(name.into())).ok()?));
    TASKS.get_or_init(|| NAMES.iter().filter_map(read).collect())
}
