//! The built-in scenarios: ordinary files in `domains/`, embedded in the binary.

use std::sync::{Arc, OnceLock};

use crate::goap::{self, Setting};
use crate::model::Task;
use crate::source::{Diagnostic, Error, Source};

/// The built-ins in the picker's order. Each is the file `NAME.goap` among [`FILES`].
pub const NAMES: &[&str] = &[
    "roads",
    "soldier",
    "millionaire",
    "millionaire-pddl",
    "pacman",
    "ghost",
    "eight-puzzle",
    "blocks",
    "delivery",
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
    "blocks.goap",
    "pddl/blocks-domain.pddl",
    "pddl/blocks-problem.pddl",
    "delivery.goap",
    "pddl/delivery-domain.pddl",
    "pddl/delivery-problem.pddl",
    "adventurer.goap",
    "hero.goap",
];

/// The short scenario that `goapscope new` writes.
pub const TEMPLATE: &str = include_str!("../../domains/template.goap");

/// Every built-in, parsed on first use. Tests check that none fails.
pub fn tasks() -> &'static [(&'static str, Task)] {
    static TASKS: OnceLock<Vec<(&str, Task)>> = OnceLock::new();
    let parse = |&name: &&'static str| Some((name, read(name, &[]).ok()?));
    TASKS.get_or_init(|| NAMES.iter().filter_map(parse).collect())
}

pub(super) fn read(name: &str, settings: &[Setting]) -> Result<Task, Error> {
    goap::read_with(&embedded(&format!("{name}.goap"))?, &embedded, settings)
}

fn embedded(name: &str) -> Result<Arc<Source>, Error> {
    let file = FILES.iter().find(|(path, _)| *path == name);
    let missing = || Diagnostic::error(format!("there is no built-in file `{name}`")).into();
    file.map(|&(path, text)| Source::new(path, text)).ok_or_else(missing)
}
