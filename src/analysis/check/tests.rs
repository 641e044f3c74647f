use super::check;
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
        for (id, action) in task.action_ids().zip(&task.actions) {
            if told.contains(&format!("`{}` can never apply", action.name)) {
                assert!(truth.edges.iter().flatten().all(|(call, ..)| call.action != id), "{text}");
                checked += 1;
            }
        }
    }
    assert!(checked > 10);
}

#[test]
fn a_value_is_missed_only_where_something_can_read_it() {
    let told = |parameter: &str, test: &str| {
        warnings(&format!(
            "(define (domain d) (:types crate dock) (:predicates (cargo ?x) (done)) (:functions (size ?x))
               (:action stow :parameters ({parameter}) :precondition {test} :effect (done)))
             (define (problem p) (:objects tin - crate pier - dock)
               (:init (cargo tin) (= (size tin) 1)) (:goal (done)))"
        ))
    };
    let is_missed = |parameter, test| told(parameter, test).contains("`(size pier)` is read");
    assert!(is_missed("?x", "(< (size ?x) 2)"));
    assert!(is_missed("", "(exists (?x) (< (size ?x) 2))"));
    assert!(!is_missed("?x - crate", "(< (size ?x) 2)"));
    assert!(!is_missed("?x", "(and (cargo ?x) (< (size ?x) 2))"));
    assert!(!is_missed("", "(forall (?x) (imply (cargo ?x) (< (size ?x) 2)))"));
}

#[test]
fn a_longer_name_or_a_comment_is_no_use_of_a_name() {
    let text = "var fuel = 1 # fuel in the tank\nvar fuel_cap = 2\n\
                action Fill { then fuel_cap = 3 }\ngoal fuel_cap == 3";
    assert!(warnings(text).contains("uses the name `fuel`"));
    assert_eq!(warnings(&format!("{text}\ncolumn \"Fuel\" = fuel")), "");
}

#[test]
fn an_empty_goal_is_suspect() {
    let text = "(define (domain d) (:predicates (p)) (:action a :effect (p)))
                (define (problem p) (:init) (:goal (and)))";
    assert!(warnings(text).contains("the goal is empty"));
}

#[test]
fn a_cost_that_can_go_negative_is_suspect() {
    let told = |range: &str| {
        let actions = "action Haggle { then price -= 1 }\naction Buy { cost price; then won }";
        warnings(&format!("var price = 2 {range}\nvar won = false\n{actions}\ngoal won"))
    };
    assert!(told("").contains("the cost of Buy is not proved to be 0 or more"));
    assert_eq!(told("in 0..2"), "");
}

#[test]
fn a_mark_that_nothing_reads_is_suspect() {
    let unread = |legend: &str| {
        let text = format!("grid cell {{ \"S.|| E\"; var at = \"S\"; {legend} }}\ngoal at == f1");
        Vec::from_iter(task(&text).warnings.iter().map(|warning| warning.message.clone()))
    };
    assert_eq!(
        unread("const exit = \"E\""),
        ["nothing reads the mark `|`, so its cells are open floor"]
    );
    assert!(unread("table rough(cell) = \"E|\"").is_empty());
}
