//! Durative actions: what one step of each is, and what a slip in one is told.

use super::diagnostics::gallery_of;
use super::{PROBLEM, read};
use crate::model::Binding;

const DOMAIN: &str = "\
(define (domain courier)
  (:requirements :typing :numeric-fluents :duration-inequalities :adl :derived-predicates)
  (:types van town parcel)
  (:predicates (parked ?v - van ?t - town) (road ?from ?to - town)
               (waiting ?p - parcel ?t - town) (aboard ?p - parcel ?v - van))
  (:functions (fuel ?v - van))
  (:durative-action drive
    :parameters (?v - van ?from ?to - town)
    :duration (= ?duration 5)
    :condition (and (at start (parked ?v ?from))
                    (over all (road ?from ?to))
                    (at end (>= (fuel ?v) 1)))
    :effect (and (at start (not (parked ?v ?from))) (at start (decrease (fuel ?v) 1))
                 (at end (parked ?v ?to))))
  (:action load
    :parameters (?p - parcel ?v - van ?t - town)
    :precondition (and (parked ?v ?t) (waiting ?p ?t))
    :effect (and (not (waiting ?p ?t)) (aboard ?p ?v))))
";

#[test]
fn what_is_needed_later_is_worked_out_from_the_start() {
    let task = read(DOMAIN, PROBLEM).unwrap();
    let show = |expr| task.show_expr(expr, &Binding::default());
    let [drive, load] = &task.actions[..] else { panic!() };
    let wanted = "(parked ?v ?from) and (road ?from ?to) and (fuel ?v) - 1 ≥ 1";
    assert_eq!([&drive.precondition, &drive.cost, &load.cost].map(show), [wanted, "5", "0"]);
    assert!(task.warnings.is_empty());
}

#[test]
fn the_shortest_duration_is_tried_and_the_longest_if_it_does_more() {
    let durations = |bounds: &str, burnt: &str| {
        let domain = DOMAIN.replace("(= ?duration 5)", bounds);
        let domain =
            domain.replace("(decrease (fuel ?v) 1)", &format!("(decrease (fuel ?v) {burnt})"));
        let task = read(&domain, PROBLEM).unwrap();
        let timings = task.actions.iter().filter_map(|action| action.timing.as_ref());
        Vec::from_iter(timings.map(|timing| task.value(&timing.duration, &task.initial)))
    };
    let both = "(and (>= ?duration 2) (<= ?duration 7) (<= ?duration 6))";
    assert_eq!(durations(both, "1"), [2.0]);
    assert_eq!(durations(both, "?duration"), [2.0, 6.0]);
    assert_eq!(durations("(and (>= ?duration 0) (<= ?duration 0.5))", "1"), [0.5]);
    assert_eq!(durations("()", "?duration"), [1.0]);
}

#[test]
fn slips() {
    let (duration, condition) = ("(= ?duration 5)", "(over all (road ?from ?to))");
    let effect = "(at end (parked ?v ?to))";
    let edits = [
        ("(:durative-action", "(:durative_action"),
        ("(:durative-action", "(:action"),
        (":condition", ":precondition"),
        (":precondition", ":condition"),
        (":duration (= ?duration 5)", ""),
        (":duration (=", ":durration (="),
        (duration, "5"),
        (duration, "(fuel ?v)"),
        (duration, "(= duration 5)"),
        (duration, "(= 5 ?duration)"),
        (duration, "(?duration = 5)"),
        (duration, "(< ?duration 5)"),
        (duration, "(= ?duration -5)"),
        (duration, "(= ?duration 0)"),
        (duration, "(= ?duration (* 2 ?duration))"),
        (duration, "(= ?duration 5"),
        (condition, "(road ?from ?to) (road ?to ?from)"),
        (condition, "(overall (road ?from ?to))"),
        (condition, "(at all (road ?from ?to))"),
        (condition, "(at-start (road ?from ?to))"),
        (condition, "(over all road ?from ?to)"),
        (condition, "(over all (road ?from ?to) (road ?to ?from))"),
        (condition, "(over all (road ?from ?to)"),
        (condition, "(not (over all (road ?to ?from)))"),
        (condition, "(over all (at start (road ?from ?to)))"),
        (condition, "(over all (parked ?v ?from))"),
        (effect, "(parked ?v ?to)"),
        (effect, "(over all (parked ?v ?to))"),
        (effect, "(when (at end (road ?to ?from)) (at start (parked ?v ?to)))"),
        (effect, "(decrease (fuel ?v) (* #t 2))"),
        ("(aboard ?p ?v))))", "(at end (aboard ?p ?v)))))"),
        ("(aboard ?p ?v))))", "(decrease (fuel ?v) ?duration))))"),
        ("(:action load", "(:action drive"),
        ("(road ash elm)", "(at -10 (road ash elm))"),
        (" :duration-inequalities", ""),
        (
            "(:action load",
            "(:derived (away ?v - van) (not (exists (?t - town) (parked ?v ?t))))
  (:durative-action tow :parameters (?v - van ?t - town) :duration (= ?duration 1)
    :condition (at end (away ?v)) :effect (at start (not (parked ?v ?t))))
  (:action load",
        ),
    ];
    insta::assert_snapshot!(gallery_of(DOMAIN, &edits));
}
