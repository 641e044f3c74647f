//! The built-in scenarios: ordinary files in `domains/`, embedded in the binary.

use std::sync::{Arc, OnceLock};

pub use goapscope_domains::{FILES, NAMES, TEMPLATE};

use crate::goap::{self, Setting};
use crate::model::{Lesson, Task};
use crate::source::{Diagnostic, Error, Source};

/// Every built-in, parsed on first use. Tests check that none fails.
pub fn tasks() -> &'static [(&'static str, Task)] {
    static TASKS: OnceLock<Vec<(&str, Task)>> = OnceLock::new();
    let parse = |&name: &&'static str| Some((name, read(name, &[]).ok()?));
    TASKS.get_or_init(|| NAMES.iter().filter_map(parse).collect())
}

/// The built-in lessons in the order of the course: each with its scenario, and its place there.
pub fn course() -> impl Iterator<Item = (&'static str, usize, &'static Lesson)> + Clone {
    goapscope_domains::COURSE.iter().filter_map(|wanted| {
        tasks().iter().find_map(|(name, task)| {
            let mut lessons = task.presentation.lessons.iter().enumerate();
            lessons.find(|it| it.1.name == *wanted).map(|(number, lesson)| (*name, number, lesson))
        })
    })
}

pub(super) fn read(name: &str, settings: &[Setting]) -> Result<Task, Error> {
    goap::read_with(&embedded(&format!("{name}.goap"))?, &embedded, settings)
}

fn embedded(name: &str) -> Result<Arc<Source>, Error> {
    let file = FILES.iter().find(|(path, _)| *path == name);
    let missing = || Diagnostic::error(format!("there is no built-in file `{name}`")).into();
    file.map(|&(path, text)| Source::new(path, text)).ok_or_else(missing)
}
