use std::time::Duration;

use crate::load::{Request, builtins};
use crate::tui::Start;
use crate::tui::testing::Harness;

fn open(task: &str, number: usize) -> Harness {
    Harness::launch(Start::Lesson(Request::from_arguments(vec![task.into()]), number), |_| {})
}

/// Whether `text` has `fact` as whole words and whole numbers: `h 1` is not in `h 18`.
fn has_whole(text: &str, fact: &str) -> bool {
    let goes_on = |rest: &str| {
        let rest = rest
            .strip_prefix('.')
            .filter(|rest| rest.starts_with(char::is_numeric))
            .unwrap_or(rest);
        rest.starts_with(char::is_alphanumeric)
    };
    text.match_indices(fact).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric) && !goes_on(&text[at + fact.len()..])
    })
}

/// A caption puts each of its facts in backticks, every figure among them, and the panes above
/// it must show them all, on a projector and on a large screen.
fn play(scenario: &str, names: &[&str]) {
    let (_, task) = builtins::tasks().iter().find(|(name, _)| *name == scenario).unwrap();
    let lessons = &task.presentation.lessons;
    assert_eq!(lessons.iter().map(|lesson| &lesson.name).collect::<Vec<_>>(), names);
    for (number, lesson) in lessons.iter().enumerate() {
        let mut ui = open(scenario, number);
        for (stop, count) in lesson.stops.iter().zip(1..) {
            let prose: String = stop.caption.split('`').step_by(2).collect();
            assert!(!prose.contains(char::is_numeric), "an unchecked figure in: {}", stop.caption);
            for (width, height) in [(160, 48), (80, 24)] {
                let screen = ui.resize(width, height).screen();
                let (panes, band) = screen.split_once(" Lesson: ").unwrap();
                let band = band.split_whitespace().collect::<Vec<_>>().join(" ");
                let said =
                    format!("{count} of {} {}", lesson.stops.len(), stop.caption.replace('`', ""));
                assert!(band.contains(&said), "the caption is cut:\n{screen}");
                for fact in stop.caption.split('`').skip(1).step_by(2) {
                    assert!(has_whole(panes, fact), "`{fact}` is not shown:\n{screen}");
                }
            }
            ui.press("Space");
        }
        ui.shows("That is the end");
    }
}

#[test]
fn the_lessons_of_roads_are_true() {
    play("roads", &["astar", "reopening", "goal-test", "hill-climbing"]);
}

#[test]
fn the_lessons_of_soldier_are_true() {
    play("soldier", &["goap", "backward"]);
}

#[test]
fn the_lessons_of_the_eight_puzzle_are_true() {
    play("eight-puzzle", &["heuristics", "memory"]);
}

#[test]
fn the_lessons_of_the_millionaire_are_true() {
    play("millionaire", &["estimates", "derived"]);
}

#[test]
fn the_lesson_of_the_millionaire_in_pddl_is_true() {
    play("millionaire-pddl", &["overestimate"]);
}

#[test]
fn no_other_built_in_has_a_lesson_left_unplayed() {
    let counts = builtins::tasks().iter().map(|(_, task)| task.presentation.lessons.len());
    assert_eq!(counts.sum::<usize>(), 11);
}

#[test]
fn a_lesson_at_eighty_columns() {
    insta::assert_snapshot!(open("roads", 0).press("Space Space").screen());
}

#[test]
fn going_back_shows_the_same_screen_even_from_a_comparison() {
    let mut ui = open("roads", 1);
    let first = ui.screen();
    ui.press("End").shows("comparison").press("←").shows("5 of 6").press("Tab z Home");
    assert_eq!(ui.screen(), first);
}

#[test]
fn lessons_open_from_the_picker_and_the_explorer_and_esc_returns() {
    let mut ui = Harness::launch(Start::Picker, |_| {});
    ui.shows("l lessons")
        .press("l Enter")
        .shows("Lesson: What A* does")
        .press("Esc")
        .shows("Choose a scenario");
    let mut ui = Harness::explore("soldier");
    ui.press("Space l").shows("What A* does").press("Enter").shows("Lesson: GOAP in a game");
    ui.press("Esc").lacks("Lesson:").shows("Iteration 1");
}

#[test]
fn enter_explores_from_a_stop_and_leaves_the_lesson_where_it_was() {
    let mut ui = open("roads", 0);
    ui.press("Space Space Enter").lacks("Lesson:").shows("Iteration 2").press("End Esc");
    ui.shows("3 of 8").shows("Iteration 2");
}

#[test]
fn switches_from_the_command_line_do_not_change_a_lesson() {
    let start = Start::Lesson(Request::Builtin("roads".into()), 1);
    Harness::launch(start, |launch| launch.settings.rules.reopen = false)
        .press("Space Space")
        .shows("reopened Cedar");
}

#[test]
fn a_saved_lesson_is_shown_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.goap");
    let save = |body: &str| {
        std::fs::write(
            &path,
            format!("graph from S to G {{ S -> A; A -> G }}\nlesson one \"One\" {{ {body} }}"),
        )
        .unwrap();
    };
    save(r#"say "First."; at 1; say "Second.""#);
    let mut ui = open(path.to_str().unwrap(), 0);
    ui.press("Space").shows("Second.");
    save(r#"compare zero, blind; at 2; say "The only caption now.""#);
    ui.wait(Duration::from_secs(1)).wait(Duration::from_secs(1));
    ui.shows("1 of 1").shows("The only caption now.").shows("comparison").shows("Iteration 2");
}
