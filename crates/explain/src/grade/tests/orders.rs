use std::collections::BTreeSet;

use crate::export::exercise::Dice;
use crate::grade::graphs::{Estimates, awkward};
use crate::grade::{Grade, Graph, Marker, Status, TaskSearch, expansions};
use crate::limits::{Halt, Limits};
use crate::planner::SearchRequest;
use crate::search::SearchRules;
use crate::source::Source;
use crate::testing::{self, built_in, ground_task, seeds, task};

const EXAM: &str = "graph from S to G { S -> A 2; S -> B 3; A -> C 4; B -> C 1; C -> G 5 }
    heuristic given { S = 7, A = 4, B = 6, C = 1, G = 0 }";
const TIED: &str = "graph from S to G { S -> A 1; S -> B 1; A -> G 2; B -> G 2 }";

fn try_grade(scenario: &str, label: &str, answer: &str) -> Result<Grade, Halt> {
    let request = SearchRequest::parse(label, Default::default())?;
    TaskSearch::new(&ground_task(&task(scenario)), &request, false)?
        .grade(&Source::new("answer", answer))
}

fn first_wrong(scenario: &str, label: &str, answer: &str) -> Option<usize> {
    try_grade(scenario, label, answer).unwrap().first_wrong
}

#[test]
fn an_order_is_read_however_it_is_typed() {
    let answers = [
        "S A C B C",
        "s, a, c, b, c, g\n",
        "S -> A -> C -> B -> C -> G",
        "S→A→C→B→C.",
        "S-A-C-B-C",
        "SACBC",
        "\u{feff}Homework 3, A* by Ann\r\n\r\nS\r\nA\r\nC\r\nB\r\nC\r\n",
        "Name: Ann\nExpanded: S A C B C\nPath: S B C G\nCost: 9",
        "Path: S B C G\nOrder: S, A, C, B and then C",
        "1. S\n2. A\n3. C\n4. B\n5. C",
        "S(7) A(6) C (f=7, g=6) B(9) C(5)",
        r#"["S", "A", "C", "B", "C"]"#,
        "(S, A, C, B, C)",
        "(a) S A C B C",
        "b) S A C B C",
        "Expanded: S A C B C. Path: S B C G",
        "S f=7\nA f=6\nC g = 6\nB f=9\nC f=5",
        "The order is S, A, C, B, C\nso the path is S B C G",
    ];
    for answer in answers {
        assert_eq!(try_grade(EXAM, "given", answer).unwrap().status, Status::Correct, "{answer}");
    }
    let towns = "graph from Old_Town to G { Old_Town -> New_Town 1; New_Town -> G 1 }";
    assert_eq!(first_wrong(towns, "zero", "old town, New-Town"), None);
    let error = try_grade(EXAM, "given", "S A\nC Z").unwrap_err().into_error();
    assert_eq!(error.summary(), "there is no state called `Z`; the states are S, A, B, C, G");
    assert_eq!(error.diagnostics[0].span.as_ref().unwrap().line(), 2);
}

#[test]
fn a_wrong_order_gets_its_step_its_open_list_and_its_mistakes() {
    let grade = try_grade(EXAM, "given", "S A C B").unwrap();
    assert_eq!(
        (grade.first_wrong, &grade.mistakes[..]),
        (Some(5), &["no-reopen", "never-improves"][..])
    );
    let grade = try_grade(EXAM, "given", "S A B C").unwrap();
    insta::assert_snapshot!(
        Vec::from_iter(grade.lines().iter().map(|it| it.to_string())).join("\n")
    );
    assert_eq!(try_grade(EXAM, "given", "S A C").unwrap().mistakes, ["early-goal", "greedy"]);
    assert_eq!(try_grade(EXAM, "given:no-reopen", "S A C B C").unwrap().mistakes, ["reopens"]);
    assert_eq!(try_grade(EXAM, "given", "S B A").unwrap().mistakes, [""; 0]);
    assert_eq!(first_wrong(EXAM, "given", "S A C B C G A"), Some(7));
    assert_eq!(try_grade(EXAM, "given", "S B C G").unwrap().mistakes, ["path-only"]);
}

#[test]
fn a_bound_s_cut_offs_may_be_listed_or_not() {
    for answer in ["S S A", "S / S A B / S A G"] {
        assert_eq!(first_wrong(TIED, "zero:iddfs", answer), None, "{answer}");
    }
    assert_eq!(first_wrong(TIED, "zero:iddfs", "S / S A / S A G"), Some(4));
}

#[test]
fn a_queue_keeps_the_order_of_the_parents() {
    let tree = "graph from S to G { S -> A; S -> B; A -> C; B -> D; C -> G; D -> G }";
    assert_eq!(first_wrong(tree, "zero:bfs", "S B A D C"), None);
    assert_eq!(first_wrong(tree, "zero:bfs", "S B A C D"), Some(4));
}

#[test]
fn ties_are_free_unless_a_rule_is_given() {
    for (label, fault) in [
        ("zero", None),
        ("zero:bfs", None),
        ("zero:ties=lifo", None),
        ("zero:ties=name", Some(2)),
        ("zero:ties=h", Some(2)),
        ("zero:bfs:order=name", Some(2)),
    ] {
        assert_eq!(first_wrong(TIED, label, "S B A"), fault, "{label}");
    }
}

