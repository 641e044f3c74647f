//! Solvable tasks of the kinds that courses set, each with a random layout.

use super::Dice;

pub const ALL: [fn(&mut Dice) -> String; 8] =
    [towers, deliveries, keys, lift, kitchen, patrol, laundry, workshop];

fn each(count: usize, write: impl FnMut(usize) -> String) -> String {
    Vec::from_iter((0..count).map(write)).join(" ")
}

/// Places `p0` and onwards, joined both ways as a tree.
fn tree(dice: &mut Dice, link: &str, places: usize) -> String {
    each(places - 1, |n| {
        let (a, b) = (n + 1, dice.roll(0..=n));
        format!("({link} p{a} p{b}) ({link} p{b} p{a})")
    })
}

/// Blocks, untyped, with a hand.
fn towers(dice: &mut Dice) -> String {
    let count = dice.roll(3..=4);
    let start = each(count, |n| match n {
        0 => "(down b0)".into(),
        _ if dice.chance(0.5) => format!("(on b{n} b{})", n - 1),
        _ => format!("(down b{n}) (top b{})", n - 1),
    });
    format!(
        "(define (domain towers) (:predicates (on ?x ?y) (down ?x) (top ?x) (idle) (held ?x))
  (:action lift :parameters (?x) :precondition (and (top ?x) (down ?x) (idle))
    :effect (and (held ?x) (not (top ?x)) (not (down ?x)) (not (idle))))
  (:action lower :parameters (?x) :precondition (held ?x)
    :effect (and (top ?x) (down ?x) (idle) (not (held ?x))))
  (:action take :parameters (?x ?y) :precondition (and (top ?x) (on ?x ?y) (idle))
    :effect (and (held ?x) (top ?y) (not (top ?x)) (not (on ?x ?y)) (not (idle))))
  (:action put :parameters (?x ?y) :precondition (and (held ?x) (top ?y))
    :effect (and (on ?x ?y) (top ?x) (idle) (not (held ?x)) (not (top ?y)))))
(define (problem p) (:objects {}) (:init (idle) (top b{}) {start}) (:goal (and {})))",
        each(count, |n| format!("b{n}")),
        count - 1,
        each(count - 1, |n| format!("(on b{n} b{})", n + 1)),
    )
}

/// Untyped, with a predicate for each kind of object.
fn deliveries(dice: &mut Dice) -> String {
    format!(
        "(define (domain deliveries)
  (:predicates (van ?v) (box ?b) (at ?x ?p) (in ?b ?v) (road ?p ?q))
  (:action drive :parameters (?v ?p ?q) :precondition (and (van ?v) (at ?v ?p) (road ?p ?q))
    :effect (and (at ?v ?q) (not (at ?v ?p))))
  (:action load :parameters (?b ?v ?p) :precondition (and (box ?b) (van ?v) (at ?b ?p) (at ?v ?p))
    :effect (and (in ?b ?v) (not (at ?b ?p))))
  (:action unload :parameters (?b ?v ?p) :precondition (and (in ?b ?v) (at ?v ?p))
    :effect (and (at ?b ?p) (not (in ?b ?v)))))
(define (problem p) (:objects v b0 b1 p0 p1 p2 p3)
  (:init (van v) (at v p{}) {} {}) (:goal (and (at b0 p3) (at b1 p{}))))",
        dice.roll(0..=3),
        each(2, |n| format!("(box b{n}) (at b{n} p{})", dice.roll(0..=2))),
        tree(dice, "road", 4),
        dice.roll(0..=3),
    )
}

