//! Saves the plan of the search on screen.

use crate::explain::Tone;
use crate::export::write_plan;
use crate::load::Request;
use crate::planner::{Run, Solver, Termination};
use crate::source::Diagnostic;
use crate::source::text::printable;
use crate::tui::popups::Prompt;
use crate::tui::session::{Setup, Tunes, prepare};
use crate::tui::shell::Context;
use crate::tui::views::explorer::Explorer;

/// A search that is not over is run to its end first, off screen.
pub fn export(explorer: &mut Explorer, cx: &mut Context<'_>) {
    if !explorer.reload.is_current() {
        return cx
            .notify(Tone::Bad.of("The latest text is not loaded, so this plan is not for it."));
    }
    let (setup, timeline) = (explorer.setup.clone(), explorer.timeline());
    if let Some(ending @ Termination::Solved(_)) = timeline.ending() {
        return cx.open(prompt(steps(timeline.run(), ending).unwrap_or_default(), &setup));
    }
    let (request, asked) = (explorer.config().again(), setup.clone());
    let work = move || {
        let mut solver = Solver::new(setup.run(&request)?);
        let ending = solver.finish(&setup.flags.limits, &mut |_| false);
        let lack = || Diagnostic::error(solver.outcome(&ending).headline()).into();
        steps(solver.best(), &ending).ok_or_else(lack)
    };
    prepare(cx, "Looking for the plan", work, move |plan, cx| cx.open(prompt(plan, &asked)));
}

fn steps(run: &Run, ending: &Termination) -> Option<(Vec<String>, f64)> {
    let report = run.report(ending).ok()?;
    report.schedule.or(report.plan).zip(report.cost)
}

/// The file is named after the problem, and says if the task differs from its text.
fn prompt((steps, cost): (Vec<String>, f64), setup: &Setup) -> Prompt {
    let problem = match setup.request() {
        Some(Request::Files(paths)) => paths.last().and_then(|path| path.file_stem()?.to_str()),
        Some(Request::Builtin(name)) => Some(name.as_str()),
        _ => None,
    };
    let remark = setup.remark.clone();
    Prompt::save_as("Save the plan", "plan", move |out| {
        if !remark.is_empty() {
            writeln!(out, "; not for the task as written, but changed: {}", printable(&remark))?;
        }
        write_plan(&steps, cost, out)
    })
    .with_text(&format!("{}.plan", problem.unwrap_or("goapscope")))
}
