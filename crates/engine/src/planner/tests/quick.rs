//! The quick search, the anytime search and lower bounds, against brute force.

use std::time::Duration;

use crate::limits::{GaveUp, Limits};
use crate::planner::{Solver, Termination};
use crate::testing::{self, explored_with_no_repeats};

const QUICK: &str = "hff-steps:quick";

fn iterations(count: u64) -> Limits {
    Limits { iterations: Some(count), ..Limits::default() }
}

#[test]
fn the_quick_search_finds_a_plan_if_there_is_one_and_anytime_ends_with_the_cheapest() {
    let mut improved = 0;
    for (text, task, truth) in explored_with_no_repeats(testing::seeds(30)) {
        let ground_task = testing::ground_task(&task);
        for config in ["landmarks:quick", "hadd:alternate", QUICK] {
            let cost = testing::solve(&mut testing::start(&ground_task, config));
            assert_eq!(cost.is_some(), truth.optimal_cost().is_some(), "{config}\n{text}");
        }
        let mut solver = testing::anytime(&ground_task, QUICK);
        let mut check = |solver: &Solver| solver.lower_bound() <= truth.optimal_cost();
        solver.finish(&Limits::default(), &mut check);
        assert_eq!(solver.later.costs.last().copied(), truth.optimal_cost(), "{text}");
        assert_eq!(solver.lower_bound(), truth.optimal_cost(), "{text}");
        assert!(solver.later.costs.is_sorted_by(|a, b| a > b), "{text}");
        improved += usize::from(solver.later.costs.len() > 1);
    }
    assert!(improved > 5, "{improved}");
}

#[test]
fn no_lower_bound_is_above_the_cheapest_plan() {
    let configs = [
        "zero",
        "lmcut",
        "hmax:no-reopen",
        "lmcut:weight=3",
        "hmax:weight=0.5",
        "hmax:idastar",
        "hmax:lazy",
        "hmax:greedy",
        "hmax:beam=1",
        "hmax:depth=2",
        "hmax:goal-test=push",
        "hmax:duplicates=pop",
        "hmax:alternate",
        "hadd",
        "hmax:below=3",
        "hff:weight=2:lazy:preferred:below=3",
        "hff:greedy:below=3",
    ];
    let mut raised = 0;
    for (text, task, truth) in explored_with_no_repeats(testing::seeds(20)) {
        let (ground_task, least) = (testing::ground_task(&task), truth.costs_to_goal[0]);
        for config in configs {
            let mut run = testing::start(&ground_task, config);
            for count in 0..40 {
                run.advance(&iterations(count));
                let bound = run.lower_bound().unwrap_or(0.0);
                assert!(bound <= least, "{config} claims {bound} after {count}\n{text}");
                raised += usize::from(run.ending().is_none() && bound > run.search.initial_h());
            }
        }
    }
    assert!(raised > 100, "{raised}");
}

#[test]
fn a_cost_bound_cuts_off_just_the_plans_that_are_no_cheaper() {
    let roads = testing::ground_task(&testing::built_in("roads"));
    let least = testing::solve(&mut testing::start(&roads, "zero")).unwrap();
    for heuristic in ["zero", "hmax", "hff:weight=3:lazy:preferred"] {
        let mut run = testing::start(&roads, &format!("{heuristic}:below={}", least + 0.5));
        assert_eq!(testing::solve(&mut run), Some(least));
        let mut run = testing::start(&roads, &format!("{heuristic}:below={least}"));
        let ending = run.advance(&Limits::default());
        assert!(matches!(ending, Termination::GaveUp(GaveUp::Below(_))), "{ending:?}");
        assert_eq!(run.lower_bound(), Some(least));
    }
}

#[test]
fn anytime_does_the_same_work_however_it_is_sliced() {
    let ground_task = testing::ground_task(&testing::built_in("soldier"));
    let finish = |limits: &dyn Fn(u64) -> Limits| {
        let mut solver = testing::anytime(&ground_task, QUICK);
        for call in 1.. {
            solver.finish(&limits(call), &mut |_| true);
            if solver.is_improving() && solver.later.stopped.is_none() {
                break;
            }
        }
        (solver.later.costs.clone(), solver.counters())
    };
    let whole = finish(&|_| Limits::default());
    assert_eq!(whole, finish(&|call| iterations(call * 3)));
    assert_eq!(whole, finish(&|_| Limits { time: Some(Duration::ZERO), ..Limits::default() }));
}

/// The relaxation sees one log, one plank and no second trip.
const WORKSHOP: &str = "
    type place = yard, wood
    var at = yard
    var logs = 0
    var planks = 0
    var huts = 0
    action Goto(place) { cost 9; when at != place; then at = place }
    action Chop { when at == wood; then logs += 1 }
    action Saw { when logs >= 2; then logs -= 2, planks += 3 }
    action Build { when at == yard and planks >= 10; then planks -= 10, huts += 1 }
    goal huts >= 6";

#[test]
fn a_relaxed_plan_replaces_what_it_uses_up() {
    let mut run = testing::start(&testing::ground_task(&testing::task(WORKSHOP)), QUICK);
    let working = run.search.heuristic().explain(crate::space::Space::start(&*run.space));
    let steps: Vec<_> = working.rows.iter().map(|row| &row[0]).collect();
    assert_eq!(steps, ["Goto(wood)", "Chop × 40", "Saw × 20", "Build × 6"]);
    assert_eq!(run.search.initial_h(), 67.0);
    assert!(testing::solve(&mut run).is_some() && run.search.counters().expanded < 400);
}

#[test]
fn repeats_go_by_the_gain_in_this_state() {
    let h = |speed| {
        let text = format!(
            "var x = 0\nvar speed = {speed}\naction Run {{ then x += speed }}\n\
             action Hurry {{ when speed < 50; then speed += 1 }}\ngoal x > 20"
        );
        testing::start(&testing::ground_task(&testing::task(&text)), QUICK).search.initial_h()
    };
    assert_eq!([0, 1, 5, 7].map(h), [22.0, 21.0, 5.0, 3.0]);
}
