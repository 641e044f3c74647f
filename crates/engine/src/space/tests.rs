//! The packed space against the task as written.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{FdVariable, ForwardSpace, Space, Successors};
use crate::ground::Relevant;
use crate::model::{Role, Task, Variable, World};
use crate::testing::{self, BruteForce, Flavour, explored_with_no_repeats, random_task};

#[test]
fn every_state_has_the_successors_that_the_oracle_gives_it() {
    for (text, task, truth) in explored_with_no_repeats(testing::seeds(60)) {
        assert_agrees(&text, &task, &truth);
    }
}

fn assert_agrees(text: &str, task: &Arc<Task>, truth: &BruteForce) {
    let ground = testing::ground_task(task).ground;
    let space = ForwardSpace::new(ground.clone(), Relevant::everything(&ground), false);
    let packed = truth.packed(&space);
    let pack = |world: usize| packed[world].clone();
    let mut successors = Successors::default();
    for (at, world) in truth.worlds.iter().enumerate() {
        let state = pack(at);
        assert_eq!(space.is_goal(&state), task.is_goal(world), "{text}");
        let is_state =
            |(variable, _): &(&Variable, f64)| task.symbols[variable.symbol].role != Role::Tally;
        for (Variable { symbol, args }, value) in world.iter().filter(is_state) {
            assert_eq!(task.read(&space.values(&state), *symbol, args), value, "{text}");
        }

        space.successors(&state, &mut successors).unwrap();
        let found: Vec<_> = successors
            .iter_mut()
            .map(|(edge, next)| {
                space.complete(next);
                (&ground.operators[edge.operator].call, edge.cost, next.to_vec())
            })
            .collect();
        let expected: Vec<_> =
            truth.edges[at].iter().map(|(call, cost, to)| (call, *cost, pack(*to))).collect();
        assert_eq!(found, expected, "{text}");

        for (call, cost, to) in &truth.edges[at] {
            let mut next = world.clone();
            assert_eq!(task.apply(&mut next, call).ok(), Some(*cost), "{text}");
            let sorted = |world: &World| {
                let values = world.iter().filter(is_state);
                values
                    .map(|(variable, value)| (variable.clone(), value))
                    .collect::<BTreeMap<_, _>>()
            };
            assert_eq!(sorted(&next), sorted(&truth.worlds[*to]), "{text}");
        }
    }
}

#[test]
fn facts_that_exclude_one_another_share_a_field() {
    let ground_task = testing::ground_task(&random_task(Flavour::Tokens, 0));
    assert!(ground_task.ground.variables.facts.len() >= 70);
    assert_eq!(testing::start(&ground_task, "zero:no-prune").space.start().len(), 1);
}

/// A grid of places, far more than are tried one by one, with tables read at the position.
fn large_grid(action: &str, goal: &str) -> String {
    let rows: String = (0..12).map(|_| format!("  \"{}\"\n", ".".repeat(13))).collect();
    let rows = rows.replacen('.', "S", 1);
    format!(
        "grid cell {{\n{rows}  var at = \"S\"\n  const home = \"S\"\n}}
         table lava(c: cell) = distance(c, home) % 4 == 2
         var scorched = false
         {action}
         goal {goal}"
    )
}

#[test]
fn operators_found_by_value_are_those_that_apply() {
    let actions = [
        "action Step(a: cell, b: cell) { when at == a and next(a, b) and not scorched; then at = b }",
        "action Step(b: cell) { when next(at, b); then at = b }
         action Burn { when lava(at) and at == home; then scorched }
         action Rest { when lava(at); cost distance(at, home) }
         action Wait { when not lava(at); then scorched = false }
         action Flee { then at = if lava(at) then home else at }",
    ];
    for action in actions {
        let task = testing::task(&large_grid(action, "lava(at) and distance(at, home) > 20"));
        let truth = BruteForce::explore(&task).unwrap();
        assert_eq!(truth.worlds.len(), 156);
        assert_agrees(action, &task, &truth);
    }
}