fn keys(dice: &mut Dice) -> String {
    format!(
        "(define (domain keys) (:types place key)
  (:predicates (in ?p - place) (hall ?p ?q - place) (door ?p ?q - place) (open ?p - place)
    (lies ?k - key ?p - place) (has ?k - key) (fits ?k - key ?p - place) (free))
  (:action walk :parameters (?p ?q - place) :precondition (and (in ?p) (hall ?p ?q))
    :effect (and (in ?q) (not (in ?p))))
  (:action enter :parameters (?p ?q - place) :precondition (and (in ?p) (door ?p ?q) (open ?q))
    :effect (and (in ?q) (not (in ?p))))
  (:action take :parameters (?k - key ?p - place) :precondition (and (in ?p) (lies ?k ?p) (free))
    :effect (and (has ?k) (not (lies ?k ?p)) (not (free))))
  (:action unlock :parameters (?k - key ?p ?q - place)
    :precondition (and (in ?p) (door ?p ?q) (has ?k) (fits ?k ?q))
    :effect (and (open ?q) (free) (not (has ?k)))))
(define (problem p) (:objects p0 p1 p2 p3 p4 - place iron gold - key)
  (:init (in p0) (free) {} (door p{} p3) (door p3 p4) (fits iron p3) (fits gold p4)
    (lies iron p{}) (lies gold p3))
  (:goal (in p4)))",
        tree(dice, "hall", 3),
        dice.roll(0..=2),
        dice.roll(0..=2),
    )
}

/// Counts its passengers with objects.
fn lift(dice: &mut Dice) -> String {
    format!(
        "(define (domain lift) (:types floor rider count)
  (:predicates (car ?f - floor) (above ?f ?g - floor) (waits ?r - rider ?f - floor) (rides ?r - rider)
    (wants ?r - rider ?f - floor) (done ?r - rider) (load ?n - count) (next ?n ?m - count))
  (:action go :parameters (?f ?g - floor)
    :precondition (and (car ?f) (or (above ?f ?g) (above ?g ?f)))
    :effect (and (car ?g) (not (car ?f))))
  (:action board :parameters (?r - rider ?f - floor ?n ?m - count)
    :precondition (and (car ?f) (waits ?r ?f) (load ?n) (next ?n ?m))
    :effect (and (rides ?r) (load ?m) (not (waits ?r ?f)) (not (load ?n))))
  (:action leave :parameters (?r - rider ?f - floor ?n ?m - count)
    :precondition (and (car ?f) (rides ?r) (wants ?r ?f) (load ?m) (next ?n ?m))
    :effect (and (done ?r) (load ?n) (not (rides ?r)) (not (load ?m)))))
(define (problem p) (:objects f0 f1 f2 - floor r0 r1 - rider n0 n1 n2 - count)
  (:init (car f{}) (above f1 f0) (above f2 f1) (load n0) (next n0 n1) (next n1 n2) {})
  (:goal (and (done r0) (done r1))))",
        dice.roll(0..=2),
        each(2, |n| format!("(waits r{n} f{}) (wants r{n} f{})", dice.roll(0..=2), dice.roll(0..=2))),
    )
}

/// Has a number, and facts that are used up.
fn kitchen(dice: &mut Dice) -> String {
    format!(
        "(define (domain kitchen) (:types place dish)
  (:predicates (cook ?p - place) (way ?p ?q - place) (stove ?p - place) (table ?p - place) (gas)
    (raw ?d - dish ?p - place) (taken ?d - dish) (hot ?d - dish) (served ?d - dish))
  (:functions (matches))
  (:action step :parameters (?p ?q - place) :precondition (and (cook ?p) (way ?p ?q))
    :effect (and (cook ?q) (not (cook ?p))))
  (:action fetch :parameters (?d - dish ?p - place) :precondition (and (cook ?p) (raw ?d ?p))
    :effect (and (taken ?d) (not (raw ?d ?p))))
  (:action heat :parameters (?d - dish ?p - place)
    :precondition (and (cook ?p) (stove ?p) (gas) (taken ?d) (>= (matches) 1))
    :effect (and (hot ?d) (not (taken ?d)) (decrease (matches) 1)))
  (:action serve :parameters (?d - dish ?p - place) :precondition (and (cook ?p) (table ?p) (hot ?d))
    :effect (and (served ?d) (not (hot ?d)))))
(define (problem p) (:objects p0 p1 p2 - place d0 d1 - dish)
  (:init (cook p0) (gas) (= (matches) 2) (stove p{}) (table p{}) {} {})
  (:goal (and (served d0) (served d1))))",
        dice.roll(0..=2),
        dice.roll(0..=2),
        each(2, |n| format!("(raw d{n} p{})", dice.roll(0..=2))),
        tree(dice, "way", 3),
    )
}

