use crate::load::Request;
use crate::tui::Start;
use crate::tui::testing::Harness;

#[test]
fn one_key_finds_a_plan_and_then_the_cheapest() {
    let mut screen = Harness::explore("roads");
    screen.press("f").shows("hff-steps:quick").shows("f looks for a");
    screen.press("f").shows("14").lacks("f looks for a");
    screen.press("f").shows("No plan is cheaper than this one.");
}

#[test]
fn a_limit_says_what_is_proved_and_offers_the_quick_search() {
    let mut screen =
        Harness::launch(Start::Explorer(Request::from_arguments(vec!["roads".into()])), |launch| {
            (launch.configs, launch.limits.iterations) = (vec!["zero".into()], Some(2));
        });
    screen.press("End").shows("No plan costs less than 3.").shows("some plan quickly");
    screen.press("w").shows("How far did the search get?");
}

#[test]
fn the_header_names_the_heuristic_of_the_iteration_in_view() {
    let mut screen = Harness::explore_with("millionaire", "auto");
    screen.press("End").shows("h: potential").press("Home").shows("h: lmcut");
}
