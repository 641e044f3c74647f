//! `M`: a student checks an order of expansion against this search, or a model against this task.

use std::path::Path;
use std::sync::Arc;

use super::Explorer;
use crate::explain::{Tone, diagnostic_lines};
use crate::grade::{Grade, TaskSearch, compare_models};
use crate::limits::Halt;
use crate::load;
use crate::planner::GroundTask;
use crate::source::{Error, Source};
use crate::tui::playback::Plays;
use crate::tui::popups::{Menu, MenuItem, Prompt, TextPopup};
use crate::tui::session::prepare;
use crate::tui::shell::Context;

const EXCERPT_WIDTH: usize = 70;

pub fn open(explorer: &mut Explorer, cx: &mut Context<'_>) {
    explorer.interrupt();
    let row = |title, about: &str| [Tone::Strong.of(title), about.into()];
    let items = vec![
        MenuItem::new(
            row("An order…", "the states that you expanded in this search"),
            ask_for_order,
        ),
        MenuItem::new(row("A model…", "your own PDDL or scenario for this problem"), ask_for_model),
    ];
    cx.open(Menu::new("Mark your work", items));
}

fn ask_for_order(explorer: &mut Explorer, cx: &mut Context<'_>) {
    let (setup, request) = (explorer.setup.clone(), explorer.timeline().run().config.again());
    let limits = setup.flags.limits.untimed();
    let work = move || limits.within(|| TaskSearch::new(&setup.ground_task, &request, false));
    prepare(cx, "Starting the search", work, move |search: TaskSearch, cx| {
        let hint = search.hint();
        // The work grows only with the length of what was typed.
        let submit = move |_: &mut Explorer, text: &str, cx: &mut Context<'_>| {
            let grade = limits.within(|| search.grade(&Source::new("your answer", text)));
            grade.map(|grade| show(grade, cx)).map_err(|halt| halt.into_error().summary())
        };
        cx.open(Prompt::new("Your order of expansion", submit).with_hint(hint));
    });
}

fn ask_for_model(_: &mut Explorer, cx: &mut Context<'_>) {
    let named = |explorer: &mut Explorer, text: &str, cx: &mut Context<'_>| {
        let whole = Source::read(Path::new(text)).map(|it| vec![it]);
        let each = || text.split_whitespace().map(|name| Source::read(Path::new(name))).collect();
        let sources: Result<_, Error> =
            whole.or_else(|error| if text.contains(' ') { each() } else { Err(error) });
        sources.map(|it| compare(explorer, it, cx)).map_err(|error| error.summary())
    };
    let pasted = |explorer: &mut Explorer, text: &str, cx: &mut Context<'_>| {
        compare(explorer, vec![Source::new("your model", text)], cx);
    };
    let hint = "Paste its text, or name its files. A domain alone is tried on this problem.";
    cx.open(Prompt::new("Your model", named).taking_files(pasted).with_hint(hint));
}

fn compare(explorer: &Explorer, sources: Vec<Arc<Source>>, cx: &mut Context<'_>) {
    let (reference, limits) = (explorer.setup.ground_task.clone(), explorer.setup.flags.limits);
    let work = move || -> Result<Grade, Halt> {
        let _scope = limits.untimed().enter();
        let student = GroundTask::new(Arc::new(load::load_beside(sources, reference.task())?))?;
        compare_models(&reference, &student)
    };
    prepare(cx, "Comparing the models", work, show);
}

fn show(grade: Grade, cx: &mut Context<'_>) {
    let mut lines = grade.lines();
    lines.extend(diagnostic_lines(&grade.diagnostics, EXCERPT_WIDTH).into_iter().skip(1));
    cx.open(TextPopup::new("Your work", lines));
}
