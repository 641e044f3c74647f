use insta::assert_snapshot;
use ratatui::style::Color;

use crate::load::{Request, builtins};
use crate::tui::testing::Harness;
use crate::tui::{Start, Theme};

#[test]
fn the_millionaire_on_a_projector() {
    assert_snapshot!(Harness::explore("millionaire").press("Space Space Space").screen());
}

#[test]
fn the_millionaire_on_a_large_terminal() {
    assert_snapshot!(Harness::explore("millionaire").resize(160, 48).press("g 4 2 Enter").screen());
}

#[test]
fn a_reopening_on_a_projector() {
    let mut screen = Harness::explore_with("roads", "inconsistent");
    assert_snapshot!(screen.press("b").type_text("reopened").press("Enter End").screen());
}

#[test]
fn the_tree_on_a_projector() {
    assert_snapshot!(Harness::explore_with("roads", "inconsistent").press("End t z").screen());
}

#[test]
fn pddl_on_a_large_terminal() {
    assert_snapshot!(
        Harness::explore_with("ghost", "hmax").resize(160, 48).press("Space Space Space").screen()
    );
}

#[test]
fn every_pane_can_be_reached_at_every_size() {
    for (width, height) in [(40, 9), (50, 14), (80, 24), (120, 32), (160, 48)] {
        let mut screen = Harness::explore("soldier");
        screen.resize(width, height).press("Space");
        let seen: String = (0..12).map(|_| screen.press("Tab").screen()).collect();
        for title in [
            "Open list",
            "Best-cost map",
            "Expanding",
            "Plan so far",
            "State #0",
            "Why h is",
            " A* ",
            "Popped nodes",
        ] {
            assert!(seen.contains(title), "no `{title}` at {width}×{height}");
        }
    }
}

#[test]
fn icons_never_push_a_border_out_of_line() {
    let screen = Harness::explore("millionaire").press("g 4 2 Enter").screen();
    let framed: Vec<_> =
        screen.lines().filter(|line| line.starts_with(['│', '├', '╭', '╰'])).collect();
    assert!(screen.contains('💤') && framed.len() == 20);
    assert!(
        framed.iter().all(|line| unicode_width::UnicodeWidthStr::width(*line) == 80),
        "{screen}"
    );
}

#[test]
fn ascii_and_monochrome_leave_no_other_glyph_and_no_colour() {
    for name in builtins::NAMES {
        let mut screen =
            Harness::launch(Start::Explorer(Request::Builtin(name.to_string())), |launch| {
                (launch.look.ascii, launch.look.theme) = (true, Theme::Monochrome);
            });
        screen.resize(160, 48);
        for keys in ["Space Space Space", "t ↓", "?", "Esc c Space"] {
            assert!(screen.press(keys).screen().is_ascii(), "{}", screen.screen());
            assert!(
                screen
                    .buffer
                    .content
                    .iter()
                    .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
            );
        }
    }
}

#[test]
fn every_heuristic_explains_the_selected_node() {
    for (heuristic, working) in [
        ("goal-count", "unmet"),
        ("hmax", "Cost after round"),
        ("hff", "relaxed"),
        ("lmcut", "landmark"),
    ] {
        let mut screen = Harness::explore_with("soldier", heuristic);
        screen.resize(160, 48).press("Space ↓ Enter").shows("Heuristic").shows(working);
    }
}

#[test]
fn the_working_of_h_and_a_reason_are_wrapped_and_not_cut() {
    let mut screen = Harness::explore("millionaire");
    screen.press("Space Space Space").shows("(80 - 75) / 20)");
    screen.resize(50, 24).press("Tab Tab J").shows("education < degree").shows("is degree");
    screen.press("K Enter").shows("Why h is 8.317 at #3");
}

#[test]
fn a_crowded_pane_takes_spare_rows_and_the_layout_settles() {
    let mut screen = Harness::explore("millionaire");
    screen.resize(130, 36).press("Space").shows("Study@HighSchool").shows("Overtime@MegaCorp");
    let border = |screen: String| screen.lines().position(|line| line.contains("Plan so far"));
    let mut rows: Vec<_> = (0..30).map(|_| border(screen.press("Space").screen())).collect();
    rows.dedup();
    assert!(rows.len() <= 4, "{rows:?}");
}

#[test]
fn each_pane_has_a_key_on_its_border() {
    let mut screen = Harness::explore("roads");
    screen.press("Space v z");
    for title in [
        "2 Best-cost",
        "3 Expanding",
        "4 Plan",
        "5 State",
        "6 Why h",
        "7 A*",
        "8 Popped",
        "9 Graph",
        "0 Search tree",
        "1 Open list",
    ] {
        screen.press(&title[..1]).shows(&format!("╭ {title}"));
    }
    screen.press("z 6 Enter").shows("╭ Why h is");
}
