//! The list of lessons: those of the user's task, and then the course.

use super::LessonView;
use crate::explain::{Phrase, Tone};
use crate::load::{Request, builtins};
use crate::model::{Lesson, Task};
use crate::tui::popups::{Menu, MenuItem};
use crate::tui::session::{Flags, Setup};
use crate::tui::shell::{Context, View};
use crate::tui::views::open::{Destination, arrival};

/// A lesson, and where to find it.
#[derive(Clone)]
pub struct Listed {
    request: Request,
    number: usize,
    pub title: String,
    /// Its place in the course, from 1.
    pub place: Option<usize>,
}

impl Listed {
    pub fn open(self, flags: &Flags, cx: &mut Context<'_>) {
        cx.open(flags.open(self.request, Destination::Lesson(self.number)));
    }
}

pub fn course() -> Vec<Listed> {
    let listed = |((name, number, lesson), place): ((&str, usize, &Lesson), usize)| Listed {
        request: Request::Builtin(name.into()),
        number,
        title: lesson.title.clone(),
        place: Some(place),
    };
    builtins::course().zip(1..).map(listed).collect()
}

/// The lesson of the course that was left last, and at which stop.
pub fn left_off(flags: &Flags) -> Option<(usize, usize)> {
    *flags.reading.lock().ok()?
}

/// Opens the course where it was left, or else at its start.
pub fn resume(flags: &Flags, cx: &mut Context<'_>) {
    let (place, stop) = left_off(flags).unwrap_or((1, 0));
    let Some(Listed { request, number, .. }) = course().into_iter().nth(place - 1) else { return };
    cx.open(
        flags.open_with(request, move |setup| {
            Ok(arrival(LessonView::at_stop(setup, number, stop)?))
        }),
    );
}

/// The lessons of a task that is no built-in, in the order written.
fn of_file(request: &Request, task: &Task) -> Vec<Listed> {
    let lessons =
        task.presentation.lessons.iter().filter(|_| !matches!(request, Request::Builtin(_)));
    let listed = |(number, lesson): (usize, &Lesson)| Listed {
        request: request.clone(),
        number,
        title: lesson.title.clone(),
        place: None,
    };
    lessons.enumerate().map(listed).collect()
}

/// The lesson of this name, and the one that follows it in the course or in its file.
pub fn neighbours(setup: &Setup, name: &str) -> [Option<Listed>; 2] {
    let Some(request) = setup.request().map(Request::unchanged) else { return [None, None] };
    let number = setup.task().presentation.lessons.iter().position(|it| it.name == name);
    let path = Some(of_file(request, setup.task())).filter(|it| !it.is_empty());
    let path = path.unwrap_or_else(course).into_iter();
    let mut rest = path.skip_while(|it| it.request != *request || Some(it.number) != number);
    [rest.next(), rest.next()]
}

/// `V` is the view that asks. The list opens on the lesson of this `name`, or on the task's first.
pub fn choose<V: View>(setup: &Setup, name: Option<&str>, cx: &mut Context<'_>) {
    let own = setup.request().map(|request| (request.unchanged().clone(), &**setup.task()));
    let number = setup.task().presentation.lessons.iter().position(|it| Some(&*it.name) == name);
    choose_among::<V>(own, number, &setup.flags, cx);
}

pub fn choose_among<V: View>(
    own: Option<(Request, &Task)>,
    number: Option<usize>,
    flags: &Flags,
    cx: &mut Context<'_>,
) {
    let all = [own.as_ref().map(|it| of_file(&it.0, it.1)).unwrap_or_default(), course()].concat();
    let is_own = |it: &Listed| own.as_ref().is_some_and(|own| own.0 == it.request);
    let current = all.iter().position(|it| is_own(it) && number.is_none_or(|n| n == it.number));
    let item = |(at, lesson): (usize, Listed)| {
        let home = if let Request::Builtin(name) = &lesson.request { name } else { "this task" };
        let place = lesson.place.map(|it| format!("{it:2}")).unwrap_or_default();
        let cells = [Tone::Faint.of(place), Phrase::from(&lesson.title), Tone::Faint.of(home)];
        let flags = flags.clone();
        MenuItem::new(cells, move |_: &mut V, cx| lesson.open(&flags, cx))
            .current(current == Some(at))
    };
    cx.open(Menu::new("Choose a lesson", all.into_iter().enumerate().map(item).collect()));
}
