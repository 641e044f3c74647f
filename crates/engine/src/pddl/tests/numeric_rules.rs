//! The rules of fluents, costs and metrics.

use std::sync::Arc;

use super::from_sections;
use super::rules::{cost, cost_of, warned};
use crate::model::{Role, Task};

fn counter(effect: &str, start: &str, goal: &str) -> Option<f64> {
    let bounded = "(and (< -50 (x)) (< (x) 50))";
    let domain =
        format!("(:functions (x) (y)) (:action step :precondition {bounded} :effect {effect})");
    cost(&domain, &format!("(:init (= (x) {start})) (:goal {goal})"))
}

#[test]
fn arithmetic() {
    assert_eq!(counter("(increase (x) 0.1)", "0", "(= (x) 0.3)"), Some(3.0));
    assert_eq!(counter("(increase (x) -1.5)", "-0.5", "(= (- (x)) (- 6 1))"), Some(3.0));
    assert_eq!(counter("(increase x (+ 1 1 (* 1 2 .5)))", "0", "(= x 6)"), Some(2.0));
    assert_eq!(counter("(scale-up (x) 3)", "1", "(= (x) 27)"), Some(3.0));
    assert_eq!(counter("(scale-down (x) 2)", "4e1", "(= (x) 10)"), Some(2.0));
}

#[test]
fn increases_add_up_but_an_assign_stands_alone() {
    assert_eq!(counter("(and (increase (x) 5) (decrease (x) 3))", "0", "(= (x) 4)"), Some(2.0));
    assert_eq!(counter("(and (increase (x) 1) (assign (x) 4))", "0", "(> (x) 0)"), None);
}

#[test]
fn an_action_with_an_undefined_effect_does_not_apply() {
    assert_eq!(counter("(assign (x) (/ 1 (x)))", "0", "(> (x) 0)"), None);
    assert_eq!(counter("(and (increase (x) 1) (increase (y) 1))", "0", "(> (x) 0)"), None);
}

#[test]
fn neither_an_undefined_comparison_nor_its_negation_holds_until_an_assign() {
    for test in ["(< (x) 1)", "(not (> (x) 1))", "(not (= (x) 1))", "(imply (> (x) 1) (done))"] {
        let domain = format!(
            "(:predicates (done)) (:functions (x)) (:action reset :effect (assign (x) 0))
             (:action finish :precondition {test} :effect (done))"
        );
        assert_eq!(cost(&domain, "(:goal (done))"), Some(2.0), "{test}");
    }
}

const TOLLS: &str = "(:predicates (at ?a)) (:functions (toll ?a ?b) (total-cost) - number)
    (:action go :parameters (?a ?b) :precondition (at ?a)
     :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (toll ?a ?b))))";

fn tolls(metric: &str) -> Task {
    let start = "(at a) (= (toll a c) 9) (= (toll a b) 2) (= (toll b c) 3)";
    from_sections(TOLLS, &format!("(:objects a b c) (:init {start}) (:goal (at c)) {metric}"))
        .unwrap()
}

#[test]
fn total_cost_starts_at_zero_outside_the_state_and_tables_may_be_sparse() {
    let task = tolls("(:metric minimize (total-cost))");
    assert_eq!(task.symbols.last().unwrap().role, Role::Tally);
    assert_eq!(cost_of(task), Some(5.0));
}

#[test]
fn a_linear_metric_prices_each_action() {
    let weighted = |metric| cost_of(tolls(&format!("(:metric minimize {metric})")));
    assert_eq!(weighted("(+ (* 10 (total-time)) (* (total-cost) 2))"), Some(28.0));
    assert_eq!(weighted("(- 7 (/ (- (total-cost)) (toll a b)))"), Some(2.5));
    assert_eq!(weighted("total-time"), Some(1.0));
}

#[test]
fn a_declared_total_time_counts_steps_unless_actions_count_it() {
    let weighted = |effect| {
        let domain = format!(
            "(:predicates (a)) (:functions (total-time)) (:action x :effect (and (a) {effect}))"
        );
        cost(&domain, "(:goal (a)) (:metric minimize (total-time))")
    };
    assert_eq!((weighted(""), weighted("(increase (total-time) 7)")), (Some(1.0), Some(7.0)));
}

#[test]
fn costs_follow_conditions_quantifiers_arguments_and_assigns() {
    let domain = "(:predicates (due ?x) (done)) (:functions (paid ?x) (level))
        (:action settle :effect (and (done) (assign (level) 10)
         (forall (?x) (when (due ?x) (increase (paid ?x) 3)))))";
    let problem = "(:objects a b c) (:init (due a) (due b) (= (paid b) 0) (= (level) 4))
        (:goal (done)) (:metric minimize (+ (* 100 (paid a)) (paid c) (level)))";
    assert_eq!(cost(domain, problem), Some(306.0));
}

#[test]
fn a_metric_that_cannot_be_optimised_warns_and_counts_steps() {
    for (metric, words) in [
        ("maximize (/ 1 (total-cost))", "not linear"),
        ("minimize (* (total-cost) (total-time))", "not linear"),
    ] {
        let task = warned(tolls(&format!("(:metric {metric})")), words);
        assert!(task.metric_ignored);
        assert_eq!(cost_of(task), Some(1.0));
    }
}

#[test]
fn without_a_metric_or_a_declared_total_cost_each_action_costs_one() {
    assert_eq!(cost_of(warned(tolls(""), "no `:metric`")), Some(1.0));
    let domain = "(:predicates (a)) (:action x :effect (and (a) (increase (total-cost) 5)))";
    let problem = "(:init (= (total-cost) 0)) (:goal (a)) (:metric minimize (total-cost))";
    let task = warned(from_sections(domain, problem).unwrap(), "`total-cost` is not declared");
    assert!(!task.metric_ignored);
    assert_eq!(cost_of(task), Some(1.0));
}

#[test]
fn a_negative_cost_names_the_action() {
    let task = Arc::new(tolls("(:metric minimize (- (total-cost)))"));
    let halt = crate::planner::GroundTask::new(task).err().unwrap();
    assert!(format!("{halt:?}").contains("(go a b) has a negative cost"));
}
