use super::check;
use crate::model::ActionId;
use crate::testing::{explored_tasks, ground_task, seeds, task};

fn warnings(text: &str) -> String {
    let found = check(&ground_task(&task(text)).ground).into_iter();
    found
        .map(|w| format!("{:?}: {}\n  {}\n", w.span.unwrap(), w.message, w.help.unwrap()))
        .collect()
}

#[test]
fn what_is_legal_but_unintended_is_named() {
    let told = warnings(
        "(define (domain garden)
  (:types bed tool robot)
  (:predicates (dug ?b - bed) (sown ?b - bed) (has-seed) (sunny))
  (:functions (water ?b - bed) (hours) (depth ?a ?b - bed))
  (:action dig :parameters (?b - bed ?t - tool) :precondition (> (water ?b) 0) :effect (dug ?b))
  (:action sow :parameters (?b - bed) :precondition (and (dug ?b) (has-seed)) :effect (sown ?b))
  (:action rest :effect (increase (hours) 1))
  (:action order :parameters (?r - robot) :precondition (= ?r ?r) :effect ()))
(define (problem spring) (:objects east west - bed spade - tool)
  (:init (= (water east) 1))
  (:goal (and (dug east) (sown east))))",
    );
    insta::assert_snapshot!(told);
}

#[test]
fn scenarios_are_checked_too() {
    let told = warnings(
        "var armed = false\nvar spare = 0\nvar place = camp of camp, ford\n\
         action Strike { when armed; then place = ford }\n\
         action Wave(p: place) { then armed = false }\ngoal place == ford",
    );
    insta::assert_snapshot!(told);
}

#[test]
fn a_goal_that_already_holds_is_suspect() {
    assert!(
        warnings("var done = true\naction Undo { then not done }\ngoal done")
            .contains("already holds")
    );
}

#[test]
fn an_action_said_never_to_apply_applies_in_no_reachable_state() {
    let mut checked = 0;
    for (text, task, truth) in explored_tasks(seeds(20)) {
        let told = warnings(&text);
        for (id, action) in ActionId::all(task.actions.len()).zip(&task.actions) {
            if told.contains(&format!("`{}` can never apply", action.name)) {
                assert!(truth.edges.iter().flatten().all(|(call, ..)| call.action != id), "{text}");
                checked += 1;
            }
        }
    }
    assert!(checked > 10);
}
