//! The list of lessons: those of the task on screen, and then the built-in ones.

use crate::explain::{Phrase, Tone};
use crate::load::{Request, builtins};
use crate::model::Task;
use crate::tui::popups::{Menu, MenuItem};
use crate::tui::session::{Flags, Setup};
use crate::tui::shell::{Context, View};
use crate::tui::views::open::Destination;

/// `V` is the view that asks.
pub fn choose<V: View>(setup: &Setup, cx: &mut Context<'_>) {
    let own = setup.request().map(|request| (request.unchanged().clone(), &**setup.task()));
    choose_among::<V>(own, &setup.flags, cx);
}

pub fn choose_among<V: View>(own: Option<(Request, &Task)>, flags: &Flags, cx: &mut Context<'_>) {
    let built_in = builtins::tasks();
    let others = built_in.iter().map(|(name, task)| (Request::Builtin((*name).into()), task));
    let others = others.filter(|(request, _)| own.as_ref().is_none_or(|(own, _)| own != request));
    let mut choices = Vec::new();
    for (request, task) in own.clone().into_iter().chain(others) {
        for (number, lesson) in task.presentation.lessons.iter().enumerate() {
            let home = if let Request::Builtin(name) = &request { name } else { "this task" };
            let cells = [Phrase::from(&lesson.title), Tone::Faint.of(home)];
            let (flags, request) = (flags.clone(), request.clone());
            choices.push(MenuItem::new(cells, move |_: &mut V, cx| {
                cx.open(flags.open(request, Destination::Lesson(number)));
            }));
        }
    }
    cx.open(Menu::new("Choose a lesson", choices));
}
