//! Makes `screenshots/` with the program's own key for saving a screen:
//!
//!     cargo test --test program screenshots -- --ignored

use std::fs;
use std::path::Path;

use crate::Sandbox;
use crate::terminal::{END, Terminal};

const SMALL: (u16, u16) = (80, 24);
const MEDIUM: (u16, u16) = (108, 28);
const LARGE: (u16, u16) = (160, 48);
const SECONDS_PER_FRAME: f64 = 1.6;

/// Keys to press, and the text that shows that they have done their work.
type Move<'a> = (&'a str, &'a str);

#[test]
#[ignore = "it rewrites the pictures in the project"]
fn screenshots() {
    still("picker", "", SMALL, &[("", "A course in")]);
    still("lesson", "lesson landmarks", SMALL, &[("  ", "Round 1: the cut")]);
    still("projector", "millionaire", SMALL, &[("   ", "Iteration 3")]);
    still("blocks", "blocks", MEDIUM, &[("      ", "Iteration 6")]);
    still("explorer", "millionaire", LARGE, &[("g42\r", "Iteration 42")]);
    still("comparison", "compare millionaire-pddl", MEDIUM, &[(END, "dearer plan")]);
    still("tree", "roads -H inconsistent", MEDIUM, &[(END, "a goal"), ("t", "Search tree")]);
    let strokes =
        [("d", "drawing"), ("\r\x1b[A\x1b[A\x1b[A\r\x1b[B\x1b[B\x1b[B\x1b[B", "At (9,5)")];
    still("drawing", "marsh -H euclidean", (88, 28), &strokes);
    still("audit", "roads -H overestimate", MEDIUM, &[("a", "Not admissible")]);
    still("agent", "agent hero --seed 1", MEDIUM, &[("g12\r", "Tick 12")]);

    let steps: Vec<_> = (1..=7).map(|iteration| format!("Iteration {iteration}")).collect();
    let mut moves = vec![("", "Iteration 0")];
    moves.extend(steps.iter().map(|text| (" ", text.as_str())));
    moves.extend([("t", "Search tree"), ("c", "comparison"), (END, "found a plan of cost")]);
    keep("animation", &animate(&film("roads", MEDIUM, &moves)));
}

fn still(name: &str, arguments: &str, size: (u16, u16), moves: &[Move<'_>]) {
    keep(name, &film(arguments, size, moves).pop().unwrap());
}

fn keep(name: &str, svg: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("screenshots");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name).with_extension("svg"), svg).unwrap();
}

/// The screen after each move.
fn film(arguments: &str, size: (u16, u16), moves: &[Move<'_>]) -> Vec<String> {
    let sandbox = Sandbox::new();
    let words: Vec<_> =
        [env!("CARGO_BIN_EXE_goapscope")].into_iter().chain(arguments.split_whitespace()).collect();
    let mut terminal = Terminal::start(&words, sandbox.folder(), size);
    terminal.shows("q quit");
    let frame = |(index, (keys, text)): (usize, &Move<'_>)| {
        let name = format!("goapscope-{}.svg", index + 1);
        terminal.send(keys).shows(text).drain().send("S\r").shows(&format!("Saved {name}"));
        sandbox.read(&name)
    };
    moves.iter().enumerate().map(frame).collect()
}

/// Shows the frames in turn. A viewer that cannot animate shows one from the middle.
fn animate(frames: &[String]) -> String {
    let opening = frames[0].lines().next().unwrap();
    let seconds = SECONDS_PER_FRAME * frames.len() as f64;
    let layer = |(index, frame): (usize, &String)| {
        let state = |turn: usize| if turn == index { "inline" } else { "none" };
        let values: Vec<_> = (0..frames.len()).map(state).collect();
        let inside = frame.trim_start_matches(opening).trim_end().trim_end_matches("</svg>");
        format!(
            "<g display=\"{}\"><animate attributeName=\"display\" values=\"{}\" dur=\"{seconds:.1}s\" \
             calcMode=\"discrete\" repeatCount=\"indefinite\"/>{inside}</g>\n",
            state(frames.len() / 3),
            values.join(";"),
        )
    };
    format!("{opening}\n{}</svg>\n", frames.iter().enumerate().map(layer).collect::<String>())
}
