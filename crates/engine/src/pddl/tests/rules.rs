//! One test for each rule of how PDDL is read. Every plan is checked by `validate`.

use std::sync::Arc;

use super::{DOMAIN, PROBLEM, from_sections, read};
use crate::model::Task;
use crate::source::Source;
use crate::testing::{ground_task, solve, start};

/// The optimal cost, on which a blind search and the default heuristic must agree.
pub fn cost_of(task: Task) -> Option<f64> {
    let problem = ground_task(&Arc::new(task));
    let cost = solve(&mut start(&problem, "zero"));
    assert_eq!(solve(&mut start(&problem, "lmcut")), cost);
    cost
}

pub fn cost(domain: &str, problem: &str) -> Option<f64> {
    cost_of(from_sections(domain, problem).unwrap_or_else(|error| panic!("{error}")))
}

#[track_caller]
pub fn warned(task: Task, words: &str) -> Task {
    assert!(task.warnings.iter().any(|w| w.message.contains(words)), "{:?}", task.warnings);
    task
}

#[test]
fn the_example_reads_without_a_warning() {
    let task = read(DOMAIN, PROBLEM).unwrap();
    assert!(task.warnings.is_empty());
    assert_eq!(cost_of(task), Some(2.0));
}

#[test]
fn the_files_come_in_either_order_or_as_one() {
    assert_eq!(cost_of(read(PROBLEM, DOMAIN).unwrap()), Some(2.0));
    let both =
        Source::new("both.pddl", format!("(in-package \"PDDL\")\n{PROBLEM}\u{feff}{DOMAIN}"));
    assert_eq!(cost_of(crate::pddl::read(&[both]).unwrap()), Some(2.0));
}

#[test]
fn half_a_task_is_refused_after_its_own_mistakes() {
    let told =
        |text: &str| crate::pddl::read(&[Source::new("half", text)]).unwrap_err().to_string();
    assert!(told(DOMAIN).contains("no errors, but a task also needs a problem"));
    assert!(told(&DOMAIN.replacen("(road", "(raod", 1)).contains("no predicate `road`"));
    assert!(told(PROBLEM).contains("needs its domain"));
    assert!(told("; nothing yet").contains("holds no PDDL"));
    assert!(told(&DOMAIN.repeat(2)).contains("second domain"));
}

#[test]
fn names_ignore_case_and_keep_their_spelling() {
    let domain =
        DOMAIN.replace("(road ?from ?to)", "(Road ?FROM ?To)").replace(":effect", ":EFFECT");
    let task = read(&domain, &PROBLEM.to_uppercase()).unwrap();
    assert_eq!(task.objects[0].name, "BLUE");
    assert_eq!(cost_of(task), Some(2.0));
}

#[test]
fn a_dash_or_a_question_mark_starts_a_token() {
    let domain = DOMAIN.replace("- ", "-").replace(" ?", "?");
    let task = read(&domain, &PROBLEM.replace("- ", "-")).unwrap();
    assert_eq!(task.types.iter().map(|ty| ty.members.len()).collect::<Vec<_>>(), [4, 1, 2, 1]);
    assert_eq!(cost_of(task), Some(2.0));
}

#[test]
fn each_kind_of_name_has_its_own_namespace() {
    let domain = "(:types at) (:constants at goal - at) (:predicates (at ?at - at) (assign ?x))
        (:functions (at)) (:action at :parameters (?at - at) :precondition (< (at) 2)
        :effect (and (at ?at) (assign ?at) (increase (at) 1)))";
    assert_eq!(cost(domain, "(:init (= (at) 0)) (:goal (and (at at) (assign goal)))"), Some(2.0));
}

#[test]
fn sections_and_fields_come_in_any_order() {
    let domain = "(:action ring :effect (rung bell) :precondition ()) (:constants bell - thing)
        (:predicates (rung ?t - thing)) (:types thing)";
    assert_eq!(cost(domain, "(:goal (rung bell)) (:objects - thing) (:init)"), Some(1.0));
}

#[test]
fn empty_conditions_are_true_and_empty_effects_do_nothing() {
    let domain = "(:predicates (a) (b) (c)) (:action idle :precondition () :effect ())
        (:action x :precondition () :effect (a)) (:action y :precondition (and) :effect (b))
        (:action z :effect (and () (c)))";
    assert_eq!(cost(domain, "(:goal (and (a) (b) (c)))"), Some(3.0));
}

#[test]
fn a_goal_that_holds_has_the_empty_plan() {
    assert_eq!(cost("(:predicates (a) (b))", "(:init (a) (not (b))) (:goal (a))"), Some(0.0));
}

#[test]
fn goals_that_exclude_each_other_are_unsolvable() {
    let domain = "(:predicates (match) (lit ?c))
        (:action light :parameters (?c) :precondition (match) :effect (and (not (match)) (lit ?c)))";
    assert_eq!(cost(domain, "(:objects a b) (:init (match)) (:goal (and (lit a) (lit b)))"), None);
}

#[test]
fn goal_count_is_never_called_optimal() {
    let domain = "(:predicates (hose) (wet ?b)) (:action fetch :effect (hose))
        (:action spray :precondition (hose) :effect (forall (?b) (wet ?b)))
        (:action pour :parameters (?b) :effect (wet ?b))";
    let task =
        from_sections(domain, "(:objects a b c) (:goal (and (wet a) (wet b) (wet c)))").unwrap();
    let mut run = start(&ground_task(&Arc::new(task.clone())), "goal-count");
    assert_eq!((solve(&mut run), run.suboptimality_reason().is_some()), (Some(3.0), true));
    assert_eq!(cost_of(task), Some(2.0));
}

