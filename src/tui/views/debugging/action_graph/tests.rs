use crate::tui::testing::Harness;

#[test]
fn the_graph_is_marked_for_the_inspected_state_and_can_be_walked() {
    let mut screen = Harness::explore("soldier");
    screen.press("A").shows("at the start").shows("enemy_seen  false");
    screen.press("Esc Space Space A ↓ ↓").shows("✓ has_rifle  true");
    insta::assert_snapshot!(screen.screen());
    screen.press("←").lacks("Reload").press("→").shows("Reload");
    screen.press("*").shows("Scout").press("*").lacks("Shoot").press("↓ → → n");
    screen.shows("Shoot is part of the best plan");
}
