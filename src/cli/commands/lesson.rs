//! `lesson`: lists the guided tours, or opens one.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use crate::cli::{Console, Exit, Failure, OutputFile, open};
use crate::explain::{Heading, Phrase, Table, Tone, stressed};
use crate::load::{self, Request, builtins};
use crate::model::{self, Choices, LessonStop, Task};
use crate::sort::StableSort;
use crate::source::{Diagnostic, Error, did_you_mean, nearest};
use crate::tui::{Flags, Launch, LessonSlides, Start};

#[derive(Args)]
pub struct LessonCommand {
    /// The lesson to open. Without it, they are listed
    name: Option<String>,
    /// The scenario that holds it, if it is not built in
    #[arg(long, value_name = "SCENARIO")]
    from: Option<PathBuf>,
    /// Write it as slides for the browser, with its captions
    #[arg(short, long, value_name = "FILE.html", requires = "name", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

impl LessonCommand {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        let tasks = self.tasks()?;
        let lessons = tasks.iter().flat_map(|(request, task)| {
            let numbered = task.presentation.lessons.iter().enumerate();
            numbered.map(move |(number, lesson)| (request, task, number, lesson))
        });
        let place = |lesson: &model::Lesson| builtins::course().position(|it| it.2 == lesson);
        let mut lessons = Vec::from_iter(lessons);
        lessons.stable_sort_by_key(|(.., lesson)| place(lesson).filter(|_| self.from.is_none()));
        let lessons = lessons.into_iter();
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
        if let Some(path) = &self.output {
            let (setup, file) = (Flags::default().load(request)?, OutputFile::new(path)?);
            let slides = LessonSlides::new(setup, number, console.look)?;
            file.write(|out| slides.write(out))?;
            return Ok(Exit::Success);
        } else if console.is_interactive() {
            let (start, (configs, settings, limits)) =
                (Start::Lesson(request.clone(), number), Default::default());
            return open::launch(Launch { start, configs, settings, limits, look: console.look });
        }
        let numbered = lesson.stops.iter().zip(1..);
        let captions = numbered.flat_map(|(stop, n)| notes(stop, n));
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

fn notes(stop: &LessonStop, number: usize) -> Vec<Phrase> {
    let mut lines = vec![Phrase::from(format!("{number}. ")) + stressed(&stop.caption)];
    if let Some(Choices { answers, right, why }) = &stop.choices {
        let mark = |at| if at == *right { Tone::Good.of("   ✓ ") } else { "     ".into() };
        lines.extend(answers.iter().enumerate().map(|(at, answer)| mark(at) + stressed(answer)));
        lines.extend((!why.is_empty()).then(|| Phrase::from("   ") + stressed(why)));
    }
    lines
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
