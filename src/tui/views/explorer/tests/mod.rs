//! The explorer, driven by keys and read as text.

mod questions;
mod screens;
mod stepping;

use crate::load::Request;
use crate::tui::Start;
use crate::tui::testing::Harness;

fn explore_with(task: &str, contestant: &str) -> Harness {
    let start = Start::Explorer(Request::Builtin(task.into()));
    Harness::launch(start, |launch| launch.contestants = vec![contestant.into()])
}
