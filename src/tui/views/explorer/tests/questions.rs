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
    screen
        .press("End")
        .shows("dead end #1")
        .shows("There is no plan (w says more, with 3 repairs)");
    screen.press("w").shows("Why is there no plan?").shows("coin");
    screen.press("Esc r End w").shows("Why is there no plan?").shows("coin");
}

#[test]
fn a_repair_is_tried_as_a_what_if() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("toll.goap");
    let text = "var coins = 3\nvar wood = 0\nvar bridges = 0 in 0..2\nvar home = false
        action Chop { then wood += 1 }
        action Cross { when coins >= 2; then coins -= 2, bridges += 1 }
        action Settle { when bridges == 2 and wood >= 2; then home }\ngoal home";
    std::fs::write(&file, text).unwrap();
    let mut screen = Harness::explore(file.to_str().unwrap());
    screen.resize(80, 24).press("End").shows("with 3 repairs").press("w");
    insta::assert_snapshot!(screen.screen());
    screen.press("Enter").shows("There is now a plan, which costs 5").shows("3 → 4");
    screen.press("Esc Enter ↓ ↓ Enter").shows("There is now a plan").shows("without");
    screen.press("e End").shows("No plan is cheaper");
    assert_eq!(std::fs::read_to_string(file).unwrap(), text);
}
