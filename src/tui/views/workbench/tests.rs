use crate::tui::testing::Harness;

fn retype<'a>(ui: &'a mut Harness, text: &str) -> &'a mut Harness {
    ui.press("Ctrl-U").type_text(text).settle()
}

#[test]
fn a_formula_is_raced_and_audited_beside_the_first() {
    let mut ui = Harness::explore("soldier");
    retype(ui.press("e"), "if enemy_down then 0 else 20").press("Enter");
    insta::assert_snapshot!("tried_80x24", ui.screen());
    insta::assert_snapshot!("tried_160x48", ui.resize(160, 48).screen());
}

#[test]
fn a_mistake_is_marked_in_place_and_cannot_be_tried() {
    let mut ui = Harness::explore("soldier");
    retype(ui.press("e"), " 2 * domian").shows("h =  2 * domian").shows("│          ^^^^^^ ");
    ui.shows("did you mean `domain`").press("Enter").shows("Finish the formula first.");
}

#[test]
fn tab_completes_and_then_cycles() {
    let mut ui = Harness::explore("soldier");
    retype(ui.press("e"), "if ENE").press("Tab").shows("h = if enemy_seen ");
    ui.press("Tab").shows("h = if enemy_down ").press("Tab").shows("h = if enemy_seen ");
}

#[test]
fn a_formula_opens_in_the_explorer_the_comparison_and_the_audit() {
    let mut ui = Harness::explore("roads");
    retype(ui.press("e"), "2 * domain").shows("At the start h is 18");
    ui.press("Ctrl-O").shows("2 * domain").shows("Iteration 0").press("Esc");
    ui.press("Ctrl-R").shows("A domain").shows("B 2 * domain").press("Esc");
    ui.press("Ctrl-T").shows("Audit of 2 * domain").shows("Not admissible").press("Esc");
    ui.press("Enter ↑").shows("h = domain").press("?").shows("complete a name");
}

#[test]
fn a_declared_heuristic_opens_as_it_was_written() {
    let start = crate::tui::Start::Explorer(crate::load::Request::Builtin("millionaire".into()));
    let mut ui = Harness::launch(start, |launch| launch.limits.iterations = Some(100));
    ui.press("e").shows("h = max(0, (1_000_000 - money)").shows("At the start h is 8.275");
}

#[test]
fn the_derived_bound_is_a_formula_to_start_from() {
    let mut ui = Harness::explore_with("soldier", "potential");
    insta::assert_snapshot!(ui.press("e").shows("h = ceil(max(0, ").press("Enter").screen());
    retype(&mut ui, "1").press("Ctrl-G").shows("h = ceil(max(0, ");
}

#[test]
fn a_long_formula_is_wrapped_and_follows_the_cursor() {
    let mut ui = Harness::explore("soldier");
    let terms = |count| "1000000 + ".repeat(count);
    ui.press("e Ctrl-U").type_text(&format!("{}domian + {}2", terms(8), terms(7)));
    ui.settle().shows("│     1000000 + domian + ").shows("│               ^^^^^^ ");
    ui.type_text(&format!(" + {}3", terms(30)))
        .settle()
        .shows("│ …   ")
        .shows("+ 3 ")
        .lacks("h = ");
    ui.press("Home").shows("h = 1000000").shows("^^^^^^").lacks("+ 3 ");
}