#[test]
fn a_stale_entry_may_be_expanded_again_but_only_in_its_turn() {
    let graph = "graph from S to G { S -> A 1; S -> B 3; A -> B 1; S -> C 4; C -> G 1 }";
    let grade = try_grade(graph, "zero", "S A B B C").unwrap();
    assert!(
        grade.status == Status::Correct && grade.feedback[0].to_string().starts_with("Wasteful")
    );
    assert_eq!(first_wrong(graph, "zero", "S A B C B"), Some(5));
    assert_eq!(first_wrong(graph, "zero", "S A A B C"), Some(3));
}

/// Every order of the textbook's A*, with every way of breaking ties.
fn every_order(
    graph: &Graph,
    best: Vec<f64>,
    open: Vec<usize>,
    so_far: Vec<usize>,
    all: &mut BTreeSet<Vec<usize>>,
) {
    let f = |node: usize| best[node] + graph.nodes[node].h;
    let lowest = open.iter().map(|&node| f(node)).fold(f64::INFINITY, f64::min);
    all.extend(open.is_empty().then(|| so_far.clone()));
    for &node in open.iter().filter(|&&node| f(node) == lowest) {
        if graph.nodes[node].is_goal {
            all.insert(so_far.clone());
            continue;
        }
        let (mut best, mut open) = (best.clone(), open.clone());
        open.retain(|&it| it != node);
        for &(to, cost) in &graph.nodes[node].edges {
            if best[node] + cost < best[to] {
                best[to] = best[node] + cost;
                open.extend((!open.contains(&to)).then_some(to));
            }
        }
        every_order(graph, best, open, [&so_far[..], &[node]].concat(), all);
    }
}

#[test]
fn the_first_wrong_step_is_where_an_order_leaves_all_the_correct_ones() {
    let mut wrong = 0;
    for seed in 0..seeds(150) {
        let mut dice = Dice::new(seed);
        let graph = awkward(&mut dice, 7, Estimates::Admissible);
        let (mut best, mut all) = (vec![f64::INFINITY; 7], BTreeSet::new());
        best[0] = 0.0;
        every_order(&graph, best, vec![0], Vec::new(), &mut all);
        let check = |order: &[usize]| {
            let names = Vec::from_iter(order.iter().map(|&at| graph.nodes[at].name.clone()));
            Marker::new(SearchRules::default(), false)
                .grade_order(&graph, &names)
                .unwrap()
                .first_wrong
        };
        for right in all.iter().take(20) {
            assert_eq!(check(right), None, "seed {seed}: {right:?}");
            // A state that is listed once more might be a stale entry, and a goal might end the list.
            let (mut other, place, node) = (right.clone(), dice.below(right.len()), dice.below(7));
            other.truncate(place);
            other.extend((!other.contains(&node) && !graph.nodes[node].is_goal).then_some(node));
            let shared =
                |it: &Vec<usize>| it.iter().zip(&other).take_while(|(a, b)| a == b).count();
            let expected =
                (!all.contains(&other)).then(|| all.iter().map(shared).max().unwrap() + 1);
            assert_eq!(check(&other), expected, "seed {seed}: {other:?}");
            wrong += usize::from(expected.is_some());
        }
    }
    assert!(wrong > 100);
}

#[test]
fn every_search_accepts_its_own_order_under_each_rule_for_ties() {
    let searches = [
        "",
        ":greedy",
        ":weight=2",
        ":bfs",
        ":dfs",
        ":iddfs",
        ":idastar",
        ":hill",
        ":ehc",
        ":beam=2",
        ":bidirectional",
        ":lrta",
        ":rbfs",
        ":no-reopen",
        ":duplicates=path",
        ":goal-test=push",
        ":greedy:lazy",
        ":depth=3",
    ];
    for seed in 0..seeds(12) {
        let scenario = awkward(&mut Dice::new(seed), 7, Estimates::Admissible).statements();
        let ground = ground_task(&task(&scenario));
        for search in searches {
            for ties in ["", ":ties=lifo", ":ties=name", ":order=reverse"] {
                if [":bfs", ":ehc"].contains(&search) && ties.contains("ties") {
                    continue;
                }
                let Ok(mut run) = testing::try_start(&ground, &format!("given{search}{ties}"))
                else {
                    continue;
                };
                let order = expansions(&mut run, &Limits::default()).0.join(" ");
                if !order.is_empty() {
                    assert_eq!(
                        first_wrong(&scenario, &format!("given{search}"), &order),
                        None,
                        "{search}{ties}: {order}\n{scenario}"
                    );
                }
            }
        }
    }
}

#[test]
fn states_without_names_are_written_as_on_a_worksheet() {
    for (name, label) in [
        ("marsh", "octile"),
        ("blocks", "hmax"),
        ("eight-puzzle", "domain"),
        ("soldier", "zero"),
        ("blocks", "hmax:backward"),
    ] {
        let ground = ground_task(&built_in(name));
        let limits = Limits { iterations: Some(30), ..Limits::default() };
        let (order, ending) = expansions(&mut testing::start(&ground, label), &limits);
        let search = TaskSearch::new(
            &ground,
            &SearchRequest::parse(label, Default::default()).unwrap(),
            false,
        )
        .unwrap();
        let grade =
            search.grade(&Source::new("answer", order.join(" -> ").to_uppercase())).unwrap();
        assert_eq!(
            grade.first_wrong,
            ending.answer().is_err().then_some(order.len() + 1),
            "{name}: {order:?}"
        );
    }
}
