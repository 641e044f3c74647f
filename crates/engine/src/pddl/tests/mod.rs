mod diagnostics;
mod durative;
mod limits;
mod numeric_rules;
mod round_trip;
mod rules;

use crate::model::Task;
use crate::source::{Error, Source};

/// The example of the manual, which most tests break in one way or another.
const DOMAIN: &str = "\
(define (domain courier)
  (:requirements :typing :numeric-fluents)
  (:types van town parcel)
  (:predicates (parked ?v - van ?t - town) (road ?from ?to - town)
               (waiting ?p - parcel ?t - town) (aboard ?p - parcel ?v - van))
  (:functions (fuel ?v - van))
  (:action drive
    :parameters (?v - van ?from ?to - town)
    :precondition (and (parked ?v ?from)
                       (road ?from ?to)
                       (>= (fuel ?v) 1))
    :effect (and (not (parked ?v ?from)) (parked ?v ?to) (decrease (fuel ?v) 1)))
  (:action load
    :parameters (?p - parcel ?v - van ?t - town)
    :precondition (and (parked ?v ?t) (waiting ?p ?t))
    :effect (and (not (waiting ?p ?t)) (aboard ?p ?v))))
";

const PROBLEM: &str = "\
(define (problem monday) (:domain courier)
  (:objects blue - van ash elm - town gift - parcel)
  (:init (parked blue ash) (= (fuel blue) 3)
         (road ash elm) (waiting gift elm))
  (:goal (aboard gift blue)))
";

fn read(domain: &str, problem: &str) -> Result<Task, Error> {
    super::read(&[Source::new("domain.pddl", domain), Source::new("problem.pddl", problem)])
}

/// A task from the sections of its domain and of its problem.
fn from_sections(domain: &str, problem: &str) -> Result<Task, Error> {
    let problem = format!("(define (problem p) (:domain d) {problem})");
    read(&format!("(define (domain d) {domain})"), &problem)
}