#[test]
fn deletes_apply_before_adds() {
    let domain = "(:predicates (on) (done)) (:action flick :effect (and (on) (done) (not (on))))";
    assert_eq!(cost(domain, "(:goal (and (on) (done)))"), Some(1.0));
}

#[test]
fn conditions_and_values_read_the_old_state() {
    let domain = "(:predicates (up)) (:functions (x) (y)) (:action swap :effect (and
        (when (up) (not (up))) (when (not (up)) (up)) (assign (x) (y)) (assign (y) (x))))";
    let problem = "(:init (up) (= (x) 1) (= (y) 2)) (:goal (and (not (up)) (= (x) 2) (= (y) 1)))";
    assert_eq!(cost(domain, problem), Some(1.0));
}

#[test]
fn imply_and_the_quantifiers() {
    let domain = "(:predicates (dirty ?x) (washed ?x) (soap ?x))
        (:action buy :parameters (?x) :effect (soap ?x))
        (:action wash :parameters (?x) :precondition (exists (?x) (soap ?x)) :effect (washed ?x))";
    let problem = "(:objects a b c) (:init (dirty a) (dirty c))
        (:goal (forall (?x) (imply (dirty ?x) (washed ?x))))";
    assert_eq!(cost(domain, problem), Some(3.0));
}

#[test]
fn one_object_may_fill_two_parameters_unless_that_is_forbidden() {
    let domain = |test| {
        format!(
            "(:predicates (met)) (:action meet :parameters (?a ?b) :precondition {test} :effect (met))"
        )
    };
    assert_eq!(cost(&domain("()"), "(:objects ann) (:goal (met))"), Some(1.0));
    assert_eq!(cost(&domain("(not (= ?a ?b))"), "(:objects ann) (:goal (met))"), None);
}

#[test]
fn either_covers_exactly_its_types() {
    let domain = "(:types cat dog fish) (:predicates (fed ?x))
        (:action feed :parameters (?x - (either cat dog)) :effect (fed ?x))";
    let goal = |goal| format!("(:objects c - cat d - dog f - fish) (:goal {goal})");
    assert_eq!(cost(domain, &goal("(and (fed c) (fed d))")), Some(2.0));
    assert_eq!(cost(domain, &goal("(fed f)")), None);
}

#[test]
fn a_type_may_have_two_parents_and_object_stays_the_root() {
    let domain = "(:types duck - swimmer duck - flier object flier) (:predicates (wet ?x) (high ?x - object))
        (:action swim :parameters (?x - swimmer) :effect (wet ?x))
        (:action fly :parameters (?x - flier) :effect (high ?x))";
    assert_eq!(
        cost(domain, "(:objects d - duck) (:init) (:goal (and (wet d) (high d)))"),
        Some(2.0)
    );
}

#[test]
fn derived_predicates_recurse_and_negate_earlier_layers() {
    let domain = "(:predicates (wire ?a ?b) (live ?a) (safe ?a) (source ?a))
        (:derived (safe ?a) (not (live ?a)))
        (:derived (live ?b) (or (source ?b) (exists (?a) (and (live ?a) (wire ?a ?b)))))
        (:action cut :parameters (?a ?b) :effect (not (wire ?a ?b)))";
    let problem = "(:objects a b c) (:init (source a) (wire a b) (wire b c) (wire a c))
        (:goal (and (safe c) (live b)))";
    assert_eq!(cost(domain, problem), Some(2.0));
}

#[test]
fn a_missing_flag_only_warns() {
    let domain = "(:predicates (a) (b)) (:action clear :effect (not (a)))
        (:action set :precondition (not (a)) :effect (b))";
    let task = from_sections(domain, "(:init (a)) (:goal (b))").unwrap();
    assert_eq!(cost_of(warned(task, ":negative-preconditions")), Some(2.0));
}

#[test]
fn an_unused_flag_of_an_unsupported_feature_is_harmless() {
    assert!(read(&DOMAIN.replace(":typing", ":typing :durative-actions"), PROBLEM).is_ok());
}

#[test]
fn borrowed_objects_and_another_domain_name_only_warn() {
    let domain = DOMAIN.replace("(road ?from ?to)", "(road ash ?to)");
    assert_eq!(cost_of(warned(read(&domain, PROBLEM).unwrap(), "`ash`")), Some(2.0));
    let renamed = read(DOMAIN, &PROBLEM.replace("courier", "post")).unwrap();
    assert_eq!(cost_of(warned(renamed, "`post`")), Some(2.0));
}

#[test]
fn the_quirks_of_generated_files_only_warn() {
    let domain = "(:requirements :strips :types) (:types rung) (:constants 1 - rung)
        (:predicates (on ?r - rung) (pair ?r ?r) (= ?a ?b))
        (:action up :parameters (?r - rung) :precondition (= ?r 1) :effect (on ?r))
        (:action up :parameters (?r - rung) :precondition (on 1) :effect (on ?r))";
    let problem =
        "(:objects 1 2 - rung) (:init (= (leftover) 0)) (:goal (on 2)) (:length (:serial 2))";
    assert_eq!(cost(domain, problem), Some(2.0));
}
