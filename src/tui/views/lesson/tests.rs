use std::collections::HashSet;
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
fn play(scenario: &str) {
    let (_, task) = builtins::tasks().iter().find(|(name, _)| *name == scenario).unwrap();
    for (number, lesson) in task.presentation.lessons.iter().enumerate() {
        let mut ui = open(scenario, number);
        for (stop, count) in lesson.stops.iter().zip(1..) {
            let mut texts = vec![&stop.caption];
            if let Some(choices) = &stop.choices {
                texts.extend(choices.answers.iter().chain([&choices.why]));
                ui.press(&(choices.right + 1).to_string()).shows("Right.");
            }
            for (width, height) in [(160, 48), (80, 24)] {
                let screen = ui.resize(width, height).screen();
                let (panes, band) = screen.split_once(" Lesson ").unwrap();
                let band = band.split_whitespace().collect::<Vec<_>>().join(" ");
                assert!(band.contains(&format!("{count} of {}", lesson.stops.len())), "{screen}");
                for text in &texts {
                    let prose: String = text.split('`').step_by(2).collect();
                    assert!(!prose.contains(char::is_numeric), "an unchecked figure in: {text}");
                    assert!(band.contains(&text.replace('`', "")), "the words are cut:\n{screen}");
                    for fact in text.split('`').skip(1).step_by(2) {
                        assert!(has_whole(panes, fact), "`{fact}` is not shown:\n{screen}");
                    }
                }
            }
            ui.press("Space");
        }
        let asked = lesson.stops.iter().filter(|stop| stop.choices.is_some()).count();
        assert!(asked >= 2, "{} has too few questions", lesson.name);
        ui.shows(&format!("That is the end. You had {asked} of {asked} right."));
    }
}

#[test]
fn the_lessons_on_searching_are_true() {
    ["roads", "soldier", "delivery", "kitchen", "marsh"].into_iter().for_each(play);
}

#[test]
fn the_lessons_of_the_eight_puzzle_are_true() {
    play("eight-puzzle");
}

#[test]
fn the_lessons_of_the_millionaires_are_true() {
    ["millionaire", "millionaire-pddl"].into_iter().for_each(play);
}

#[test]
fn the_lessons_on_agents_are_true() {
    ["adventurer", "hero"].into_iter().for_each(play);
}

#[test]
fn the_course_has_every_built_in_lesson_once_and_each_is_played_above() {
    let counts = builtins::tasks().iter().map(|(_, task)| task.presentation.lessons.len());
    let lessons = HashSet::<_>::from_iter(builtins::course().map(|it| (it.0, it.1)));
    assert_eq!([counts.sum::<usize>(), builtins::course().count()], [lessons.len(); 2]);
    assert_eq!(HashSet::<_>::from_iter(lessons.iter().map(|it| it.0)).len(), 10);
}

#[test]
fn the_picker_starts_a_newcomer_on_the_course_and_each_end_leads_on() {
    let mut ui = Harness::launch(Start::Picker, |_| {});
    ui.shows("Start here").press("Enter").shows("Lesson 1: What A* does");
    ui.press("End Space").shows("Why: A popped goal").press("Space").lacks("You had");
    ui.shows("Space next lesson: What a heuristic must remember")
        .press("←")
        .shows("✓ When it pops");
    ui.press("Space Space")
        .shows("Lesson 2:")
        .press("Space Esc")
        .shows("Go on with the course, in lesson 2");
    ui.press("Enter").shows("Lesson 2:").shows("2 of 9");
}

#[test]
fn a_wrong_answer_is_marked_beside_the_right_one_and_a_click_answers_too() {
    let mut ui = open("roads", 0);
    ui.press("End 9").shows("Press an answer's number").press("2").shows("✗ As soon as");
    ui.shows("✓ When it pops")
        .shows("No, it is the one with ✓. A popped")
        .press("1")
        .shows("No, it is the one with ✓. A popped");
    ui.press("←").click("lowest f").shows("Right.").press("Space Space");
    ui.shows("You had 1 of 2 right");
}

#[test]
fn enter_opens_the_agent_as_the_lesson_has_disturbed_it() {
    let mut ui = open("adventurer", 1);
    ui.press("Space Enter").lacks("Lesson").shows("Tick 27").press("Space").shows("pull needs pet");
    ui.press("Esc").shows("2 of 7").shows("Tick 27");
}

#[test]
fn the_graphs_of_the_working_at_eighty_columns() {
    let layers = open("soldier", 2).press("Space Space").screen();
    let cut = open("soldier", 3).press("Space Space Space Space").screen();
    insta::assert_snapshot!(layers + "\n" + &cut);
}

#[test]
fn a_lesson_at_eighty_columns() {
    insta::assert_snapshot!(open("roads", 0).press("Space Space").screen());
}

#[test]
fn going_back_shows_the_same_screen_even_from_a_comparison() {
    let mut ui = open("roads", 1);
    let first = ui.screen();
    ui.press("End").shows("comparison").press("← ← ←").shows("5 of 8").press("Tab z Home");
    assert_eq!(ui.screen(), first);
}

#[test]
fn lessons_open_from_the_picker_and_the_explorer_and_esc_returns() {
    let mut ui = Harness::launch(Start::Picker, |_| {});
    ui.shows("l lessons")
        .press("l Enter")
        .shows("Lesson 1: What A* does")
        .press("Esc")
        .shows("Choose a scenario");
    let mut ui = Harness::explore("soldier");
    ui.press("Space l").shows("What A* does").press("Enter").shows("Lesson 3: GOAP in a game");
    ui.press("Esc").lacks("Lesson").shows("Iteration 1");
}

#[test]
fn enter_explores_from_a_stop_and_leaves_the_lesson_where_it_was() {
    let mut ui = open("roads", 0);
    ui.press("Space Space Enter").lacks("Lesson").shows("Iteration 2").press("End Esc");
    ui.shows("3 of 11").shows("Iteration 2");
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
