//! The editing loop.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use crate::tui::Start;
use crate::tui::platform::{Input, KeyCode};
use crate::tui::testing::Harness;

const GOOD: &str = "var n = 0\naction Up {\n  then n += 1\n}\ngoal n >= 3\n";

fn scenario(text: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count.goap");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn save<'a>(screen: &'a mut Harness, path: &PathBuf, text: &str) -> &'a mut Harness {
    fs::write(path, text).unwrap();
    screen.wait(Duration::from_secs(1))
}

#[test]
fn a_save_reloads_and_a_mistake_keeps_the_last_good_task() {
    let (_folder, path) = scenario(GOOD);
    let mut screen = Harness::explore(path.to_str().unwrap());
    screen.press("End").shows("costs 3");
    save(&mut screen, &path, &GOOD.replace('3', "12")).shows("Reloaded").shows("costs 12");
    save(&mut screen, &path, &GOOD.replace("goal n", "goal nn"))
        .shows("last good task")
        .shows("goal nn >= 3");
    screen.press("Esc ←").lacks("last good task").shows("out of date").shows("Iteration 12");
    screen.press("!").shows("goal nn >= 3").press("Esc Home Space Space");
    save(&mut screen, &path, GOOD).lacks("out of date").shows("Iteration 2");
}

#[test]
fn the_comparison_reloads_too() {
    let (_folder, path) = scenario(GOOD);
    let mut screen = Harness::compare(path.to_str().unwrap());
    screen.press("End").shows("cost 3");
    save(&mut screen, &path, &GOOD.replace('3', "12")).shows("cost 12");
}

#[test]
fn a_broken_file_opened_from_the_picker_waits_for_a_save() {
    let (_folder, path) = scenario("var n = \n");
    let mut screen = Harness::launch(Start::Picker, |_| {});
    screen.press("o /").type_text(path.to_str().unwrap()).press("Enter").shows("cannot be opened");
    save(&mut screen, &path, GOOD).shows("Iteration 0");
}

#[test]
fn a_broken_file_on_the_command_line_waits_for_a_save() {
    let (_folder, path) = scenario("var n = \n");
    let mut screen = Harness::explore(path.to_str().unwrap());
    screen.shows("cannot be opened").shows("Save the file");
    save(&mut screen, &path, &GOOD.replace("goal n", "goal nn")).shows("goal nn >= 3");
    save(&mut screen, &path, GOOD).shows("Iteration 0");
    assert!(screen.app.into_exit_error().is_none());
}

#[test]
fn a_broken_file_that_a_scenario_wraps_is_watched_too() {
    let (folder, path) = scenario("pddl \"d.pddl\", \"p.pddl\"\n");
    let domain = "(define (domain d) (:predicates (lit)) (:action light :effect (lit)))";
    let problem = "(define (problem p) (:domain d) (:init) (:goal (lit)))";
    fs::write(folder.path().join("d.pddl"), domain).unwrap();
    fs::write(folder.path().join("p.pddl"), problem.replace("lit", "light")).unwrap();
    let mut screen = Harness::explore(path.to_str().unwrap());
    screen.shows("cannot be opened");
    save(&mut screen, &folder.path().join("p.pddl"), problem).shows("Iteration 0");
}

#[test]
fn a_mistake_that_no_save_can_mend_is_handed_back() {
    let (_folder, path) = scenario(GOOD);
    let request = crate::load::Request::Files(vec![path]);
    let screen =
        Harness::launch(Start::Explorer(request), |launch| launch.configs = vec!["nn".into()]);
    assert!(!screen.app.is_running() && screen.app.into_exit_error().is_some());
}

#[test]
fn slow_work_can_be_cancelled() {
    let mut screen = Harness::explore("millionaire");
    screen.press("Space h J ↑ ↑").send(&Input::Key(KeyCode::Enter.into())).shows("Esc cancel");
    // Counting states shows that the row chosen is `perfect`.
    for _ in 0..1000 {
        if screen.draw().screen().contains("found so far") {
            break;
        }
        std::thread::sleep(crate::tui::shell::FRAME);
    }
    screen.shows("found so far").press("Esc").shows("Iteration 1").lacks("perfect");
}

#[test]
fn the_first_screen_gives_a_warning_that_bears_on_the_result() {
    let forgetful = "type room = hall, den\nvar inside(room) = false { hall = true }
        action Go(a: room, b: room) { when inside(a); then inside(b) }\ngoal inside(den)";
    let (_folder, path) = scenario(forgetful);
    let mut screen = Harness::explore(path.to_str().unwrap());
    screen.shows("never deletes").press("Space").lacks("never deletes").press("Home");
    let mended = forgetful.replace("then inside", "then not inside(a), inside");
    save(&mut screen, &path, &mended).lacks("never deletes");
}