/// Has a number that runs down and is renewed, and a table of lengths.
fn patrol(dice: &mut Dice) -> String {
    let spokes = each(3, |n| {
        let (end, length) = (n + 1, dice.roll(2..=3));
        format!(
            "(lane p0 p{end}) (lane p{end} p0) (= (far p0 p{end}) {length}) (= (far p{end} p0) {length})"
        )
    });
    format!(
        "(define (domain patrol) (:types place)
  (:predicates (drone ?p - place) (lane ?p ?q - place) (pad ?p - place) (seen ?p - place))
  (:functions (charge) (far ?p ?q - place))
  (:action fly :parameters (?p ?q - place)
    :precondition (and (drone ?p) (lane ?p ?q) (>= (charge) (far ?p ?q)))
    :effect (and (drone ?q) (not (drone ?p)) (decrease (charge) (far ?p ?q))))
  (:action film :parameters (?p - place) :precondition (drone ?p) :effect (seen ?p))
  (:action dock :parameters (?p - place) :precondition (and (drone ?p) (pad ?p))
    :effect (assign (charge) 6)))
(define (problem p) (:objects p0 p1 p2 p3 - place)
  (:init (drone p0) (pad p0) (= (charge) 6) {spokes})
  (:goal (and (seen p1) (seen p2) (seen p3) (drone p0))))"
    )
}

/// Has negative preconditions.
fn laundry(dice: &mut Dice) -> String {
    let count = dice.roll(2..=3);
    format!(
        "(define (domain laundry) (:types shirt)
  (:predicates (heaped ?s - shirt) (inside ?s - shirt) (hung ?s - shirt) (dirty ?s - shirt)
    (full) (shut))
  (:action fill :parameters (?s - shirt) :precondition (and (heaped ?s) (not (full)) (not (shut)))
    :effect (and (inside ?s) (full) (not (heaped ?s))))
  (:action close :precondition (not (shut)) :effect (shut))
  (:action open :precondition (shut) :effect (not (shut)))
  (:action wash :parameters (?s - shirt) :precondition (and (inside ?s) (shut) (dirty ?s))
    :effect (not (dirty ?s)))
  (:action hang :parameters (?s - shirt)
    :precondition (and (inside ?s) (not (shut)) (not (dirty ?s)))
    :effect (and (hung ?s) (not (inside ?s)) (not (full)))))
(define (problem p) (:objects {} - shirt) (:init {}) (:goal (and {})))",
        each(count, |n| format!("s{n}")),
        each(count, |n| format!("(heaped s{n}) (dirty s{n})")),
        each(count, |n| format!("(hung s{n})")),
    )
}

/// Has a tool that wears, and a vice that takes one plank.
fn workshop(dice: &mut Dice) -> String {
    format!(
        "(define (domain workshop) (:types place plank)
  (:predicates (joiner ?p - place) (aisle ?p ?q - place) (bench ?p - place) (grinder ?p - place)
    (stacked ?b - plank) (clamped ?b - plank) (smooth ?b - plank) (occupied))
  (:functions (edge))
  (:action cross :parameters (?p ?q - place) :precondition (and (joiner ?p) (aisle ?p ?q))
    :effect (and (joiner ?q) (not (joiner ?p))))
  (:action clamp :parameters (?b - plank) :precondition (and (stacked ?b) (not (occupied)))
    :effect (and (clamped ?b) (occupied) (not (stacked ?b))))
  (:action release :parameters (?b - plank) :precondition (clamped ?b)
    :effect (and (stacked ?b) (not (clamped ?b)) (not (occupied))))
  (:action plane :parameters (?b - plank ?p - place)
    :precondition (and (clamped ?b) (joiner ?p) (bench ?p) (>= (edge) 2))
    :effect (and (smooth ?b) (decrease (edge) 2)))
  (:action grind :parameters (?p - place) :precondition (and (joiner ?p) (grinder ?p))
    :effect (assign (edge) 3)))
(define (problem p) (:objects p0 p1 p2 - place b0 b1 - plank)
  (:init (joiner p0) (bench p{}) (grinder p{}) (= (edge) 3) (stacked b0) (stacked b1) {})
  (:goal (and (smooth b0) (smooth b1) (stacked b0) (stacked b1))))",
        dice.roll(1..=2),
        dice.roll(0..=2),
        tree(dice, "aisle", 3),
    )
}
