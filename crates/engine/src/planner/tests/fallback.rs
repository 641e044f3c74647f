//! A plain `solve`, with the quick search beside the optimal one, and shortened quick plans.

use crate::limits::{Halt, Limit, Limits};
use crate::planner::{
    Caller, GroundTask, SearchConfig, SearchOptions, SearchRequest, Solver, Termination,
};
use crate::testing::{self, explored_with_no_repeats};

fn unasked(task: &GroundTask, settings: SearchOptions) -> SearchConfig {
    task.resolve(&SearchRequest::given(None, settings).unwrap(), Caller::Solve).unwrap()
}

fn solve(task: &GroundTask, effort: u64, iterations: Option<u64>) -> (Solver, Termination) {
    let (config, limits) =
        (unasked(task, Default::default()), Limits { iterations, ..Limits::default() });
    task.solve_within(effort, config, limits, &|_| true).unwrap()
}

/// Two hands carry the balls to the other room, in 3 steps for each, less one.
fn gripper(balls: usize) -> GroundTask {
    let names = Vec::from_iter((0..balls).map(|it| format!("b{it}")));
    let goal = Vec::from_iter(names.iter().map(|it| format!("(at {it} there)")));
    let start = Vec::from_iter(names.iter().map(|it| format!("(at {it} here)")));
    let text = format!(
        "(define (domain d) (:predicates (robot ?r) (room ?r) (at ?b ?r) (free ?h) (in ?b ?h))
           (:action move :parameters (?a ?b) :precondition (and (robot ?a) (room ?b))
             :effect (and (not (robot ?a)) (robot ?b)))
           (:action pick :parameters (?b ?r ?h) :precondition (and (at ?b ?r) (robot ?r) (free ?h))
             :effect (and (in ?b ?h) (not (at ?b ?r)) (not (free ?h))))
           (:action drop :parameters (?b ?r ?h) :precondition (and (in ?b ?h) (robot ?r))
             :effect (and (at ?b ?r) (free ?h) (not (in ?b ?h)))))
         (define (problem p) (:domain d) (:objects here there left right {})
           (:init (room here) (room there) (robot here) (free left) (free right) {})
           (:goal (and {})))",
        names.join(" "),
        start.join(" "),
        goal.join(" ")
    );
    testing::ground_task(&testing::task(&text))
}

#[test]
fn an_optimal_search_that_ends_is_the_result() {
    for (text, task, truth) in explored_with_no_repeats(testing::seeds(10)) {
        let task = testing::ground_task(&task);
        let (solver, ending) = solve(&task, u64::MAX / 4, None);
        let mut alone = testing::start(&task, "");
        assert_eq!(testing::solve(&mut alone), truth.optimal_cost(), "{text}");
        let report = solver.report(&ending).unwrap();
        assert_eq!((report.cost, report.counters), (truth.optimal_cost(), alone.search.counters()));
    }
}

#[test]
fn whatever_cuts_it_short_the_cheapest_plan_lies_between_the_bound_and_the_cost() {
    let mut adopted = 0;
    for (text, task, truth) in explored_with_no_repeats(testing::seeds(10)) {
        let (task, least) = (testing::ground_task(&task), truth.costs_to_goal[0]);
        for iterations in [None, Some(2), Some(5), Some(12)] {
            let (solver, ending) = solve(&task, 0, iterations);
            let report = solver.report(&ending).unwrap();
            assert!(report.lower_bound.unwrap_or(0.0) <= least, "{text}");
            assert!(report.cost.is_none_or(|cost| cost >= least), "{text}");
            assert!(!report.optimal || report.cost == Some(least), "{text}");
            assert!(iterations.is_some() || report.cost.is_some() == least.is_finite(), "{text}");
            adopted += usize::from(solver.is_improving());
        }
    }
    assert!(adopted > 5, "{adopted}");
}

#[test]
fn counted_work_ends_it_with_the_same_plan_every_time() {
    let task = gripper(12);
    let results = [(); 3].map(|()| {
        let (solver, ending) = solve(&task, 400_000, None);
        assert!(matches!(solver.later.stopped, Some(Halt::Stopped(Limit::Effort))));
        let report = solver.report(&ending).unwrap();
        assert!(!report.optimal && report.lower_bound < report.cost);
        (report.plan.unwrap(), report.lower_bound, report.counters)
    });
    assert!(results.iter().all(|it| *it == results[0]));
}

#[test]
fn an_interruption_leaves_the_first_plan() {
    let task = gripper(20);
    let config = unasked(&task, Default::default());
    let (solver, ending) =
        task.solve_with_fallback(config, Limits::default(), &|now| now.cost.is_none()).unwrap();
    assert!(solver.report(&ending).unwrap().cost >= Some(59.0));
}

#[test]
fn only_a_search_that_nobody_named_has_a_fallback() {
    let has_fallback = |scenario: &str, label: Option<&str>| {
        let task = testing::ground_task(&testing::task(&format!(
            "graph from a to b {{ a -> b 1 }}\n{scenario}"
        )));
        let request = SearchRequest::given(label, Default::default()).unwrap();
        task.resolve(&request, Caller::Solve).unwrap().has_fallback
    };
    assert!(has_fallback("", None) && has_fallback("default heuristic hmax", None));
    assert!(!has_fallback("", Some("auto")) && !has_fallback("default heuristic zero:dfs", None));
}

#[test]
fn a_quick_plan_is_shortened_until_both_hands_work() {
    let task = gripper(10);
    let config = unasked(&task, SearchOptions::default().quick());
    let mut solver = Solver::new(task.start(config, &mut ()).unwrap());
    let ending = solver.finish(&Limits::default(), &mut |_| true);
    let report = solver.report(&ending).unwrap();
    assert_eq!((&solver.later.costs[..], report.cost), (&[39.0, 29.0][..], Some(29.0)));
    assert!(!report.optimal && report.lower_bound < Some(29.0));
}

#[test]
fn the_quick_search_takes_the_scarcest_goal_first() {
    let text =
        "var a = false\nvar b = false\naction A1 { then a = true }\naction A2 { then a = true }
                action B { then b = true }\ngoal a and b";
    let mut run = testing::start(&testing::ground_task(&testing::task(text)), "hff-steps:quick");
    let ending = run.advance(&Limits::default());
    assert_eq!(
        run.report(&ending).unwrap().plan.unwrap()[0].to_lowercase().trim_matches(['(', ')']),
        "b"
    );
}
