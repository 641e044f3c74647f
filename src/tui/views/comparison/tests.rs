use insta::assert_snapshot;

use crate::tui::testing::Harness;

#[test]
fn three_contestants_on_a_projector() {
    assert_snapshot!(Harness::compare("millionaire").press("End").screen());
}

#[test]
fn two_contestants_on_a_large_terminal() {
    assert_snapshot!(Harness::compare("pacman").resize(160, 48).press("g 4 0 Enter").screen());
}

#[test]
fn a_dearer_plan_is_impossible_to_miss() {
    let mut screen = Harness::compare("roads");
    screen
        .press("n")
        .click("overestimate")
        .press("End")
        .shows("dearer plan, 16 against 14")
        .shows("cost 16, dearer");
}

#[test]
fn contestants_move_in_lockstep_and_one_that_has_ended_waits() {
    let mut screen = Harness::compare("roads");
    let third = screen.press("Space Space Space").shows("Iteration 3").screen();
    screen.press("g 8 Enter").shows("domain found a plan of cost 14 after 7 iterations");
    assert_eq!(screen.press("End ← ← ← ← ← ←").screen(), third);
}

#[test]
fn the_line_up_stays_between_two_and_four() {
    let mut screen = Harness::compare("soldier");
    screen.press("d d").shows("needs two").press("n Enter n Enter n").shows("room for 4");
    screen.press("o").click("ties").click("lifo").shows("D ").press("d").lacks("D ");
}

#[test]
fn the_explorer_and_the_comparison_lead_to_each_other() {
    let mut screen = Harness::explore("roads");
    screen
        .press("c Space Space")
        .shows("A goal-count")
        .press("Enter")
        .shows("Best-cost map")
        .shows("Iteration 2");
    screen
        .press("Esc")
        .shows("comparison")
        .press("Esc")
        .shows("Iteration 0")
        .shows("Best-cost map");
}

#[test]
fn a_long_verdict_is_shown_to_its_end() {
    let start = crate::tui::Start::Comparison(crate::load::Request::Builtin("soldier".into()));
    let configs = ["zero", "9 * domain", "hmax:dfs", "goal-count:greedy"].map(String::from);
    let mut screen = Harness::launch(start, |launch| launch.configs = configs.into());
    let last_words = |screen: &Harness| {
        let text = screen.screen();
        let verdict = text.lines().skip_while(|line| !line.starts_with('╰')).skip(1);
        let verdict = verdict.take_while(|line| !line.contains("q quit"));
        Vec::from_iter(verdict.flat_map(str::split_whitespace).map(String::from))
    };
    let narrow = last_words(screen.resize(44, 24).press("End"));
    assert!(narrow.len() > 30, "{}", screen.screen());
    assert_eq!(narrow, last_words(screen.resize(250, 60)));
}

#[test]
fn the_derived_bound_joins_in_only_where_no_bound_is_declared_and_none_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("task.goap");
    let compare = |extra: &str, configs: &[&str]| {
        std::fs::write(&path, format!("graph from S to G {{ S -> A; A -> G }}\n{extra}")).unwrap();
        let request = crate::load::Request::from_arguments(vec![path.clone()]);
        Harness::launch(crate::tui::Start::Comparison(request), |launch| {
            launch.configs = configs.iter().map(|&name| name.into()).collect()
        })
    };
    compare("", &[]).shows("A goal-count").shows("B domain").shows("C potential");
    compare("", &["hmax"]).shows("B goal-count").lacks("potential");
    compare("heuristic potential = 1", &[]).shows("C builtin.potential");
    for extra in ["heuristic domain = 1", "compare zero, hmax"] {
        compare(extra, &[]).shows("B ").lacks("potential");
    }
}

#[test]
fn the_verdict_tells_of_memory_and_of_why_a_search_gave_up() {
    let start = crate::tui::Start::Comparison(crate::load::Request::Builtin("roads".into()));
    let configs = ["zero:duplicates=keep", "domain:idastar", "inconsistent:hill"].map(String::from);
    assert_snapshot!(
        Harness::launch(start, |it| it.configs = configs.into()).press("End").screen()
    );
}
