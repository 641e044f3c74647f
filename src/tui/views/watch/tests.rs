use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::tui::Start;
use crate::tui::testing::Harness;

const SAMPLE: &str = include_str!("../../../../tests/formats/capture-1/village.jsonl");

struct Game(TempDir);

impl Game {
    fn start(text: &str) -> (Self, Harness) {
        let game = Self(TempDir::new().unwrap());
        let mut screen = Harness::launch(Start::Watch(game.path(), false), |_| {});
        screen.shows("Waiting for the game to create");
        game.write(text, &mut screen);
        (game, screen)
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("village.jsonl")
    }

    fn write(&self, text: &str, screen: &mut Harness) {
        let mut file = File::options().create(true).append(true).open(self.path()).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        screen.settle();
    }
}

fn line(number: usize) -> &'static str {
    SAMPLE.split_inclusive('\n').nth(number - 1).unwrap()
}

#[test]
fn a_flip_with_an_invalid_plan() {
    let (_game, mut screen) = Game::start(SAMPLE);
    insta::assert_snapshot!("watch_80x24", screen.press("K ↓ ↓").screen());
    insta::assert_snapshot!("watch_130x32", screen.resize(130, 32).screen());
    insta::assert_snapshot!("watch_explorer", screen.resize(80, 24).press("Enter").screen());
}

#[test]
fn the_latest_call_is_shown_until_one_is_selected() {
    let (game, mut screen) = Game::start(line(1));
    screen.shows("1 call ").shows("optimal, at cost 5.5").shows("frame 30");
    game.write(&line(2)[..40], &mut screen);
    screen.shows("1 call ").lacks("bad line");
    game.write(&line(2)[40..], &mut screen);
    screen.shows("plan is suboptimal").press("↑");
    game.write(&format!("oops\n{}", line(3)), &mut screen);
    screen.shows("3 calls").shows("plan is suboptimal").shows("! 1 bad line").shows("Line 3");
    screen.press("!").shows("village.jsonl:3:1: error: this line is not JSON");
    screen.press("Esc End").shows("plan is invalid");

    fs::write(game.path(), line(4)).unwrap();
    screen.settle().shows("started again").shows("(4)").shows("missed a plan");
    screen.press("c").shows("0 calls").shows("Waiting for the game's next");
}

#[test]
fn the_list_narrows_to_an_agent_the_wrong_calls_or_the_flips() {
    let (_game, mut screen) = Game::start(SAMPLE);
    screen.press("w").shows("Wrong calls").shows("✗ missed").lacks("✓");
    screen.press("f").shows("It flips back to its plan of line 1").lacks("✗ missed");
    screen.press("← J").shows("Flips of 7").shows("No call here is a flip");
    screen.press("f").shows("doing nothing").lacks("✗ invalid");
    screen.press("Esc → K d").shows("Beg.animation \"kneel\"").shows("coins 3");
}

#[test]
fn every_debugging_screen_works_on_a_call() {
    let (_game, mut screen) = Game::start(SAMPLE);
    screen.press("K ↓ Enter").shows("The plan · cost 5.5").shows("The game's plan · cost 9");
    screen.press("n /").type_text("Beg").press("Enter").shows("costs 9");
    screen.press("Esc i").click("coins").press("Enter Backspace 1 Enter").shows("After, cost 9");
    screen.press("e End").shows("The plan · cost 9").lacks("The game's plan");
    screen.press("Esc Esc A").shows("bread");
    screen.press("Esc m").shows("2 steps lined up").press("End").shows("3.5 more than the optimum");
    screen.press("Esc Esc").shows("6 calls");
    screen.press("↓ ↓ ↓ Enter").shows("There is no plan").shows("The game found no plan");
    screen.press("w").shows("raise flour from 0 to 1").press("Enter").shows("There is now a plan");
}

#[test]
fn a_call_is_saved_as_a_scenario() {
    let (game, mut screen) = Game::start(SAMPLE);
    let saved = game.0.path().join("bug.goap");
    screen.press("K ↓ x").press(&"Backspace ".repeat(20)).type_text(saved.to_str().unwrap());
    screen.press("Enter").shows("Saved");
    Harness::explore(saved.to_str().unwrap()).press("End").shows("baker, line 2").shows("cost 5.5");
}

#[test]
fn a_partial_plan_opens_as_its_reasons() {
    let sample = include_str!("../../../../tests/formats/capture-2/orchard.jsonl");
    let (_game, mut screen) = Game::start(sample);
    screen.press("K").shows("An optimal chain · cost 7").press("x").shows("makes no scenario");
    screen.press("Enter").shows("Pick could start: Pick → Eat costs 13");
}

#[test]
fn a_plan_that_works_only_in_floats_can_be_explored() {
    let nap = r#"{"name": "Nap", "then": {"rest": {"+=": 0.1}}}"#;
    let (_game, mut screen) = Game::start(&format!(
        r#"{{"agent": "a", "state": {{}}, "goal": {{"when": {{"rest": {{">": 0.3}}}}}}, "actions": [{nap}], "plan": ["Nap", "Nap", "Nap"]}}"#
    ));
    screen.shows("That is in doubles").press("Enter").shows("The plan · cost 4");
}

#[test]
fn it_fits_any_terminal() {
    let (_game, mut screen) = Game::start(&SAMPLE.replace("baker", &"龍\\u001b[2J".repeat(20)));
    for keys in ["K ↓ ↓", "← ↓", "Enter", "4 z"] {
        screen.resize(80, 24).press(keys);
        for (width, height) in [(0, 0), (1, 1), (9, 4), (30, 8), (46, 3), (60, 16), (200, 60)] {
            assert!(!screen.resize(width, height).screen().contains('\x1b'));
        }
    }
}
