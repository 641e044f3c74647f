//! `lesson`: lists the guided tours, or opens one.

use std::path::PathBuf;

use clap::Args;

use crate::cli::{Console, Exit, Failure, open};
use crate::explain::{Heading, Phrase, Table, Tone, caption};
use crate::load::{self, Request, builtins};
use crate::model::{self, Task};
use crate::source::{Diagnostic, Error, did_you_mean, nearest};
use crate::tui::{Launch, Start};

#[derive(Args)]
pub struct LessonCommand {
    /// The lesson to open. Without it, they are listed
    name: Option<String>,
    /// The scenario that holds it, if it is not built in
    #[arg(long, value_name = "SCENARIO")]
    from: Option<PathBuf>,
}

impl LessonCommand {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        let tasks = self.tasks()?;
        let lessons = tasks.iter().flat_map(|(request, task)| {
            let numbered = task.presentation.lessons.iter().enumerate();
            numbered.map(move |(number, lesson)| (request, task, number, lesson))
        });
        let Some(name) = &self.name else {
            let row = |(_, task, _, lesson): (_, &Task, _, &model::Lesson)| {
                let (title, file) = (Phrase::from(&lesson.title), &task.sources[0].name);
                vec![Tone::Accent.of(&lesson.name), title, Tone::Faint.of(file)]
            };
            let headings = ["Name", "Title", "Written in"].map(Heading::left).to_vec();
            console.print_table(Table { headings, rows: lessons.map(row).collect() })?;
            return Ok(Exit::Success);
        };
        let names = lessons.clone().map(|(.., lesson)| lesson.name.as_str());
        let found =
            lessons.clone().find(|(.., lesson)| lesson.name.to_lowercase() == name.to_lowercase());
        let (request, _, number, lesson) = found.ok_or_else(|| unknown(name, names.collect()))?;
        if console.is_interactive() {
            let (start, (configs, settings, limits)) =
                (Start::Lesson(request.clone(), number), Default::default());
            return open::launch(Launch { start, configs, settings, limits, look: console.look });
        }
        let numbered = lesson.stops.iter().zip(1..);
        let captions = numbered.map(|(stop, n)| Phrase::from(format!("{n}. ")) + caption(stop));
        console.print([Tone::Strong.of(&lesson.title)].into_iter().chain(captions))?;
        Ok(Exit::Success)
    }

    fn tasks(&self) -> Result<Vec<(Request, Task)>, Error> {
        let Some(scenario) = &self.from else {
            let own =
                |(name, task): &(&str, Task)| (Request::Builtin((*name).into()), task.clone());
            return Ok(builtins::tasks().iter().map(own).collect());
        };
        let request = Request::from_arguments(vec![scenario.clone()]);
        let task = load::load(&request)?;
        if task.presentation.lessons.is_empty() {
            let message = format!("`{}` has no lessons", scenario.display());
            let help = "add one: `lesson first \"A title\" { say \"A caption.\" }`";
            return Err(Diagnostic::error(message).with_help(help).into());
        }
        Ok(vec![(request, task)])
    }
}

fn unknown(name: &str, names: Vec<&str>) -> Diagnostic {
    let help = match nearest(name, names.iter().copied()) {
        Some(near) => did_you_mean(near),
        None if builtins::NAMES.contains(&name) || name.contains('.') => {
            format!("`goapscope lesson --from {name}` lists the lessons of that scenario")
        }
        None => format!("there are {}", names.join(", ")),
    };
    Diagnostic::error(format!("there is no lesson `{name}`")).with_help(help)
}
