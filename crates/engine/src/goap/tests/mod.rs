//! The language as its users meet it: text in, and values, plans or messages out.

mod diagnostics;
mod expressions;
mod files;
mod limits;
mod statements;

use super::{Purpose, expression};
use crate::limits::{Halt, Limits};
use crate::model::Task;
use crate::planner::{GroundTask, Termination};
use crate::source::{Diagnostic, Error, Source};
use crate::testing;

fn read(text: &str) -> Result<Task, Error> {
    let missing = |name: &str| Err(Diagnostic::error(format!("there is no file `{name}`")).into());
    super::read(&Source::new("test.goap", text), &missing)
}

/// What is wrong with a scenario, found by reading it or else by preparing it for a search.
fn mistakes(text: &str) -> Error {
    match read(text).map(|task| GroundTask::new(task.into())) {
        Err(error) | Ok(Err(Halt::Failed(error))) => error,
        _ => panic!("nothing is wrong with:\n{text}"),
    }
}

/// The value at the start of a number or a condition, as the screen would show it.
fn value(task: &Task, text: &str) -> String {
    let source = Source::new("-H", text);
    let expr = expression(task, &source, Purpose::Number).or_else(|_| super::goal(task, &source));
    let expr = expr.unwrap_or_else(|error| panic!("{error}"));
    task.show_value(task.sort_of(&expr), task.value(&expr, &task.start()))
}

/// The plan of the default heuristic, its cost, and the columns at its end.
fn outcome(task: Task) -> String {
    let ground_task = testing::ground_task(&task.into());
    let (task, mut run) = (ground_task.task(), testing::start(&ground_task, ""));
    let Termination::Solved(goal) = run.advance(&Limits::default()) else {
        return "none".into();
    };
    let (plan, mut world) = (run.plan(goal), task.start());
    let cost: f64 = plan.iter().map(|call| task.apply(&mut world, call).unwrap()).sum();
    let steps = plan.iter().map(|call| task.show_call(call));
    let cells =
        task.presentation.columns.iter().map(|c| format!("| {}", task.show_cell(c, &world)));
    steps.chain([format!("= {}", cost + 0.0)]).chain(cells).collect::<Vec<_>>().join(" ")
}
