//! The working of h, step by step.

use crate::tui::testing::Harness;

#[test]
fn a_class_steps_through_a_round_of_lmcut() {
    let mut ui = Harness::explore_with("soldier", "lmcut");
    ui.press("6").shows("Enter shows more").press("Enter").shows("Space works it out, in 27 steps");
    let round: String = (0..6).map(|_| ui.press("Space").screen()).collect();
    insta::assert_snapshot!(round);
    ui.press("Tab Tab").shows("Round 3: h-max").press("Shift-Tab ←").shows("So far h is 1.");
    ui.press("End").shows("no cut is left, and h = 9").press("Home").shows("Why h is 9");
}

#[test]
fn a_class_steps_through_the_planning_graph_and_its_plan() {
    let mut ui = Harness::explore_with("soldier", "hff");
    ui.press("6 Enter Tab Tab Tab");
    let keys = ["", "Space", "Tab", "Tab Tab", "End"];
    insta::assert_snapshot!(keys.map(|keys| ui.press(keys).screen()).concat());
}

#[test]
fn the_working_of_the_node_on_screen_is_exported_filled_in_or_blank() {
    let mut ui = Harness::explore_with("soldier", "hff");
    ui.press("Space Space 6 Enter");
    let [key, sheet] = ["x Enter", "x ↓ Enter"].map(|keys| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.md");
        ui.press(keys).press("Ctrl-U").type_text(path.to_str().unwrap());
        ui.press("Enter").shows("Saved");
        std::fs::read_to_string(path).unwrap()
    });
    assert!(
        key.contains("State: has_rifle.") && key.ends_with("h = 6, a relaxed plan of 4 actions\n"),
        "{key}"
    );
    assert!(
        sheet.contains("| Shoot | 1 | enemy_seen, loaded, in_cover |") && sheet.ends_with("h =\n")
    );
    assert!(sheet.contains("| enemy_down |  |  |") && !sheet.contains("Chosen so far"), "{sheet}");
}

#[test]
fn a_working_is_not_computed_until_it_is_shown() {
    let mut ui = Harness::explore_with("soldier", "lmcut");
    let is_computed = |ui: &Harness| {
        let top = &**ui.app.layers().last().unwrap() as &dyn std::any::Any;
        top.downcast_ref::<super::super::Explorer>().unwrap().inspection.has_estimate()
    };
    assert!(!is_computed(ui.press("1 z Space Space")));
    assert!(is_computed(ui.press("z")));
}

#[test]
fn a_named_pattern_shows_its_abstract_states() {
    let mut ui = Harness::explore_with("blocks", "pdb(on a)");
    ui.press("6 Enter").shows("Abstract state").shows("(holding a)").shows("← here");
}
