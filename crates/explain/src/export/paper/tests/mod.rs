mod course;

use std::sync::Arc;

use super::*;
use crate::limits::Limits;
use crate::model::Task;
use crate::testing;
use crate::timeline::Recorder;

fn written(task: &Arc<Task>, config: &str, sheet: Sheet, markup: Markup) -> String {
    let (ground_task, mut out) = (testing::ground_task(task), Vec::new());
    let config = testing::config(&ground_task, config).unwrap();
    let recorder = Recorder::new(Limits::default(), 0, |it| ground_task.start(config, it));
    sheet.write(markup, &mut Timeline::new(recorder.unwrap()), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

pub fn key(task: &Arc<Task>, config: &str) -> String {
    written(task, config, Sheet::AnswerKey, Markup::Markdown)
}

/// Without its picture.
fn worksheet(task: &Arc<Task>, config: &str) -> String {
    let text = written(task, config, Sheet::Worksheet, Markup::Markdown);
    text.lines().flat_map(|line| [line.split("(data:").next().unwrap(), "\n"]).collect()
}

#[test]
fn the_answer_key_follows_a_reopening() {
    insta::assert_snapshot!(key(&testing::built_in("roads"), "inconsistent"));
}

#[test]
fn a_worksheet_states_a_graph() {
    insta::assert_snapshot!(worksheet(&testing::built_in("roads"), "inconsistent"));
}

#[test]
fn a_worksheet_states_any_other_task_by_its_actions() {
    let task = testing::task(
        "type lamp = red, blue
         var lit(lamp) = false; var oil = 1 in 0..3; var humming = false
         table price(lamp) { red = 2, blue = 5 }
         action Light(lamp) { cost price(lamp); when oil >= 1; then lit(lamp), oil -= 1 }
         action Fill { then oil += 2; if oil == 0 then not lit(red) }
         action Hum { then humming }
         goal lit(red) and lit(blue)",
    );
    insta::assert_snapshot!(worksheet(&task, "hmax"));
    assert!(
        worksheet(&task, "if lit(red) then 0 else 2").contains("h = if lit(red) then 0 else 2")
    );
}

#[test]
fn a_worksheet_is_the_same_whatever_the_search_goes_on_to_do() {
    let sheet = |cost| {
        let edges = format!("S -> A 1; S -> G {cost}; A -> B 1; B -> C 1; C -> D 1; D -> G 1");
        worksheet(&testing::task(&format!("graph from S to G {{ {edges} }}")), "zero")
    };
    assert_eq!(sheet(0).replace("S → G (0)", "S → G (9)"), sheet(9));
}

#[test]
fn a_worksheet_lists_the_h_that_its_key_uses_when_h_depends_on_the_path() {
    let task = testing::task(
        "graph from S to G { S -> A; S -> B; A -> C; C -> D; D -> E; E -> G; B -> G 9 }",
    );
    assert!(key(&task, "landmarks").contains("A (1 + 2 = 3)"));
    assert!(worksheet(&task, "landmarks").contains("| A | 2 |"));
}

#[test]
fn a_backward_key_says_so_and_names_its_subgoals() {
    let roads = testing::built_in("roads");
    let key = key(&roads, "zero:backward");
    assert!(key.contains("backward") && key.contains("Expanded: {at = Holt} {at = Fern}"), "{key}");
    assert!(key.contains("Path: Ash → Birch → Cedar → Fern → Holt"), "{key}");
    assert!(worksheet(&roads, "hmax:backward").contains("| {at = Fern} | 9 |"));
}

#[test]
fn an_entry_shows_what_orders_the_list() {
    for (config, entry) in [
        ("domain", "Birch (3 + 7 = 10)"),
        ("domain:weight=2", "Birch (3 + 2 × 7 = 17)"),
        ("zero", "Birch (g 3)"),
        ("domain:greedy", "Birch (h 7)"),
        ("zero:bfs", "Birch (depth 1)"),
        ("domain:idastar", "Birch (depth 1, 3 + 7 = 10)"),
        ("domain:lazy", "Birch (3 + 9 = 12), own h 7"),
    ] {
        let key = key(&testing::built_in("roads"), config);
        assert!(key.contains(entry), "{key}");
    }
}

#[test]
fn a_key_shows_what_each_search_adds_to_best_first_search() {
    let roads = testing::built_in("roads");
    let searches = [
        "domain:idastar",
        "domain:beam=2",
        "domain:hill",
        "domain:ehc",
        "zero:iw=1:goal-test=push",
    ];
    insta::assert_snapshot!(searches.map(|config| key(&roads, config)).join("\n"));
}

#[test]
fn each_row_pops_what_the_row_above_had_first() {
    for (_, task, _) in testing::explored_tasks(testing::seeds(4)) {
        for config in [
            "hadd",
            "hmax:ties=lifo",
            "hff:duplicates=pop",
            "hff:greedy:lazy",
            "zero:dfs",
            "hff:ehc",
            "hff:beam=2",
            "zero:iw",
        ] {
            let key = key(&task, config);
            let rows = key.lines().filter(|line| line.starts_with('|')).skip(2);
            let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split(" | "))));
            let first =
                |cell: &str| cell.replace('~', "").split_whitespace().next().map(String::from);
            assert!(rows.windows(2).all(|pair| first(pair[0][2]) == first(pair[1][1])), "{key}");
        }
    }
}

#[test]
fn names_and_titles_stay_text() {
    let mut task = Arc::unwrap_or_clone(testing::built_in("roads"));
    let birch = task.objects.iter_mut().find(|object| object.name == "Birch").unwrap();
    birch.name = "<i>|&lt;\x1b[2J".into();
    task.presentation.title = "<b>x</b>".into();
    let task = Arc::new(task);
    for sheet in [Sheet::Worksheet, Sheet::AnswerKey] {
        for (markup, title, name) in [
            (Markup::Markdown, r"\<b\>x\</b\>", r"\<i\>\|\&lt;�\[2J"),
            (Markup::Html, "&lt;b&gt;x&lt;/b&gt;", "&lt;i&gt;|&amp;lt;�[2J"),
        ] {
            let text = written(&task, "domain", sheet, markup);
            assert!(text.contains(title) && text.contains(name), "{text}");
            assert!(!["<b>x", "<i>", "\x1b"].iter().any(|raw| text.contains(raw)), "{text}");
        }
    }
}
