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
fn the_time_chart_grows_and_shrinks_with_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = explore(GARAGE, &folder);
    screen.shows("Each step starts or ends").press("Space Space");
    let early = screen.screen();
    screen.press("Space Space").shows("Running:").shows("░");
    assert_snapshot!(screen.screen());
    screen.press("← ←");
    assert_eq!(
        screen.screen().lines().skip(1).take(20).collect::<String>(),
        early.lines().skip(1).take(20).collect::<String>()
    );
    screen.press("End").shows("makespan 55.01");
}

#[test]
fn a_refused_step_names_the_invariant_that_stops_it() {
    let folder = tempfile::tempdir().unwrap();
    let text = GARAGE.replace("(over all (oiled ?c))", "(over all (raised ?c))");
    explore(&text, &folder).press("End").shows("makespan 40.01");
    let mut screen = explore(
        &text
            .replace("?duration 15", "?duration 25")
            .replace("(at start (free))", "(at start (and (free) (not (oiled ?c))))"),
        &folder,
    );
    screen
        .resize(160, 48)
        .press("Space Space")
        .shows("needs (raised van) over all, past the end of (oil van)");
    screen.press("End w").shows("(start wash van) never fits");
}
