//! The engine against brute force, and against searches worked by hand.

mod recursive;
mod terrain;
mod textbook;
mod variants;

use super::{Counters, NodeId, Observer, Pop, SearchStatus};
use crate::limits::{GaveUp, Limit, Limits};
use crate::planner::{GroundTask, Termination};
use crate::testing::{self, explored_with_no_repeats};

#[test]
fn a_plan_called_optimal_is_and_every_search_finds_one_if_there_is_one() {
    let heuristics =
        ["zero", "blind", "gap", "hmax", "lmcut", "perfect", "goal-count", "hadd", "hff"];
    let variants = [
        "lmcut:no-prune",
        "lmcut:duplicates=pop",
        "lmcut:no-reopen",
        "hmax:no-reopen:ties=lifo",
        "gap:ties=name",
        "blind:ties=fifo:duplicates=pop",
        "lmcut:weight=0.5",
        "lmcut:weight=3",
        "hff:greedy",
        "zero:bfs",
        "zero:dfs",
        "zero:dfs:duplicates=pop",
        "zero:bidirectional",
    ];
    let mut solvable = 0;
    for (text, task, truth) in explored_with_no_repeats(testing::seeds(60)) {
        let ground_task = testing::ground_task(&task);
        solvable += usize::from(truth.optimal_cost().is_some_and(|cost| cost > 0.0));
        for (position, config) in heuristics.iter().chain(&variants).enumerate() {
            let mut run = testing::start(&ground_task, config);
            let cost = testing::solve(&mut run);
            assert_eq!(cost.is_some(), truth.optimal_cost().is_some(), "{config}\n{text}");
            assert!(
                position >= 6 || run.suboptimality_reason().is_none(),
                "{config} should be trusted"
            );
            if run.suboptimality_reason().is_none() {
                assert_eq!(cost, truth.optimal_cost(), "{config}\n{text}");
            }
        }
    }
    assert!(solvable > 60, "only {solvable} of the random tasks needed a search");
}

#[test]
fn buckets_may_lose_a_plan_but_never_invent_one_or_claim_a_proof() {
    let mut solved = 0;
    for seed in 0..testing::seeds(60) {
        let task = testing::random_task(testing::Flavour::Fractions, seed);
        let truth = testing::BruteForce::explore(&task).unwrap();
        let mut run = testing::start(&testing::ground_task(&task), "zero:buckets:no-prune");
        if let Termination::GaveUp(cause) = run.advance(&Limits::default()) {
            assert_eq!(cause, GaveUp::Buckets);
            continue;
        }
        let (cost, best) = (testing::solve(&mut run), truth.optimal_cost());
        assert!(cost.is_some() == best.is_some() && cost >= best, "seed {seed}");
        assert!(cost == best || run.suboptimality_reason().is_some(), "seed {seed}");
        solved += usize::from(cost.is_some());
    }
    assert!(solved > 10, "{solved}");
}

/// S–A 1, S–B 3, A–B 1, B–G 3. The estimate at A is admissible but inconsistent.
fn diamond() -> GroundTask {
    testing::ground_task(&testing::task(
        "(define (domain map) (:predicates (at ?p) (road ?a ?b)) (:functions (km ?a ?b) (total-cost))
           (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))
             :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (km ?a ?b)))))
         (define (problem trip) (:domain map) (:objects s b a goal)
           (:init (at s) (road s a) (road s b) (road a b) (road b goal)
             (= (km s a) 1) (= (km s b) 3) (= (km a b) 1) (= (km b goal) 3))
           (:goal (at goal)) (:metric minimize (total-cost)))",
    ))
}

impl Observer for Vec<(u32, Pop)> {
    fn popped(&mut self, node: NodeId, outcome: Pop) {
        self.push((node.0, outcome));
    }
}

fn trace(config: &str) -> (Vec<(u32, Pop)>, Counters, f64) {
    let (mut run, mut pops) = (testing::start(&diamond(), config), Vec::new());
    let Termination::Solved(goal) = run.advance_observed(&Limits::default(), &mut pops) else {
        panic!("no plan")
    };
    (pops, run.search.counters(), run.search.nodes().g(goal))
}

#[test]
fn a_cheaper_path_leaves_a_stale_entry_that_is_skipped() {
    let (pops, counters, cost) = trace("zero");
    let expected = [
        (0, Pop::Expanded),
        (2, Pop::Expanded),
        (3, Pop::Expanded),
        (1, Pop::Skipped),
        (4, Pop::Goal),
    ];
    assert_eq!((pops, cost), (expected.into(), 5.0));
    assert_eq!(
        counters,
        Counters { iterations: 5, expanded: 3, generated: 4, reopened: 0, states: 4, most_held: 5 }
    );
}

#[test]
fn an_inconsistent_estimate_needs_reopening_to_find_the_optimum() {
    let (_, counters, cost) = trace("if at(a) then 4 else 0");
    assert_eq!((counters.reopened, cost), (1, 5.0));
    let (_, counters, cost) = trace("(if at(a) then 4 else 0):no-reopen");
    assert_eq!((counters.reopened, cost), (0, 6.0));
}

#[test]
fn ties_and_strategies_change_which_node_is_second() {
    let second = |config| trace(config).0[1].0;
    let (b, a) = (1, 2);
    assert_eq!(
        ["zero:bfs", "zero:bfs:ties=lifo", "zero:bfs:ties=name", "zero:dfs"].map(second),
        [b, a, a, b]
    );
}

#[test]
fn a_rejected_goal_lets_the_search_go_on() {
    let mut run = testing::start(&diamond(), "zero:duplicates=pop:bfs");
    assert!(matches!(run.advance(&Limits::default()), Termination::Solved(_)));
    run.search.reject_goal(&mut ());
    assert_eq!(run.search.status(), SearchStatus::Searching);
    assert!(matches!(run.advance(&Limits::default()), Termination::Unsolvable));
}

#[test]
fn an_endless_search_stops_at_its_limits() {
    let ground_task = testing::ground_task(&testing::task(
        "(define (domain count) (:functions (n)) (:action up :effect (increase (n) 2)))
         (define (problem odd) (:domain count) (:init (= (n) 0)) (:goal (= (n) 7)))",
    ));
    let mut run = testing::start(&ground_task, "zero");
    let ending = run.advance(&Limits { iterations: Some(300), ..Limits::default() });
    assert!(matches!(ending, Termination::Limit(Limit::Iterations(300))));
    assert_eq!(run.search.counters().iterations, 300);
    let ending = run.advance(&Limits { megabytes: 1, ..Limits::default() });
    assert!(matches!(ending, Termination::Limit(Limit::Memory(1))));
}
