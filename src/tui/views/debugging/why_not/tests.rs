use crate::tui::testing::Harness;

#[test]
fn moving_to_an_action_asks_about_it() {
    let mut screen = Harness::explore("soldier");
    screen.press("n").shows("Scout is part of the best plan").press("J");
    insta::assert_snapshot!(screen.screen());
    screen.press("/").type_text("Stabb").press("Enter").shows("did you mean `Stab`?");
    screen.press("Esc /").type_text("findgrenade").press("Enter").shows("costs 10, 1 more");
}

#[test]
fn every_screen_fits_any_terminal() {
    for keys in ["Space i ↓ Enter", "n J", "Space Space m Enter", "A J", "r End"] {
        let mut screen = Harness::explore("soldier");
        screen.press(keys);
        for (width, height) in [(1, 1), (3, 2), (12, 4), (40, 10), (200, 60)] {
            screen.resize(width, height).press("↓ Tab ↓ PgDn");
        }
        screen.shows("A soldier plans an attack");
    }
}

#[test]
fn the_explorer_and_the_comparison_search_backwards() {
    let mut screen = Harness::explore("soldier");
    screen.press("r").shows("lmcut:backward").press("Space Space Space");
    insta::assert_snapshot!(screen.screen());
    screen.press("End").shows("which the start meets").shows("costs 9").shows("1  🔍 FindRifle");
    screen.press("Home b").type_text("has_rifle").press("Enter End").shows("Breakpoint");
    Harness::explore("millionaire").press("r").shows("cannot be searched backwards");
    Harness::compare("soldier").press("r End").shows(":backward");
}
