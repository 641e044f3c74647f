use std::fs;

use crate::tui::testing::Harness;

#[test]
fn each_choice_is_priced_and_a_star_can_finish() {
    let mut screen = Harness::explore("soldier");
    screen.press("m").shows("The best finish costs 9").press("Enter");
    screen.click("FindGrenade").press("Enter").shows("for 10 in all: 1 more than the optimum of 9");
    insta::assert_snapshot!(screen.screen());
    screen.press("f").shows("The goal is reached for 10").shows("ThrowGrenade");
    screen.press("← ←").shows("which is optimal").shows("2 steps lined up");
    screen.press("f").shows("The goal is reached for 9, which is optimal");
    screen.press("Home → e End").shows("from your steps").shows("costs 7");
}

#[test]
fn it_starts_from_the_inspected_node() {
    Harness::explore("roads").press("End m").shows("The goal is reached for 14");
}

#[test]
fn a_plan_file_is_walked_as_far_as_it_works() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plan");
    fs::write(&file, "(scout)\n(FindRifle)\n(Shoot)\n").unwrap();
    let mut screen = Harness::explore("soldier");
    screen.press("m l").type_text(file.to_str().unwrap()).press("Enter");
    screen.shows("2 steps lined up").shows("step 3 fails: Shoot needs loaded");
    screen.press("Enter Enter").shows("Spent 5").shows("step 3 fails");
    screen.press("f").shows("The goal is reached for 9").lacks("step 3 fails");
}

#[test]
fn a_dead_end_and_a_barred_repeat_are_respected() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.goap");
    let text = "option no-repeats\nvar n = 0 in 0..2\nvar alive = true\n\
        action Up { when alive; then n += 1 }\naction Fall { cost 9; then not alive }\n\
        action Wait { cost 5; then n += 0 }\ngoal n == 2";
    fs::write(&file, text).unwrap();
    let mut screen = Harness::explore(file.to_str().unwrap());
    screen.press("m Enter").shows("The best finish costs 6").shows("✗ Up");
    screen.press("Enter").shows("out of reach from here").shows("∞");
}
