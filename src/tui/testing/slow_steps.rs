//! No key waits for a slow step. Each step here takes many frames, on any machine.

use std::sync::LazyLock;

use tempfile::TempDir;

use super::Harness;
use crate::limits::Limits;
use crate::load::Request;
use crate::testing;
use crate::tui::platform::Input;
use crate::tui::playback::BUSY;
use crate::tui::shell::{FRAME, key_named};
use crate::tui::{AgentFlags, Start};

/// A task whose first expansion outlasts 20 frames. Its size depends on the machine and the profile.
static SLOW: LazyLock<String> = LazyLock::new(|| {
    let limits = Limits { iterations: Some(1), time: Some(20 * FRAME), ..Limits::default() };
    let is_slow = |text: &String| {
        let mut run = testing::start(&testing::ground_task(&testing::task(text)), "lmcut");
        run.advance(&limits);
        run.search.finished_iterations() == 0
    };
    (300..).step_by(100).map(testing::switches).find(is_slow).unwrap()
});

fn open(text: &str, start: fn(Request) -> Start, configs: &[&str]) -> (TempDir, Harness) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("slow.goap");
    std::fs::write(&path, text).unwrap();
    let screen = Harness::launch(start(Request::Files(vec![path])), |launch| {
        launch.configs = configs.iter().map(|&config| config.into()).collect();
        launch.limits.iterations = Some(2);
    });
    (folder, screen)
}

/// Presses a key without waiting for its work.
fn tap<'a>(screen: &'a mut Harness, key: &str) -> &'a mut Harness {
    screen.send(&Input::Key(key_named(key).unwrap()))
}

#[test]
fn esc_stops_a_slow_iteration_and_stepping_on_finishes_it() {
    for (start, configs, key) in [
        (Start::Explorer as fn(_) -> _, &["lmcut"][..], "Space"),
        (Start::Explorer, &["lmcut"], "."),
        (Start::Comparison, &["lmcut", "zero"], "Space"),
    ] {
        let [(_a, mut stopped), (_b, mut unbroken)] = [(); 2].map(|()| open(&SLOW, start, configs));
        tap(&mut stopped, key).shows(BUSY).press("Esc").lacks(BUSY).shows("Iteration 0");
        // The offer comes by the clock, so a busy machine may show it on one screen alone.
        let plain = |ui: &mut Harness| ui.screen().replace(" f finds some plan quickly.", "");
        assert_eq!(plain(stopped.press(key).shows("Iteration 1")), plain(unbroken.press(key)));
    }
}

#[test]
fn the_quiz_and_a_lesson_say_that_they_are_busy() {
    let lesson = "lesson slow \"Slow\" {\nexplore lmcut\nsay \"Before.\"\nat 1\nsay \"After.\"\n}";
    let text = SLOW.clone() + "default heuristic lmcut\n" + lesson;
    let (_folder, mut quiz) = open(&text, Start::Explorer, &[]);
    tap(&mut quiz, "u").shows(BUSY).press("Esc").shows("Iteration 0");
    quiz.press("u").lacks(BUSY).shows("Iteration 1");
    let (_folder, mut tour) = open(&text, |request| Start::Lesson(request, 0), &[]);
    tap(&mut tour, "Space").shows(BUSY).press("Esc").shows("Iteration 0");
    tour.press("End").shows("After.").shows("Iteration 1");
}

#[test]
fn a_slow_planning_call_is_a_job_that_esc_cancels() {
    let goal = "goal Lit { satisfaction all(s in switch: on(s)) }";
    let text = SLOW.replace("goal all(s in switch: on(s))", goal);
    let start = |request| Start::Agent(request, AgentFlags { seed: Some(1), ..Default::default() });
    let [(_a, mut stopped), (_b, mut unbroken)] = [(); 2].map(|()| open(&text, start, &["lmcut"]));
    tap(&mut stopped, "Space").shows("cancel").press("Esc").shows("Tick 0");
    assert_eq!(stopped.press("Space").shows("Tick 1").screen(), unbroken.press("Space").screen());
}
