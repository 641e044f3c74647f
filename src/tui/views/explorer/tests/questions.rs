use crate::tui::testing::Harness;

#[test]
fn a_selection_is_shared_and_explained() {
    let mut screen = Harness::explore("roads");
    screen.press("Space Space ↓ ↓").shows("Selected Elm").shows("Plan to Elm");
    screen.press("w").shows("1 node ahead of it").shows("The first is Cedar");
    screen.press("Esc ↓ w").shows("It never will be").press("Esc Esc").shows("Expanding Birch");
    screen.press("End g 2 Enter").click("Dale").press("w").shows("will end before its turn");
}

#[test]
fn enter_follows_a_successor_or_shows_where_an_action_fails() {
    let mut screen = Harness::explore("millionaire");
    screen.press("Space").click("needs health < 80").press("Enter").shows("millionaire.goap, line");
    screen.press("Esc").click("new #1").press("Enter").shows("Selected #1");
}

#[test]
fn a_filter_narrows_both_lists() {
    let mut screen = Harness::explore("roads");
    screen.press("Space Space /").type_text("g >= 5").press("Enter");
    screen.shows("3 of 4 where g >= 5").shows("2 of 5 where g >= 5").lacks("Dale   15");
    screen.press("Space").shows("where g >= 5").press("Esc").shows("Open list");
    screen.press("/").type_text("g >").press("Enter").shows("Show only");
}

#[test]
fn the_tree_folds_and_follows_the_selection() {
    let mut screen = Harness::explore("roads");
    screen
        .press("End t z")
        .shows("= Ash")
        .click("[Birch]")
        .press("Enter")
        .shows("[Birch] +3")
        .lacks("Fern");
    screen.press("Enter").shows("Fern").press("z t").shows("Selected Birch");
}

#[test]
fn a_large_tree_shows_only_the_path_until_it_is_unfolded() {
    let mut screen = Harness::explore_with("eight-puzzle", "goal-count");
    screen.press("End t").shows("★").shows("from depth").press("K").shows("[#0]");
    screen.press("* J").shows("duplicate").press("K ↓").shows("Selected #1");
}

#[test]
fn dead_ends_are_shown_and_a_missing_plan_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("coin.goap");
    let text = "var coin = true\nvar tea = false\nvar cake = false\n\
                action Tea {\n when coin\n then tea = true, coin = false\n}\n\
                action Cake {\n when coin\n then cake = true, coin = false\n}\ngoal tea and cake\n";
    std::fs::write(&path, text).unwrap();
    let mut screen = Harness::explore(path.to_str().unwrap());
    screen.press("End").shows("dead end #1").shows("There is no plan (w says more)");
    screen.press("w").shows("Why is there no plan?").shows("coin");
    screen.press("Esc r End w").shows("Why is there no plan?").shows("coin");
}
