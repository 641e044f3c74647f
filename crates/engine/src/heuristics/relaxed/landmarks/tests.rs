//! Landmarks, orderings and counts against every path that brute force finds.

use super::graph::LandmarkGraph;
use super::*;
use crate::testing::{self, BruteForce, explored_with_no_repeats};

/// The states that can be reached from `from` through those that `is_allowed`, itself included.
fn reach(truth: &BruteForce, from: usize, is_allowed: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut found = Vec::from_iter(is_allowed(from).then_some(from));
    let mut next = 0;
    while let Some(&at) = found.get(next) {
        next += 1;
        for &(_, _, to) in &truth.edges[at] {
            if is_allowed(to) && !found.contains(&to) {
                found.push(to);
            }
        }
    }
    found
}

#[test]
fn no_plan_avoids_a_landmark_or_breaks_an_ordering() {
    let (mut orderings, mut disjunctions, mut needed_again) = (0, 0, 0);
    for (text, task, truth) in explored_with_no_repeats(testing::seeds(30)) {
        let space = testing::start(&testing::ground_task(&task), "zero:no-prune").space;
        let (states, mut heuristic) = (truth.packed(&space), LandmarkCount::new(&space).unwrap());
        let task = heuristic.task.clone();
        let Some(graph) = LandmarkGraph::find(&task, space.start()).unwrap() else {
            assert_eq!(truth.optimal_cost(), None, "{text}");
            continue;
        };
        let holds = |landmark, at: usize| graph.holds(&task, landmark, &states[at]);

        for (landmark, (props, before)) in graph.landmarks.iter().enumerate() {
            disjunctions += usize::from(props.len() > 1);
            let without = |one| reach(&truth, 0, |at| !holds(landmark, at) && !holds(one, at));
            let firsts = |from: Vec<usize>| {
                let edges =
                    from.into_iter().flat_map(|at| truth.edges[at].iter().map(move |e| (at, e.2)));
                edges.filter(|&(_, to)| holds(landmark, to))
            };
            // A derived fact or a disjunction comes in the same state as its reasons.
            for &need in &before.needs {
                let is_met = |(at, to)| holds(need, at) || holds(need, to);
                assert!(firsts(without(landmark)).all(is_met), "{text}");
            }
            for &earlier in &before.after {
                assert!(firsts(without(earlier)).all(|(_, to)| holds(earlier, to)), "{text}");
            }
            orderings += before.needs.len() + before.after.len();
        }

        for (at, edges) in truth.edges.iter().enumerate() {
            let (wanted, reached) = heuristic
                .with_progress(&states[at], |_, it| (it.wanted.clone(), it.reached.clone()))
                .unwrap();
            for landmark in wanted.ones() {
                let avoiding = reach(&truth, at, |to| !holds(landmark, to));
                assert!(!avoiding.iter().any(|&to| space.is_goal(&states[to])), "{text}");
            }
            needed_again += wanted.intersection_count(&reached);
            for &(_, _, to) in edges {
                let h = heuristic.estimate_after(&states[at], &states[to]);
                assert_eq!(h, heuristic.estimate(&states[to]), "{text}");
                assert!(h == 0.0 || !space.is_goal(&states[to]), "{text}");
            }
        }
    }
    assert!(orderings > 50 && needed_again > 50, "{orderings}, {disjunctions}, {needed_again}");
}

const VAULT: &str = "
    type room = hall, east, west, vault
    var at = hall
    var key = false
    var gold = false
    action East { when at == hall; then at = east }
    action West { when at == hall; then at = west }
    action Back { when at != hall; then at = hall }
    action AskEast { when at == east; then key }
    action AskWest { when at == west; then key }
    action Enter { when at == hall and key; then at = vault }
    action Take { when at == vault; then gold }
    goal gold and at == hall";

#[test]
fn it_counts_along_a_path_and_shows_the_orderings() {
    let mut run = testing::start(&testing::ground_task(&testing::task(VAULT)), "landmarks:greedy");
    assert_eq!(testing::solve(&mut run), Some(6.0));
    let Some(crate::planner::Termination::Solved(goal)) = run.ending() else { unreachable!() };
    let (nodes, heuristic) = (run.search.nodes(), run.search.heuristic());
    let mut shown = String::new();
    for (_, node) in nodes.path(goal) {
        shown += &format!("h = {}\n", heuristic.explain(nodes.state(node)).summary);
    }
    for row in heuristic.explain(nodes.state(nodes.path(goal)[0].1)).rows {
        shown += &format!("{}\n", row.join(" | ").trim_end());
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn a_chain_longer_than_a_label_is_found_whole() {
    let step = |n| format!("var f{n} = false\naction A{n} {{ when f{}; then f{n} }}\n", n - 1);
    let steps: String = (1..=200).map(step).collect();
    let task = testing::task(&format!("var f0 = true\n{steps}goal f200"));
    let h = |name| testing::start(&testing::ground_task(&task), name).search.initial_h();
    assert_eq!(["landmarks", "landmarks:backward"].map(h), [200.0; 2]);
}

#[test]
fn a_subgoal_counts_its_conditions_and_what_must_come_before_them() {
    let working = |goal: &str| {
        let task = testing::task(&VAULT.replace("gold and at == hall", goal));
        let run = testing::start(&testing::ground_task(&task), "landmarks:backward");
        let rows = run.search.heuristic().explain(run.search.space().start()).rows;
        assert_eq!(rows.len() as f64, run.search.initial_h());
        let mut names = Vec::from_iter(rows.into_iter().map(|row| row[0].clone()));
        names.sort_unstable();
        names
    };
    assert_eq!(working("gold and at == hall"), ["at = vault", "gold", "key"]);
    assert_eq!(working("at == vault"), ["at = vault", "key"]);
    assert_eq!(working("at != hall"), ["at ≠ hall"]);
}
