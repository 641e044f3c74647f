use insta::assert_snapshot;

use crate::tui::testing::Harness;

const GARAGE: &str = "(define (domain garage) (:requirements :typing :durative-actions)
  (:types car) (:predicates (free) (raised ?c - car) (oiled ?c - car) (washed ?c - car))
  (:durative-action oil :parameters (?c - car) :duration (= ?duration 20)
    :condition (at start (free))
    :effect (and (at start (not (free))) (at start (raised ?c))
                 (at end (free)) (at end (not (raised ?c))) (at end (oiled ?c))))
  (:durative-action wash :parameters (?c - car) :duration (= ?duration 15)
    :condition (over all (oiled ?c)) :effect (at end (washed ?c))))
(define (problem friday) (:domain garage) (:objects van taxi - car) (:init (free))
  (:goal (and (washed van) (washed taxi))))";

fn explore(text: &str, folder: &tempfile::TempDir) -> Harness {
    let path = folder.path().join("garage.pddl");
    std::fs::write(&path, text).unwrap();
    Harness::explore(path.to_str().unwrap())
}

#[test]
fn a_plan_of_durative_actions_is_shown_as_a_time_chart() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = explore(GARAGE, &folder);
    screen.shows("runs from start").press("End 4");
    assert_snapshot!(screen.screen());
}

#[test]
fn a_task_that_needs_overlap_is_not_called_unsolvable() {
    let folder = tempfile::tempdir().unwrap();
    let text = GARAGE.replace("(over all (oiled ?c))", "(over all (raised ?c))");
    let mut screen = explore(&text, &folder);
    screen.press("End").shows("actions that overlap may give one").lacks("There is no plan");
    screen.press("w").shows("`oil` makes `raised` true only while it runs");
}
