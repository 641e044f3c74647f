//! The searches beyond A*, as the screen tells them. The figures are worked out from `roads`.

use insta::assert_snapshot;

use crate::tui::testing::Harness;

const SEARCHES: &[&str] = &[
    "domain:idastar",
    "domain:idastar:depth=2",
    "zero:iddfs:order=reverse",
    "zero:dfs:duplicates=keep:depth=3",
    "domain:duplicates=path:goal-test=push",
    "domain:beam=2",
    "domain:greedy:beam=1:duplicates=pop",
    "inconsistent:hill",
    "inconsistent:ehc",
    "zero:iw",
    "hff:greedy:lazy:preferred",
    "hadd:lazy:duplicates=pop",
    "hff:quick:below=15",
    "hmax:idastar:backward",
];

fn after(task: &str, config: &str, iterations: usize) -> Harness {
    let mut ui = Harness::explore_with(task, config);
    ui.resize(200, 48).press(&"Space ".repeat(iterations));
    ui
}

#[test]
fn ida_star_on_a_projector() {
    assert_snapshot!(Harness::explore_with("roads", "domain:idastar").press("g 6 Enter").screen());
}

#[test]
fn each_search_says_what_it_has_just_done() {
    for (config, iterations, said) in [
        ("domain:idastar", 2, "Cut off: f 10 is over the bound 9."),
        ("domain:idastar", 4, "Round 2 begins with bound 10, the lowest f cut off."),
        ("domain:idastar", 6, "2 pushed, 1 already on the path."),
        ("zero:iddfs", 1, "Cut off: depth 0 is the bound. Round 2 begins with bound 1."),
        ("zero:dfs:depth=1", 2, "Cut off: depth 1 is the limit."),
        ("domain:beam=2", 2, "at depth 1. The beam keeps 2 of this depth, and drops Dale."),
        ("domain:beam=2", 3, "Popped Cedar, the last at depth 1."),
        ("inconsistent:hill", 2, "Popped Cedar, the lowest h. The climb drops Birch and Dale."),
        ("inconsistent:hill", 3, "Cut off: h 5 is not below its parent's 3."),
        ("inconsistent:ehc", 3, "Its h 3 beats 9, so the search starts afresh from it."),
        ("domain:greedy:lazy", 2, "Its own h is 7; it waited under 9."),
        ("hff:greedy:preferred", 2, "Popped Birch, the first in the preferred queue"),
        ("domain:goal-test=push", 4, "Popped Elm, and pushed Holt, a goal."),
    ] {
        after("roads", config, iterations).shows(said);
    }
    after("eight-puzzle", "zero:iw=1", 30).shows("not novel");
}

#[test]
fn lines_step_back_through_the_same_words_across_rounds_and_drops() {
    for config in ["domain:idastar", "zero:iddfs", "domain:beam=2", "inconsistent:ehc"] {
        let mut ui = Harness::explore_with("roads", config);
        let seen = Vec::from_iter((0..18).map(|_| ui.press(".").screen()));
        let mut seen = Vec::from_iter(seen.chunk_by(|a, b| a == b).map(|same| &same[0]));
        seen.pop();
        for before in seen.into_iter().rev() {
            let words = |screen: &str| {
                let from_strip = screen.lines().skip_while(|line| !line.contains(" ▸ "));
                from_strip.collect::<String>().replace(['─', '┴'], "")
            };
            assert_eq!(words(&ui.press(",").screen()), words(before), "{config}");
        }
    }
}

#[test]
fn each_search_has_its_own_pseudocode() {
    let code = |config: &&str| {
        let screen = Harness::explore_with("roads", config).resize(64, 20).press("7 z").screen();
        let lines = screen.lines().skip(1).take_while(|line| !line.starts_with('╰'));
        let lines = lines.map(|line| line.trim_matches(['│', '─', '╭', '╮']).trim_end());
        lines.filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect::<String>()
    };
    assert_snapshot!(Vec::from_iter(SEARCHES.iter().map(code)).join("\n"));
}

#[test]
fn the_tree_and_the_plan_are_those_of_the_present_round() {
    let mut ui = after("roads", "domain:idastar", 6);
    ui.press("t").shows("[Ash]").shows("[Birch]").shows("on the path").lacks("cut off  ");
    ui.press("End").shows("★ [Holt]").shows("The plan · cost 14");
}

#[test]
fn the_plan_of_an_early_goal_test_is_shown_though_its_goal_is_never_popped() {
    after("roads", "domain:goal-test=push", 4).shows("The plan · cost 16").shows("Goal Holt");
}

#[test]
fn a_node_that_was_given_up_says_why() {
    let mut ui = after("roads", "domain:beam=2", 2);
    ui.press("2")
        .click("dropped")
        .press("w")
        .shows("In iteration 2 it was dropped: the beam keeps");
}

#[test]
fn the_options_lead_to_every_search_and_leave_out_what_does_not_go_with_it() {
    let mut ui = Harness::explore("roads");
    ui.press("o").click("lazy: off").press("o").click("order: written").click("reverse");
    ui.shows("domain:order=reverse:lazy");
    ui.press("o").click("IDA*").shows("domain:idastar:order=reverse").shows("Left out");
    ui.press("o").shows("duplicates: path").click("lazy: off").shows("`lazy` does not go");
    ui.press("Esc o").click("greedy").press("o").click("beam search").press("Enter");
    ui.shows("domain:greedy:beam=2:order=reverse");
    ui.press("o").click("iterated width").type_text("7").press("Enter").shows("not a width");
    ui.press("Ctrl-U Enter o").click("depth limit").type_text("2").press("Enter");
    ui.shows("domain:iw:order=reverse:depth=2").press("End").shows("cut paths off at depth 2");
}