#[test]
fn a_tally_is_no_part_of_the_state_even_where_it_decides_what_applies() {
    let task = testing::task(
        "var speed = 0 in 0..2
         var far = false
         tally hours = 0
         tally mean = 0
         action Faster { then speed += 1 }
         action Drive { then far, hours += 6 / speed, mean = 6 / hours }
         action Reset { then hours += 1; if far then hours = 0 }
         goal far and speed == 0",
    );
    for config in ["zero", "zero:no-prune"] {
        let mut run = testing::start(&testing::ground_task(&task), config);
        assert_eq!((testing::solve(&mut run), run.search.counters().states), (None, 5));
    }
    assert_agrees("", &task, &BruteForce::explore(&task).unwrap());
}

#[test]
fn no_plan_is_optimal_while_a_cost_may_be_negative() {
    let is_optimal = |refund: &str| {
        let task = testing::task(&format!(
            "var x = 0
             var y = 0
             var done = false
             action Go {{ cost 5; then done }}
             action Lower {{ cost 9; when x > -3; then x -= 3, y -= 3 }}
             action Refund {{ {refund} }}
             goal done"
        ));
        let verdicts = ["zero", "lmcut", "hmax"].map(|config| {
            let mut run = testing::start(&testing::ground_task(&task), config);
            assert_eq!(testing::solve(&mut run), Some(5.0));
            run.suboptimality_reason().is_none()
        });
        assert_eq!(verdicts, [verdicts[0]; 3]);
        verdicts[0]
    };
    assert!(!is_optimal("cost x"));
    assert!(is_optimal("cost x; when x >= 0; then x += 1"), "by its precondition");
    assert!(is_optimal("cost x - y"), "by listing the states");
    assert!(!is_optimal("cost x - y + 1; then x += 1"), "true, but there is no proof");
}

#[test]
fn a_finite_domain_variable_has_one_value_in_every_reachable_state() {
    for (text, task, truth) in testing::explored_tasks(testing::seeds(20)) {
        let space = testing::start(&testing::ground_task(&task), "zero:no-prune").space;
        let ground = space.ground();
        for world in &truth.worlds {
            let facts = ground.variables.valuation(&task, world).facts;
            for variable in FdVariable::all(ground, &space.layout().kept) {
                let held = variable.facts.iter().filter(|&&fact| facts[fact]).count();
                assert!(held == 1 || (held == 0 && variable.can_be_none), "{text}");
            }
        }
    }
}

#[test]
fn a_small_task_has_its_mutex_groups_too() {
    let ground = testing::ground_task(&testing::task(
        "(define (domain d) (:predicates (at ?room) (held))
           (:action take :parameters (?r) :precondition (at ?r) :effect (and (not (at ?r)) (held)))
           (:action drop :parameters (?r) :precondition (held) :effect (and (not (held)) (at ?r))))
         (define (problem p) (:domain d) (:objects a b) (:init (at a)) (:goal (at b)))",
    ))
    .ground;
    let view = FdVariable::all(&ground, &Relevant::everything(&ground));
    assert_eq!(view.iter().map(FdVariable::domain_size).collect::<Vec<_>>(), [3]);
}

/// The least work makes it forget numbers that are finite, which the brute force can then judge.
#[test]
fn a_projection_without_a_plan_is_a_proof() {
    let mut proofs = 0;
    for (text, task, truth) in explored_with_no_repeats(testing::seeds(20)) {
        let space = testing::start(&testing::ground_task(&task), "zero:no-prune").space;
        for work in [100, 200, 400, 1000, 3000, 10_000] {
            if space.unsolvable_without(work).is_some() {
                assert_eq!(truth.optimal_cost(), None, "{text}");
                proofs += 1;
            }
        }
    }
    assert!(proofs > 5, "{proofs}");
}
