//! Programs that are written here from the textbook, and share no code with the engine.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::grade::{Grade, Ran, Status, TestSuite};
use crate::testing::{ground_task, task};

/// A* with the habits that are named.
fn student(habits: &str, input: &str) -> Ran {
    let (has, task) = (
        |it| habits.split(' ').any(|habit| habit == it),
        serde_json::from_str::<Value>(input).unwrap(),
    );
    let name = |it: &Value| it.as_str().unwrap().to_owned();
    let mut goals = Vec::from_iter(task["goals"].as_array().unwrap().iter().map(name));
    goals.truncate(if has("one-goal") { 1 } else { usize::MAX });
    let mut edges = Vec::from_iter(
        task["edges"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| (name(&it[0]), name(&it[1]), it[2].as_f64().unwrap())),
    );
    if has("undirected") {
        edges.extend(edges.clone().into_iter().map(|(a, b, cost)| (b, a, cost)));
    } else if has("backwards") {
        edges.reverse();
    }
    let (start, h) = (name(&task["start"]), |node: &str| task["h"][node].as_f64().unwrap());
    let (mut open, mut best) = (vec![(0.0, vec![start.clone()])], HashMap::from([(start, 0.0)]));
    let (mut expanded, mut first_paths, mut closed) =
        (Vec::<String>::new(), HashMap::new(), HashMap::new());
    let mut found = None;
    while found.is_none() && !open.is_empty() && expanded.len() < 300 {
        let key = |at: usize| {
            let (g, path): &(f64, Vec<String>) = &open[at];
            let h = h(path.last().unwrap());
            let f = match () {
                () if has("greedy") => h,
                () if has("ignores-h") => *g,
                () if has("double-h") => g + 2.0 * h,
                () if has("sums-h") => {
                    g + path.iter().map(|it| task["h"][it].as_f64().unwrap()).sum::<f64>()
                }
                () => g + h,
            };
            (
                f,
                if has("lifo") {
                    -(at as f64)
                } else if has("low-g") {
                    *g
                } else if has("scattered") {
                    (at * 7 % 5) as f64
                } else {
                    0.0
                },
            )
        };
        let (g, path) = open
            .remove((0..open.len()).min_by(|&a, &b| key(a).partial_cmp(&key(b)).unwrap()).unwrap());
        let node = path.last().unwrap().clone();
        let is_stale = if has("pushes-all") {
            closed.get(&node).is_some_and(|&old| old <= g)
        } else {
            g > best[&node]
        };
        if is_stale && !has("wasteful") {
            continue;
        } else if goals.contains(&node) {
            found = Some(if has("old-parents") {
                first_paths.remove(&node).unwrap_or(path)
            } else {
                path
            });
            expanded.extend(has("lists-goal").then_some(node));
            break;
        }
        closed.insert(node.clone(), g);
        expanded.push(node.clone());
        for (_, to, cost) in edges.iter().filter(|edge| edge.0 == node) {
            let g = g + if has("whole-costs") {
                cost.floor()
            } else if has("counts-steps") {
                1.0
            } else {
                *cost
            };
            let longer = [&path[..], std::slice::from_ref(to)].concat();
            let is_better = best.get(to).is_none_or(|&old| {
                (g < old || has("equal-too") && g == old) && !has("never-improves")
            });
            if has("early-goal") && goals.contains(to) {
                found = Some(longer);
                break;
            } else if (is_better || has("pushes-all"))
                && !(has("no-reopen") && closed.contains_key(to))
            {
                open.retain(|old| !has("decrease-key") || old.1.last() != Some(to));
                best.insert(to.clone(), g);
                first_paths.entry(to.clone()).or_insert(longer.clone());
                open.push((g, longer));
            }
        }
    }
    match &mut found {
        None if has("crashes") => {
            return Ran::Crashed("failed with exit code 1".into(), "IndexError".into());
        }
        Some(path) if has("reversed") => path.reverse(),
        Some(path) if has("no-start") => _ = path.remove(0),
        _ => {}
    }
    Ran::Printed(
        if has("chatty") { "queue = {1}\n" } else { "" }.to_owned()
            + &json!({ "expanded": expanded, "path": found }).to_string(),
    )
}

fn suite(search: &str, seed: u64) -> TestSuite {
    TestSuite::seeded(search, Default::default(), false, seed).unwrap()
}

fn grade(suite: &TestSuite, habits: &str) -> Grade {
    suite.grade(&mut |input| Ok(student(habits, input))).unwrap()
}

#[test]
fn correct_programs_pass_whatever_their_ties_and_data_structures() {
    for (search, seed, kind) in [
        ("", 1, ""),
        ("", 2, ""),
        (":no-reopen", 1, "no-reopen"),
        (":greedy", 1, "greedy"),
        (":greedy", 2, "greedy no-reopen"),
        ("zero", 1, ""),
    ] {
        let suite = suite(search, seed);
        for structure in ["", "decrease-key", "pushes-all", "wasteful", "equal-too lists-goal"] {
            for ties in ["", "lifo", "low-g backwards", "scattered"] {
                let grade = grade(&suite, &format!("{kind} {structure} {ties}"));
                assert_eq!(
                    grade.status,
                    Status::Correct,
                    "{search} {kind} {structure} {ties}: {:#?}",
                    Vec::from_iter(grade.lines().iter().map(ToString::to_string))
                );
            }
        }
    }
}

#[test]
fn each_known_mistake_is_named_alone_on_a_graph_of_a_few_nodes() {
    for suite in [1, 2, 3].map(|seed| suite("", seed)) {
        for mistake in ["no-reopen", "early-goal", "never-improves", "greedy", "ignores-h"] {
            for ties in ["", "lifo"] {
                let grade = grade(&suite, &format!("{mistake} {ties}"));
                assert_eq!(grade.mistakes, [mistake]);
                assert!(grade.task.unwrap().nodes.len() <= 5, "{mistake}");
                assert!(
                    ground_task(&task(&grade.scenario.unwrap()))
                        .task()
                        .presentation
                        .default_iteration
                        < 6
                );
            }
        }
    }
}

#[test]
fn a_mistake_on_no_list_is_caught_and_gets_no_name() {
    let mistakes = [
        "one-goal",
        "undirected",
        "double-h",
        "sums-h",
        "old-parents",
        "whole-costs",
        "counts-steps",
        "reversed",
        "no-start",
        "crashes",
    ];
    for (seed, suite) in [1, 2, 3].map(|seed| (seed, suite("", seed))) {
        for mistake in mistakes {
            let grade = grade(&suite, mistake);
            assert_eq!(
                (grade.status, grade.mistakes),
                (Status::Wrong, vec![]),
                "{mistake}, seed {seed}"
            );
        }
    }
}

#[test]
fn waste_and_stray_output_are_remarked_on_once() {
    let remarks = grade(&suite("", 1), "wasteful chatty").feedback;
    assert_eq!(
        Vec::from_iter(remarks.iter().map(|it| it.parts().next().unwrap().1)),
        ["Stray output", "Wasteful, but not wrong"]
    );
}
