use std::fs;

use crate::tui::testing::Harness;

#[test]
fn a_changed_start_shows_the_new_plan_against_the_old() {
    let mut screen = Harness::explore("soldier");
    screen.press("i").shows("The plan costs 9").click("has_grenade").press("Enter");
    insta::assert_snapshot!(screen.screen());
    screen.press("e End").shows("has_grenade=true").shows("costs 4");
    screen.press("Esc u").shows("The plan costs 9").lacks("●");
}

/// The scenario's own heuristic puts the knife at 9 or more, and would never try it.
#[test]
fn a_changed_cost_is_not_hidden_by_the_scenarios_heuristic() {
    let mut screen = Harness::explore("soldier");
    screen.press("i J Enter Backspace").type_text("0").press("Enter");
    screen
        .shows("The plan changes, and costs 6, 3 less than before.")
        .shows("+ Stab")
        .shows("5 → 0");
}

#[test]
fn a_goal_is_picked_or_typed() {
    let mut screen = Harness::explore("soldier");
    screen.press("i Enter ↓ Enter").shows("After, cost 6");
    screen.press("Enter J Enter").type_text("near_enemy and in_cover").press("Enter");
    screen.shows("After: no plan").shows("There is no plan");
    screen.press("U").shows("The plan, cost 9");
}

#[test]
fn a_refused_change_leaves_the_rest_and_no_file_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let (file, state) = (folder.path().join("a.goap"), folder.path().join("s.json"));
    let text = "var n = 0 in 0..5\naction Up { then n += 1 }\ngoal n >= 4";
    fs::write(&file, text).unwrap();
    fs::write(&state, r#"{"n": 3}"#).unwrap();
    let mut screen = Harness::explore(file.to_str().unwrap());
    screen.press("i l").type_text(state.to_str().unwrap()).press("Enter").shows("After, cost 1");
    screen.press("/").type_text("n = 6").press("Enter").shows("6 is out of range").shows("0 → 3");
    screen.press("/").type_text("n = 2").press("Enter").shows("After, cost 2");
    assert_eq!(fs::read_to_string(file).unwrap(), text);
}

#[test]
fn a_task_without_files_is_changed_in_memory() {
    let mut screen = Harness::explore("soldier");
    screen.press("m Enter e i").shows("The plan costs 7").click("has_grenade").press("Enter");
    screen.shows("After, cost 2").press("e n J").shows("The best plan with Stab costs 9");
}

#[test]
fn a_repair_that_adds_an_effect_is_tried_and_undone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("dock.goap");
    let text =
        "type crate = a, b\nvar held(crate) = false\nvar stowed(crate) = false\nvar idle = true
        action Lift(c: crate) { when idle; then held(c), not idle }
        action Stow(c: crate) { when held(c); then stowed(c), not held(c) }
        goal stowed(a) and stowed(b)";
    fs::write(&file, text).unwrap();
    let mut screen = Harness::explore(file.to_str().unwrap());
    screen.press("End w").shows("add the effect idle to Stow");
    screen.press("Enter").shows("There is now a plan, which costs 4").shows("Stow adds idle");
    screen.press("u").shows("There is no plan");
    assert_eq!(fs::read_to_string(file).unwrap(), text);
}
