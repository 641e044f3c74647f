use crate::tui::testing::Harness;

fn saved(ui: &mut Harness, keys: &str, notice: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    ui.press(keys).press("Ctrl-U").type_text(path.to_str().unwrap());
    ui.press("Enter").shows(notice);
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn the_explorer_exports_all_of_the_search_or_as_much_as_was_shown() {
    let mut ui = Harness::explore("roads");
    assert!(saved(&mut ui, "x ↓ ↓ ↓ ↓ ↓ Enter", "Saved 7 iterations").contains("Cost: 14"));
    let key = saved(&mut ui, "Space Space x ↓ ↓ ↓ ↓ ↓ Enter", "Saved the first 2 iterations");
    assert!(key.ends_with("Expanded: Ash Birch\n"), "{key}");
}

#[test]
fn the_comparison_exports_its_table_once_the_race_is_over() {
    let mut ui = Harness::compare("roads");
    ui.press("x").shows("Press End");
    assert!(saved(&mut ui, "End x Enter", "Saved").contains("\ndomain,14,4,9,7,"));
}

#[test]
fn the_plan_is_first_in_the_menu_before_the_search_ends_and_after() {
    let mut ui = Harness::explore("roads");
    ui.press("x Enter").shows("roads.plan").press("Esc");
    let early = saved(&mut ui, "x Enter", "Saved");
    assert!(early.contains("cost = 14"), "{early}");
    assert_eq!(saved(&mut ui, "End x Enter", "Saved"), early);
}
