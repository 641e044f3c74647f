use std::fs;

use insta::assert_snapshot;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::tui::Start;
use crate::tui::platform::Input;
use crate::tui::testing::Harness;

const YARD: &str = "\u{feff}# A yard.\r\nterrain {\r\n  \"S.....\" # Top.\r\n  \"......\"\r\n  \".....G\"\r\n}\r\n";
const TOWNS: &str =
    "graph from S to G { S -> A 2, A -> G 3 } # Roads.\nheuristic guess { S = 4, A = 3, G = 0 }\n";

fn open(text: &str) -> (Harness, std::path::PathBuf, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.goap");
    fs::write(&path, text).unwrap();
    let mut ui = Harness::explore(path.to_str().unwrap());
    ui.press("d").shows("drawing");
    (ui, path, folder)
}

fn drag(ui: &mut Harness, from: (u16, u16), to: (u16, u16)) {
    for input in [Input::Click(from.into()), Input::Drag(to.into()), Input::Release] {
        ui.send(&input).settle();
    }
}

/// Of the first such text below the header.
fn place(ui: &Harness, text: &str) -> (u16, u16) {
    let found = |(row, line): (usize, &str)| {
        Some((line[..line.find(text)?].chars().count() as u16, row as u16))
    };
    ui.screen().lines().enumerate().skip(3).find_map(found).unwrap()
}

#[test]
fn a_wall_changes_the_search_at_once_and_the_file_only_on_saving() {
    let (mut ui, path, _folder) = open(YARD);
    ui.shows("cost 7");
    let (x, y) = place(&ui, "S");
    drag(&mut ui, (x + 8, y), (x + 8, y + 4));
    ui.shows("no plan").shows("not saved");
    drag(&mut ui, (x + 8, y + 2), (x + 8, y + 2));
    ui.shows("cost 7");
    drag(&mut ui, (x, y), (x + 12, y));
    assert_snapshot!(ui.shows("cost 4").screen());
    assert_eq!(fs::read_to_string(&path).unwrap(), YARD);
    ui.press("Esc").shows("costs 4").press("q").shows("The drawing is not saved");
    ui.press("d w").shows("Saved").lacks("not saved");
    let drawn = YARD.replace("S.....", "..#S..").replace(".....G", "..#..G");
    assert_eq!(fs::read_to_string(&path).unwrap(), drawn);
    assert!(!ui.press("q").app.is_running());
}

#[test]
fn escape_takes_back_the_drag_that_it_interrupts_and_no_more() {
    let (mut ui, _, _folder) = open(YARD);
    let (x, y) = place(&ui, "S");
    drag(&mut ui, (x + 8, y), (x + 8, y + 2));
    for (from, to, halfway) in
        [((x + 8, y + 4), (x + 12, y + 4), "no plan"), ((x, y), (x + 12, y), "cost 4")]
    {
        ui.send(&Input::Click(from.into())).send(&Input::Drag(to.into())).settle().shows(halfway);
        ui.press("Esc").send(&Input::Drag((x + 16, y).into())).send(&Input::Release).settle();
        ui.shows("drawing").shows("cost 7").shows("not saved");
    }
    ui.press("u").lacks("not saved");
}

#[test]
fn undo_restores_the_text_byte_for_byte_after_any_strokes() {
    let keys = ["Space", "Space", "Enter", "←", "→", "↑", "↓", "b", "s", "g", "x", "n", "u", "U"];
    for seed in 0..crate::testing::seeds(4) {
        let (text, mut rng) = ([YARD, TOWNS][seed as usize % 2], ChaCha8Rng::seed_from_u64(seed));
        let (mut ui, path, _folder) = open(text);
        for _ in 0..30 {
            let mut at = || (rng.random_range(15..60), rng.random_range(5..16));
            drag(&mut ui, at(), at());
            for key in ["Enter", keys.choose(&mut rng).unwrap(), "Enter"] {
                ui.press(key);
            }
            if ui.screen().contains("cancel") {
                ui.press("Esc");
            }
        }
        ui.press("w");
        assert_ne!(fs::read_to_string(&path).unwrap(), text);
        while !ui.press("u").screen().contains("nothing to undo") {}
        ui.press("w");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_file_that_was_changed_meanwhile_is_not_replaced() {
    let (mut ui, path, _folder) = open(YARD);
    ui.press("Space").shows("not saved");
    fs::write(&path, TOWNS).unwrap();
    ui.wait(std::time::Duration::from_secs(1)).press("w").shows("has changed on disk");
    assert_eq!(fs::read_to_string(&path).unwrap(), TOWNS);
}

#[test]
fn a_graph_is_drawn_from_blank_and_a_bad_h_is_marked() {
    let mut ui = Harness::launch(Start::Picker, |_| {});
    ui.press("n").shows("no plan").press("↑ Space");
    let [start, added, goal] = ["S", " A ", "G"].map(|it| place(&ui, it));
    for (from, to, cost) in [(start, added, "2"), (added, goal, "3")] {
        drag(&mut ui, from, to);
        ui.shows("The cost of").type_text(cost).press("Enter");
    }
    ui.shows("cost 5");
    drag(&mut ui, added, added);
    ui.press("e").type_text("4").press("Enter").shows("Inadmissible: h(A) is 4, but 3 is enough.");
    ui.press("e").type_text("3").press("Enter").shows("Inconsistent: h(A) is 3, above 2 + h(S)");
    assert_snapshot!(ui.press("r").type_text("Ash").press("Enter").screen());
    ui.press("x").shows("no plan").press("u Esc").shows("costs 5");
    ui.press("Esc").shows("The drawing is not saved").press("Esc").shows("Choose a scenario");
}

#[test]
fn a_comparison_shows_a_flood_for_each_search_and_is_drawn_on_as_one() {
    let mut ui = Harness::compare("marsh");
    assert_snapshot!(ui.press("End").screen());
    ui.press("D x").shows("drawing").press("Esc").shows("comparison").shows("All found a plan");
}

#[test]
fn a_large_map_is_shown_whole_and_can_be_zoomed() {
    let rows = String::from_iter(
        (0..200).map(|y| format!("\"{}\"\n", if y == 90 { "#" } else { "." }.repeat(299) + ".")),
    );
    let (mut ui, ..) = open(&format!("terrain {{ from 0, 0; to 0, 199; neighbours 8\n{rows}}}"));
    ui.shows("S").shows("G").lacks("→").press("z z").shows("→").press("Z Z Z").lacks("→");
}
