use std::time::Duration;

use crate::tui::platform::{Input, Instant, KeyCode};
use crate::tui::testing::Harness;

#[test]
fn stepping_back_gives_the_same_screen() {
    let mut screen = Harness::explore("pacman");
    let seen: Vec<_> = (0..12).map(|_| screen.press("Space").screen()).collect();
    for before in seen.iter().rev().skip(1) {
        assert_eq!(&screen.press("←").screen(), before);
    }
    screen.press("← ←").shows("Iteration 0");
}

#[test]
fn end_home_and_go_to() {
    let mut screen = Harness::explore("roads");
    screen.press("End").shows("Iteration 7").shows("costs 14").press("Space").shows("Iteration 7");
    screen.press("Home").shows("Iteration 0").press("g 3 Enter").shows("Iteration 3");
    screen
        .press("g x Enter")
        .shows("Type a whole number")
        .press("Esc g 9 9 Enter")
        .shows("Iteration 7");
}

#[test]
fn a_line_at_a_time_holds_the_pushes_back() {
    let mut screen = Harness::explore("roads");
    screen.press(".").shows("Iteration 1").shows("[pop]").shows("0 nodes");
    screen.press(". . .").shows("[try actions]").shows("gives 3 successors").shows("0 nodes");
    screen.press(".").shows("[push]").shows("3 nodes");
    screen.press(". , ,").shows("Iteration 1").shows("[try actions]");
    assert_eq!(screen.press("Space").screen(), Harness::explore("roads").press("Space").screen());
    Harness::explore_with("roads", "domain:duplicates=pop")
        .press(". .")
        .shows("pop ▸ [goal?] ▸ skip?");
}

#[test]
fn play_follows_the_clock_and_stops_at_the_end() {
    let (mut screen, half_second) = (Harness::explore("roads"), Duration::from_millis(500));
    screen.press("p").wait(half_second).wait(half_second).shows("▶ 2/s").shows("Iteration 2");
    screen.press("p").wait(half_second).shows("Iteration 2");
    screen.press("+ + + + p").wait(half_second).shows("Iteration 7").lacks("/s");
    assert_eq!(screen.app.tick(Instant::now()), None, "an idle explorer asks for no tick");
}

#[test]
fn a_long_run_can_be_interrupted() {
    let mut screen = Harness::explore_with("millionaire-pddl", "zero");
    screen.send(&Input::Key(KeyCode::End.into())).shows("Esc stops");
    screen.press("Esc").lacks("Esc stops").lacks("Iteration 0").shows("Popped");
}

#[test]
fn the_heuristic_and_the_search_can_be_changed() {
    let mut screen = Harness::explore("roads");
    screen
        .press("Space h")
        .click("overestimate")
        .shows("Iteration 0")
        .press("End")
        .shows("costs 16");
    screen
        .press("o")
        .click("greedy")
        .shows("overestimate:greedy")
        .press("Space Space")
        .shows("the lowest h");
    screen.press("o").click("weighted").press("Enter").shows(":weight=2").shows("+ 2 × h");
    screen.press("h J Enter").type_text("nonsense").press("Enter").shows("no heuristic called");
    screen.press("Esc h J Enter").type_text("1 + 1").press("Enter").shows("2 × h 2");
}

#[test]
fn a_breakpoint_stops_each_run_at_the_next_match() {
    let mut screen = Harness::explore("millionaire");
    screen.press("b").type_text("hours > 5").press("Enter").shows("is a tally");
    screen
        .press("Ctrl-U")
        .type_text("Vacation")
        .press("Enter End")
        .shows("Breakpoint.")
        .shows("· Vacation");
    let first = screen.screen();
    assert_ne!(screen.press("End").shows("· Vacation").screen(), first);
    assert_eq!(screen.press("Home End").screen(), first);
    screen
        .press("b Ctrl-U")
        .type_text("money > 100_000 and health < 20")
        .press("Enter End")
        .shows("Breakpoint.");
}
