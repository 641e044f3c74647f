use super::{outcome, read, value};
use crate::model::{Focus, LessonStop};

fn plan(text: &str) -> String {
    outcome(read(text).unwrap_or_else(|error| panic!("{error}")))
}

#[test]
fn effects_all_read_the_state_before_the_action() {
    let text = "var a = 1; var b = 2; action Swap { then a = b, b = a }; goal a == 2; column b";
    assert_eq!(plan(text), "Swap = 1 | 1");
}

#[test]
fn a_range_clamps_and_a_tally_is_no_part_of_the_state() {
    let rules = "var hp = 90 in 0..100; tally naps = 0; action Nap { then hp += 20, naps += 1 }";
    assert_eq!(
        plan(&format!("{rules}; goal hp > 95; column hp; column naps")),
        "Nap = 1 | 100 | 1"
    );
    assert_eq!(plan(&format!("{rules}; goal hp > 100")), "none");
}

#[test]
fn an_action_that_reads_a_missing_entry_does_not_apply() {
    let text = "type place = a, b, c; var at = a
        table km(from: place, to: place) { a -> b = 7, b -> c = 14 }
        action Goto(place) { cost km(at, place) / 7; then at = place }
        goal at == c";
    assert_eq!(plan(text), "Goto(b) Goto(c) = 3");
}

#[test]
fn statements_may_come_in_any_order() {
    assert_eq!(
        plan("goal at == b; action Go(p) { then at = p }; var at = a; type p = a, b"),
        "Go(b) = 1"
    );
}

#[test]
fn the_first_named_goal_is_pursued_unless_one_has_no_name() {
    let rules = "var n = 0; action Up { then n += 1 }; goal one: n == 1; goal two: n == 2";
    assert_eq!([plan(rules), plan(&format!("{rules}; goal two"))], ["Up = 1", "Up Up = 2"]);
}

#[test]
fn no_repeats_is_an_option() {
    let rules = "var n = 0; action Up { then n += 1 }; action Wait { cost 5 }; goal n == 2";
    assert_eq!(
        [plan(rules), plan(&format!("{rules}; option no-repeats"))],
        ["Up Up = 2", "Up Wait Up = 7"]
    );
}

#[test]
fn a_one_way_edge_cannot_be_taken_backwards() {
    assert_eq!(plan("graph from S to G { G -> S 1; S <-> A 2; G <-> A }"), "Go(S, A) Go(A, G) = 3");
}

#[test]
fn a_line_goes_on_where_it_cannot_end() {
    let text = "var n = 1 +\n 2\n  * 3\naction Up\n{\n when n > 0\n # why\n\n and (n\n< 9)\n then n\n = 9\n}\ngoal n == 9";
    assert_eq!(plan(text), "Up = 1");
}

#[test]
fn keywords_are_names_where_no_keyword_is_expected() {
    let text = "var cost = 2; var goal = false; var when = true; action action { cost cost; when when; then goal }; goal goal";
    assert_eq!(plan(text), "action = 2");
}

#[test]
fn a_grid_names_its_cells_as_a_spreadsheet_does() {
    let text = format!(
        "grid cell {{ \"{}\"; \"#{}\"; wall b1 <-> b2 }}; goal true",
        ".".repeat(28),
        " ".repeat(27)
    );
    let task = read(&text).unwrap();
    let facts = [
        "col(ab2)",
        "row(z2)",
        "distance(a1, aa2)",
        "next(c2, c1)",
        "next(b2, b1)",
        "next(b1, c2)",
        "count(c in cell)",
    ];
    assert_eq!(
        facts.map(|fact| value(&task, fact)),
        ["28", "2", "27", "true", "false", "false", "55"]
    );
}

#[test]
fn a_lesson_keeps_its_scene_until_it_is_changed() {
    let text = r#"goal true; lesson tour "T" {
        explore zero; at 3; focus plan; say "a"
            "b"
        say "c"
        compare zero, hff:greedy; say "d"; at end; say "e" }"#;
    let task = read(text).unwrap();
    let brief = |s: &LessonStop| (s.configs.join(" "), s.iteration, s.focus, s.caption.clone());
    let expected = [
        ("zero", 3, Some(Focus::Plan), "a b"),
        ("zero", 3, None, "c"),
        ("zero hff:greedy", 0, None, "d"),
        ("zero hff:greedy", LessonStop::END, None, "e"),
    ];
    let stops: Vec<_> = task.presentation.lessons[0].stops.iter().map(brief).collect();
    assert_eq!(stops, expected.map(|(who, at, focus, said)| (who.into(), at, focus, said.into())));
}

#[test]
fn tables_of_estimates_run_unless_the_scenario_says_otherwise() {
    let line_up = |more: &str| {
        let text = format!(
            "graph from S to G {{ S -> G }}; heuristic a {{ S = 1, G = 0 }}; heuristic b {{ S = 0, G = 0 }}; {more}"
        );
        let shown = read(&text).unwrap().presentation;
        format!("{}; {}", shown.default_heuristic.unwrap(), shown.configs.join(" "))
    };
    assert_eq!(line_up(""), "a; builtin.zero a b");
    assert_eq!(line_up("default heuristic b:ties=name; compare a, hmax"), "b:ties=name; a hmax");
}
