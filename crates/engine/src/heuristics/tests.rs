//! Every heuristic against the true costs that brute force finds.

use super::{BuiltIn, Guarantee};
use crate::space::Space;
use crate::testing::{self, BruteForce, Flavour, explored_with_no_repeats, random_task};

/// Gives a named heuristic's guarantee, and its estimate of each of the oracle's states.
fn estimator(
    ground_task: &crate::planner::GroundTask,
    prune: bool,
    truth: &BruteForce,
) -> impl Fn(&str) -> (Guarantee, Vec<f64>) {
    let space = testing::start(ground_task, if prune { "zero" } else { "zero:no-prune" }).space;
    let states = truth.packed(&space);
    move |name| {
        let mut heuristic = ground_task.spec(name).unwrap().build(&space).unwrap();
        let estimates = states.iter().map(|state| heuristic.estimate(state)).collect();
        assert!(!heuristic.explain(space.start()).summary.is_empty());
        (heuristic.guarantee(), estimates)
    }
}

#[test]
fn guarantees_hold_in_every_reachable_state() {
    for (text, task, truth) in explored_with_no_repeats(testing::seeds(60)) {
        let ground_task = testing::ground_task(&task);
        let estimators = [false, true].map(|prune| estimator(&ground_task, prune, &truth));
        for (name, prune) in BuiltIn::ALL
            .iter()
            .flat_map(|built_in| [true, false].map(|prune| (built_in.name(), prune)))
        {
            let (guarantee, h) = estimators[usize::from(prune)](name);
            for (at, &true_cost) in truth.costs_to_goal.iter().enumerate() {
                let context = || format!("{name} is {} in {:?}\n{text}", h[at], truth.worlds[at]);
                assert!(
                    h[at].is_finite() || true_cost.is_infinite(),
                    "false dead end: {}",
                    context()
                );
                // The oracle also takes the actions that pruning drops, which a search never does.
                assert!(prune || name != "perfect" || h[at] == true_cost, "{}", context());
                if guarantee >= Guarantee::Admissible {
                    assert!(h[at] <= true_cost, "above {true_cost}: {}", context());
                }
                if guarantee == Guarantee::Consistent && !prune {
                    let holds = truth.edges[at]
                        .iter()
                        .all(|(_, cost, to)| h[at] <= (cost + h[*to]) * (1.0 + 4.0 * f64::EPSILON));
                    assert!(holds, "inconsistent: {}", context());
                }
            }
        }
    }
}

/// A game builds a heuristic once, and then plans from states that its first start never leads to.
#[test]
fn derived_bounds_hold_from_any_start() {
    for (text, task, truth) in testing::explored_tasks(testing::seeds(3)) {
        let elsewhere = task.with_start(truth.worlds.last().unwrap());
        let task = crate::planner::GroundTask::for_any_start(elsewhere.into()).unwrap();
        for name in ["potential", "pdb"] {
            let mut run = testing::start(&task, name);
            for (world, &cost) in truth.worlds.iter().zip(&truth.costs_to_goal).take(40) {
                run.restart(world).unwrap();
                assert!(run.search.initial_h() <= cost, "{name} in {world:?}\n{text}");
            }
        }
    }
}

#[test]
fn relaxations_are_ordered_on_strips() {
    for seed in 0..testing::seeds(150) {
        let task = random_task(Flavour::Strips, seed);
        let (ground_task, truth) =
            (testing::ground_task(&task), BruteForce::explore(&task).unwrap());
        let estimate = estimator(&ground_task, true, &truth);
        let [hmax, lmcut, hff, hadd] = ["hmax", "lmcut", "hff", "hadd"].map(|h| estimate(h).1);
        for at in 0..truth.worlds.len() {
            assert!(
                hmax[at] <= lmcut[at] && lmcut[at] <= hff[at] && hff[at] <= hadd[at],
                "seed {seed}"
            );
        }
    }
}

const ERRANDS: &str = "
    (define (domain errands) (:predicates (out) (bread) (milk)) (:functions (total-cost) (coins))
      (:action leave :effect (and (out) (increase (total-cost) 2)))
      (:action baker :precondition (out) :effect (and (bread) (increase (total-cost) 3)))
      (:action dairy :precondition (out) :effect (and (milk) (increase (total-cost) 1)))
      (:action busk :precondition (out) :effect (and (increase (coins) 4) (increase (total-cost) 1))))
    (define (problem day) (:domain errands) (:init (= (coins) 0))
      (:goal (and (bread) (milk) (>= (coins) 18))) (:metric minimize (total-cost)))";

#[test]
fn values_match_those_worked_by_hand() {
    let ground_task = testing::ground_task(&testing::task(ERRANDS));
    let h = |name| testing::start(&ground_task, name).search.initial_h();
    let names = ["blind", "goal-count", "gap", "hmax", "hadd", "hff", "lmcut"];
    assert_eq!(names.map(h), [1.0, 3.0, 4.5, 7.0, 15.0, 11.0, 11.0]);
}

#[test]
fn each_shows_its_working() {
    let ground_task = testing::ground_task(&testing::task(ERRANDS));
    let mut shown = String::new();
    for name in ["goal-count", "gap", "hmax", "hadd", "hff", "lmcut", "(18 - coins) / 4"] {
        let run = testing::start(&ground_task, name);
        let explanation = run.search.heuristic().explain(run.space.start());
        shown += &format!("{name}: h = {}\n", explanation.summary);
        for row in [explanation.headings].iter().chain(&explanation.rows) {
            shown += &format!("    {}\n", row.join(" | "));
        }
    }
    insta::assert_snapshot!(shown);
}
