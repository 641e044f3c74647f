use std::sync::Arc;

use super::*;
use crate::limits::Limits;
use crate::model::{Task, World, exact};
use crate::space::Space;
use crate::testing;

fn audit_of(task: &Arc<Task>, heuristic: &str, states: usize) -> Audit {
    let run = testing::start(&testing::ground_task(task), heuristic);
    let limits = Limits { iterations: Some(states as u64), ..Limits::default() };
    let found = audit(run, task.start(), limits, drop);
    let found = found.unwrap();
    found.overestimate.iter().chain(&found.inconsistency).for_each(|witness| replay(task, witness));
    found
}

fn verdicts(audit: &Audit) -> [Option<bool>; 2] {
    [audit.admissible(), audit.consistent()]
}

/// On the task as written, without the grounder.
fn replay(task: &Task, witness: &Witness) {
    let mut world = task.start();
    let costs = Vec::from_iter(witness.route.iter().map(|c| task.apply(&mut world, c).unwrap()));
    assert_eq!(exact::sum(costs[witness.depth..].iter().copied()), witness.cost);
    assert!(!witness.ends_at_goal || task.is_goal(&world));
    assert!(witness.h() > witness.cost + witness.next_h());
}

#[test]
fn the_three_heuristics_of_roads_are_told_apart() {
    let roads = testing::built_in("roads");
    let [domain, inconsistent, overestimate] =
        ["domain", "inconsistent", "overestimate"].map(|name| audit_of(&roads, name, 100));
    assert_eq!(verdicts(&domain), [Some(true), Some(true)]);
    assert_eq!(verdicts(&inconsistent), [Some(true), Some(false)]);
    assert_eq!(verdicts(&overestimate), [Some(false), Some(false)]);
    let said = |audit: &Audit| audit.witness().unwrap().sentence.to_string();
    assert!(said(&inconsistent).starts_with("At Birch, h is 11"));
    assert!(said(&overestimate).starts_with("At Cedar, h is 15, but a plan from there costs 9"));
}

#[test]
fn the_millionaires_domain_bounds_are_refuted_and_rate_is_not() {
    for name in ["millionaire", "millionaire-pddl"] {
        assert_eq!(
            audit_of(&testing::built_in(name), "domain", 30_000).admissible(),
            Some(false),
            "{name}"
        );
    }
    let rate = audit_of(&testing::built_in("millionaire"), "rate", 30_000);
    assert_eq!((verdicts(&rate), rate.states_checked), ([None, None], 30_000));
    assert!(rate.solvable_states > 0);
}

#[test]
fn rounding_noise_is_no_violation_but_a_thousandth_is() {
    let task = testing::task(
        "var n = 0 in 0..900\naction Up {\ncost 1 / 3\nthen n += 1\n}\ngoal n >= 900",
    );
    assert_eq!(verdicts(&audit_of(&task, "(900 - n) / 3", 2000)), [Some(true), Some(true)]);
    assert_eq!(audit_of(&task, "(900 - n) / 3 + 0.001", 2000).admissible(), Some(false));
    assert_eq!(audit_of(&task, "(900 - n) / 3 - 1", 2000).negative_at_goal, Some(-1.0));
}

fn estimates(task: &Arc<Task>, heuristic: &str, worlds: &[World]) -> Vec<f64> {
    let ground_task = testing::ground_task(task);
    let space = testing::start(&ground_task, heuristic).space;
    let mut built = ground_task.spec(heuristic).unwrap().build(&space).unwrap();
    worlds.iter().map(|world| built.estimate((*space).clone().with_start(world).start())).collect()
}

#[test]
fn verdicts_agree_with_brute_force() {
    let mut seen = std::collections::HashSet::new();
    for (text, task, truth) in testing::explored_tasks(testing::seeds(25)) {
        for heuristic in ["goal-count", "0.5", "hadd", "hff", "lmcut"] {
            let h = estimates(&task, heuristic, &truth.worlds);
            let admissible = h.iter().zip(&truth.costs_to_goal).all(|(h, cost)| *h <= *cost);
            let consistent = truth.edges.iter().enumerate().all(|(from, edges)| {
                (!task.is_goal(&truth.worlds[from]) || h[from] <= 0.0)
                    && edges.iter().all(|(_, cost, to)| h[from] <= exact::add(*cost, h[*to]))
            });
            let expected = [Some(admissible), Some(consistent)];
            assert_eq!(
                verdicts(&audit_of(&task, heuristic, 1000)),
                expected,
                "{heuristic}\n{text}"
            );
            let partial = verdicts(&audit_of(&task, heuristic, 5));
            assert!(partial.iter().zip(expected).all(|(p, e)| p.is_none() || *p == e), "{text}");
            seen.insert(expected);
        }
        assert_eq!(verdicts(&audit_of(&task, "perfect", 1000)), [Some(true); 2], "{text}");
    }
    assert_eq!(seen.len(), 3, "every possible pair of verdicts was met");
}
