mod inferred;

use std::collections::HashSet;

use crate::explain::structure::arrange::{lies_between, rows};
use crate::load::Request;
use crate::model::{Link, ObjectId};
use crate::tui::Start;
use crate::tui::testing::Harness;

/// The explorer on a scenario or on PDDL, which lives as long as the folder does.
fn explore(text: &str) -> (Harness, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(if text.contains("(define") { "test.pddl" } else { "test.goap" });
    std::fs::write(&path, text).unwrap();
    (Harness::explore(path.to_str().unwrap()), folder)
}

/// The picture alone, zoomed on a small screen.
fn zoomed(ui: &mut Harness, title: &str, (width, height): (u16, u16)) -> String {
    let screen = ui.click(title).press("z").resize(width, height + 6).screen();
    screen.lines().skip(1).take(usize::from(height) + 2).map(|line| format!("{line}\n")).collect()
}

#[test]
fn the_built_ins() {
    let cases = [
        ("roads", "Graph", 6),
        ("pacman", "Board", 9),
        ("ghost", "Board", 12),
        ("eight-puzzle", "Board", 4),
        ("millionaire", "Gauges", 40),
    ];
    let picture = |(name, title, steps): (&str, &str, usize)| {
        zoomed(Harness::explore(name).press(&"Space ".repeat(steps)), title, (50, 11))
    };
    insta::assert_snapshot!(cases.map(picture).concat());
}

#[test]
fn a_graph_is_drawn_unasked_with_arrows_and_both_costs() {
    let text = "graph from S to G { S -> A 1; S -> B 4; A -> B 2; A -> G 9; B -> G 3; G -> B 7 }";
    insta::assert_snapshot!(zoomed(explore(text).0.press("End"), "Graph", (50, 11)));
}

#[test]
fn a_link_bends_round_a_place_that_is_in_its_way() {
    let text = "graph from S to G { S <-> A 1; A <-> G 1; S <-> G 5 }\npicture map { S A G }";
    insta::assert_snapshot!(zoomed(&mut explore(text).0, "Graph", (50, 7)));
}

/// A ladder of twenty towns, with costs of three digits that all differ.
fn ladder() -> String {
    let edge =
        |from: usize, to: usize| format!("Town{from} <-> Town{to} {}\n", 300 + 21 * from + to);
    let rails = (0..18).map(|town| edge(town, town + 2));
    let rungs = (0..20).step_by(6).map(|town| edge(town, town + 1));
    let edges: String = rails.chain(rungs).collect();
    format!("graph from Town0 to Town19 {{\n{edges}}}\ndefault heuristic zero")
}

#[test]
fn a_zoomed_map_is_whole_with_its_start_its_goal_and_every_h() {
    let (mut ui, _folder) = explore(&ladder());
    let screen = ui.click("Graph").press("z").screen();
    assert!(
        !screen.lines().skip(2).take(17).any(|line| line.contains(['←', '→', '↑', '↓'])),
        "{screen}"
    );
    assert!(screen.contains("▸(Town0)") && screen.contains("Town19★"), "{screen}");
    assert_eq!(screen.replace("at = Town", "").matches(" Town").count(), 19, "{screen}");
    let h = screen.split('h').skip(1).filter(|rest| rest.starts_with(char::is_numeric));
    assert_eq!(h.count(), 20, "{screen}");
}

#[test]
fn a_map_never_shows_part_of_a_cost() {
    let (text, mut seen) = (ladder(), 0);
    let (mut ui, _folder) = explore(&text);
    ui.click("Graph").press("z");
    for (width, height) in (20..90).step_by(7).flat_map(|w| [12, 17, 24].map(|h| (w, h))) {
        let screen = ui.resize(width, height).screen();
        let lines = screen.lines().filter(|line| line.starts_with('│'));
        let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
        for cost in words.filter(|word| word.starts_with(char::is_numeric)) {
            assert!(text.contains(&format!(" {cost}\n")), "{cost} in\n{screen}");
            seen += 1;
        }
    }
    assert!(seen > 100);
}

#[test]
fn a_large_maze_scrolls_to_follow_the_search() {
    let row = |first: &str, last: &str| format!("\"{first}{}{last}\"\n", ".".repeat(58));
    let text = format!(
        "grid cell {{\n{}{}{}var at = \"S\"; const exit = \"E\" }}
        action Step(to: cell) {{ when next(at, to); then at = to }}
        goal at == exit; default heuristic \"distance(at, exit)\"",
        row("S", "#"),
        row("#", "."),
        row(".", "E"),
    );
    let (mut ui, _folder) = explore(&text);
    let start = zoomed(&mut ui, "Board", (44, 5));
    let end = ui.press("End").screen();
    assert!(start.contains("│ S ") && start.contains("→ │"), "{start}");
    assert!(end.contains("│ ←") && end.contains("○ S  │"), "{end}");
}

#[test]
fn stepping_back_takes_the_marks_back() {
    let mut ui = Harness::explore("roads");
    let early = ui.press("Space").shows("(Birch)").lacks("(Holt)").screen();
    ui.press("End").shows("[Birch]").shows("[Holt]").press("Home Space");
    assert_eq!(ui.screen(), early);
}

#[test]
fn v_hides_the_picture_and_says_when_there_is_none() {
    Harness::explore("pacman").shows("Board").press("v").lacks("Board").press("v").shows("Board");
    Harness::explore_with("soldier", "goal-count:backward").press("v").shows("no picture");
}

#[test]
fn every_picture_is_plain_under_ascii_and_survives_any_size() {
    for name in ["roads", "pacman", "ghost", "eight-puzzle", "millionaire"] {
        let start = Start::Explorer(Request::Builtin(name.into()));
        let mut ui = Harness::launch(start, |launch| launch.look.ascii = true);
        assert!(ui.press("Space Space Space").screen().is_ascii(), "{}", ui.screen());
        ui.click(if name == "roads" {
            "Graph"
        } else if name == "millionaire" {
            "Gauges"
        } else {
            "Board"
        })
        .press("z");
        for (width, height) in
            [1, 5, 9, 14, 30, 200].into_iter().flat_map(|w| [1, 6, 7, 8, 12, 70].map(|h| (w, h)))
        {
            assert!(ui.resize(width, height).screen().is_ascii());
        }
    }
}

#[test]
fn a_ring_is_arranged_with_no_place_on_a_link() {
    for count in [1, 2, 3, 7, 20, 30, 60, 100] {
        let places: Vec<_> = ObjectId::all(count).collect();
        let link = |n: usize| Link { from: places[n], to: places[(n + 1) % count], cost: None };
        let links: Vec<_> = (0..count).map(link).collect();
        let grid = crate::model::Grid::new(
            Default::default(),
            rows(&places, &links, Some(places[0])).unwrap(),
        );
        let mut cells: Vec<_> = grid.cells().collect();
        cells.sort();
        let spots: Vec<_> = cells.iter().map(|&(_, row, col)| (col as i32, row as i32)).collect();
        assert_eq!(spots.iter().collect::<HashSet<_>>().len(), count);
        let is_clear = |link: &Link| {
            !spots.iter().any(|&spot| lies_between(spot, spots[link.from], spots[link.to]))
        };
        assert!(links.iter().all(is_clear), "{count} places");
    }
    assert!(rows(&ObjectId::all(101).collect::<Vec<_>>(), &[], None).is_none());
}
