use std::fs;

use insta::assert_snapshot;

use crate::load::builtins;
use crate::tui::Start;
use crate::tui::testing::Harness;

fn picker() -> Harness {
    Harness::launch(Start::Picker, |_| {})
}

#[test]
fn on_a_projector() {
    assert_snapshot!(picker().press("↓ ↓").screen());
}

#[test]
fn on_a_large_terminal() {
    assert_snapshot!(picker().resize(160, 48).screen());
}

#[test]
fn every_scenario_opens_and_esc_returns() {
    let mut screen = picker();
    for _ in builtins::NAMES {
        screen
            .press("Enter")
            .lacks("Choose a scenario")
            .press("Space Esc")
            .shows("Choose a scenario")
            .press("↓");
    }
}

#[test]
fn a_pddl_pair_is_chosen_one_file_after_the_other() {
    let folder = tempfile::tempdir().unwrap();
    let domain = "(define (domain d) (:predicates (lit)) (:action flip :effect (lit)))";
    fs::write(folder.path().join("lamp.pddl"), domain).unwrap();
    fs::write(
        folder.path().join("night.pddl"),
        "(define (problem p) (:domain d) (:init) (:goal (lit)))",
    )
    .unwrap();
    let mut screen = picker();
    screen.press("o /").type_text(folder.path().to_str().unwrap()).press("Enter");
    screen
        .click("night.pddl")
        .shows("goes with night.pddl")
        .click("lamp.pddl")
        .press("End")
        .shows("(flip)");
}
