use crate::tui::testing::Harness;

fn auditing(task: &str, heuristic: &str) -> Harness {
    let mut ui = Harness::explore_with(task, heuristic);
    ui.press("a");
    ui
}

#[test]
fn a_refuted_heuristic_at_both_sizes() {
    let mut ui = auditing("roads", "overestimate");
    insta::assert_snapshot!("refuted_80x24", ui.screen());
    insta::assert_snapshot!("refuted_160x48", ui.resize(160, 48).screen());
}

#[test]
fn one_key_opens_the_witness_and_another_returns() {
    let mut ui = auditing("roads", "overestimate");
    ui.press("Enter").shows("from the witness").shows("h is 15 here, and should be at most 9.");
    ui.shows("Start Cedar").press("Esc").shows("Overestimate");
    ui.press("Tab").shows("Inconsistency").shows("witness 2 of 2");
    ui.press("Esc").shows("Iteration 0");
}

#[test]
fn a_proved_heuristic_has_no_witness_and_can_be_swapped_for_another() {
    let mut ui = auditing("roads", "domain");
    ui.shows("✓ Admissible").shows("✓ Consistent").press("Enter").shows("no witness");
    ui.press("h ↓ Enter").shows("Audit of inconsistent").shows("✓ Admissible").shows("At Birch");
}

#[test]
fn a_backward_search_is_refused_with_the_reason() {
    auditing("soldier", "zero:backward").shows("`backward` does not go with an");
}

#[test]
fn why_there_is_no_plan_is_told_from_the_witness() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fork.goap");
    let text = "graph from Home to Inn { Home -> Inn 2; Home -> Bog 1; Bog -> Pit 1 }
                heuristic guess { Home = 2, Bog = 7, Pit = 0, Inn = 0 }";
    std::fs::write(&file, text).unwrap();
    let mut ui = auditing(file.to_str().unwrap(), "guess");
    ui.press("Enter End w").shows("can never hold").lacks("closest state");
}
