use crate::load::Request;
use crate::tui::Start;
use crate::tui::testing::Harness;

#[test]
fn the_first_questions_on_roads() {
    let mut ui = Harness::explore("roads");
    let sum = ui.press("u").type_text("15").screen();
    ui.press("Enter").shows("✗ Not 15.").shows("f 13 = g 7 + h 6");
    let choice = ui.press("Enter").screen();
    let verdict = ui.press("1").screen();
    insta::assert_snapshot!([sum, choice, verdict].concat());
}

#[test]
fn a_perfect_score_follows_the_search_to_its_plan() {
    let mut ui = Harness::explore("roads");
    ui.press("u");
    // Worked out from the graph: a successor's f, and then a row among the oldest first.
    for (f, row) in [("13", "1"), ("11", "3"), ("14", "3"), ("16", "1"), ("", "2"), ("14", "4")] {
        if !f.is_empty() {
            ui.type_text(f).press("Enter").shows("✓ Right.").press("Enter");
        }
        ui.press(row).shows("✓ Right.").press("Enter");
    }
    ui.shows("The search is over").shows("11 of 11 right").press("Enter").shows("Iteration 7");
}

#[test]
fn nothing_gives_the_answer_away() {
    let mut ui = Harness::explore("roads");
    ui.resize(160, 48).press("Space u").shows("Which node is popped next?");
    ui.lacks("f 10").lacks("▶").press("Enter").shows("f 10 = g 3 + h 7").shows("0 of 0 right");
}

#[test]
fn an_answer_may_be_rounded_and_have_a_decimal_comma() {
    for (typed, verdict) in [
        ("12,32", "✓ Right."),
        ("12.317", "✓ Right."),
        ("12.3", "✗ Not"),
        ("1.2.3", "Type a number, such as"),
    ] {
        Harness::explore("millionaire").press("u").type_text(typed).press("Enter").shows(verdict);
    }
}

#[test]
fn any_task_and_any_search_can_be_played_to_the_end() {
    let cases = [
        ("soldier", "zero:backward"),
        ("soldier", "hff:greedy"),
        ("roads", "zero:dfs"),
        ("roads", "zero:iddfs:depth=2"),
        ("roads", "domain:beam=2:goal-test=push"),
        ("roads", "inconsistent:ehc"),
        ("soldier", "zero:iw=1"),
        ("soldier", "hff:greedy:lazy:preferred"),
        ("roads", "domain:weight=2:duplicates=pop"),
        ("tests/formats/scenario-1/rooms.pddl", "lmcut"),
    ];
    for (task, config) in cases {
        let start = Start::Explorer(Request::from_arguments(vec![task.into()]));
        let mut ui = Harness::launch(start, |launch| launch.configs = vec![config.into()]);
        ui.press("u").shows("Question");
        let is_over = (0..200).any(|_| ui.press("Enter").screen().contains("The search is over"));
        assert!(is_over, "{task} with {config}");
    }
}

#[test]
fn after_the_end_it_starts_again() {
    Harness::explore("roads").press("End u").shows("Iteration 1").shows("Ash is expanded");
}

#[test]
fn each_search_is_asked_its_own_question() {
    // The answers are worked out from the graph.
    for (config, iteration, asked, keys) in [
        ("domain:idastar", 2, "Birch is popped, with g 3 and h 7. The bound is 9.", "2"),
        ("domain:idastar", 4, "What is the next bound?", "1 0 Enter"),
        ("zero:iddfs", 3, "No node may be deeper than 1.", "2"),
        ("domain:beam=2", 2, "Which is the best node that it drops?", "3"),
        ("inconsistent:hill", 2, "Its parent has h 9.", "1"),
        ("inconsistent:ehc", 3, "The best h so far is 9.", "2"),
        ("domain:greedy:lazy", 2, "Under what h does it wait?", "7 Enter"),
    ] {
        let mut ui = Harness::explore_with("roads", config);
        ui.resize(130, 30).press(&"Space ".repeat(iteration - 1)).press("u");
        if ui.screen().contains("popped next") {
            ui.press("Enter Enter");
        }
        ui.shows(asked).press(keys).shows("✓ Right.");
    }
}

#[test]
fn the_preferred_queue_and_novelty_are_asked_about() {
    let mut ui = Harness::explore_with("roads", "hff:greedy:preferred");
    ui.press("Space u")
        .shows("preferred queue's turn")
        .shows("Birch*")
        .press("1")
        .shows("✓ Right.");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("switches.goap");
    let task =
        "var a = false\nvar b = false\naction A { then a }\naction B { then b }\ngoal a and b";
    std::fs::write(&path, task).unwrap();
    let mut ui = Harness::explore_with(path.to_str().unwrap(), "zero:iw=1");
    ui.press("Space u Enter Enter").shows("first to have some fact").press("4").shows("✓ Right.");
}

#[test]
fn an_answer_may_be_typed_as_the_screen_prints_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("far.goap");
    std::fs::write(&path, "graph from S to G { S -> G 1600 }").unwrap();
    for typed in ["1 600", "1,600", "1600"] {
        let mut ui = Harness::explore_with(path.to_str().unwrap(), "zero");
        ui.press("u").type_text(typed).press("Enter").shows("✓ Right.").press("Space");
        ui.lacks("✓ Right.");
    }
}
