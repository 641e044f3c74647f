//! Writes small random tasks as text, so that a failing one can be read and run by hand.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::model::Task;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// Conjunctions of atoms, with costs.
    Strips,
    /// Negation, disjunction, quantifiers, conditional effects and a derived predicate too.
    Adl,
    /// Numbers too, some undefined, and costs that depend on the state.
    Numeric,
    /// Tokens that move among enough places for the facts to be packed into shared fields.
    Tokens,
    /// A scenario, with enumerations, ranges, tables and computed costs.
    Scenario,
    /// A scenario whose numbers floating point would get wrong.
    Fractions,
    /// Either kind of scenario, in which no action may follow itself.
    NoRepeats,
}

impl Flavour {
    /// Those in which a world is the whole state.
    pub const ALL: [Self; 6] =
        [Self::Strips, Self::Adl, Self::Numeric, Self::Tokens, Self::Scenario, Self::Fractions];
}

pub fn random_task(flavour: Flavour, seed: u64) -> Arc<Task> {
    super::task(&random_text(flavour, seed))
}

pub fn random_text(flavour: Flavour, seed: u64) -> String {
    let mut writer =
        TaskWriter { dice: Dice::new(seed), flavour, scope: Vec::new(), may_derive: false };
    match flavour {
        Flavour::Tokens => tokens(&mut writer.dice),
        Flavour::Scenario => super::random_scenario::scenario(&mut writer.dice),
        Flavour::Fractions => super::random_scenario::fractions(&mut writer.dice),
        Flavour::NoRepeats => {
            let flavour = writer.dice.pick(&[Flavour::Scenario, Flavour::Fractions]);
            random_text(flavour, !seed) + "option no-repeats\n"
        }
        _ => writer.pddl(),
    }
}

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.random_range(range)
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.random_bool(probability)
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.0.random_range(0..options.len())]
    }
}

struct TaskWriter {
    dice: Dice,
    flavour: Flavour,
    scope: Vec<&'static str>,
    may_derive: bool,
}

impl TaskWriter {
    fn pddl(&mut self) -> String {
        let rule = self.within("?d", |w| {
            format!("(or {} (exists (?e) (and (d ?e) (link ?e ?d))))", w.condition(1))
        });
        self.may_derive = self.flavour != Flavour::Strips;
        let actions: String =
            (0..self.dice.roll(4..=7)).map(|number| self.action(number)).collect();
        let (facts, goal) =
            (self.several(2..=4, Self::atom), self.several(1..=3, |w| w.condition(1)));
        let links = self.several(1..=3, |w| format!("(link {} {})", w.term(), w.term()));
        let numbers = if self.dice.chance(0.8) { "(= (x) 1) (= (y) 2)" } else { "(= (x) 0)" };
        let rule =
            if self.may_derive { format!("(:derived (d ?d) {rule})") } else { String::new() };
        format!(
            "(define (domain random) (:predicates (p) (q) (r) (s ?a) (t ?a) (link ?a ?b) (d ?a))\n\
             (:constants a b) (:functions (x) (y) (total-cost)) {rule}\n{actions})\n\
             (define (problem random) (:domain random) (:init {facts} {links} {numbers})\n\
             (:goal (and {goal})) (:metric minimize (total-cost)))"
        )
    }

    fn several(
        &mut self,
        count: RangeInclusive<usize>,
        mut part: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..self.dice.roll(count)).map(|_| part(self)).collect::<Vec<_>>().join(" ")
    }

    fn within(&mut self, variable: &'static str, part: impl FnOnce(&mut Self) -> String) -> String {
        self.scope.push(variable);
        let text = part(self);
        self.scope.pop();
        text
    }

    fn action(&mut self, number: usize) -> String {
        self.within("?v", |w| {
            let mut needs = w.several(0..=2, |w| w.condition(1));
            let mut cost = w.dice.pick(&["0", "1", "1", "2", "3", "0.5"]).to_owned();
            if w.flavour == Flavour::Numeric {
                needs += " (<= (* (x) (x)) 16)";
                if w.dice.chance(0.15) {
                    cost = "(* (x) (x))".into();
                }
            }
            let effects = w.several(1..=3, |w| w.effect(1));
            format!(
                "(:action act{number} :parameters (?v) :precondition (and {needs})\n  \
                 :effect (and {effects} (increase (total-cost) {cost})))\n"
            )
        })
    }

    fn term(&mut self) -> &'static str {
        self.dice.pick(&[&["a", "b"], &self.scope[..], &self.scope[..]].concat())
    }

    fn atom(&mut self) -> String {
        match self.dice.pick(&["p", "q", "r", "s", "s", "t", "t"]) {
            name @ ("s" | "t") => format!("({name} {})", self.term()),
            name => format!("({name})"),
        }
    }

    fn number(&mut self) -> &'static str {
        self.dice.pick(&[
            "(x)",
            "(x)",
            "(y)",
            "(+ (x) (y))",
            "(- (* 2 (x)) (y))",
            "(* (x) (y))",
            "(/ 2 (x))",
        ])
    }

    fn condition(&mut self, depth: usize) -> String {
        if self.flavour == Flavour::Numeric && self.dice.chance(0.4) {
            let test = self.dice.pick(&["<", "<=", "=", ">=", ">=", ">"]);
            return format!("({test} {} {})", self.number(), self.dice.roll(0..=6) as i32 - 2);
        }
        let inner = |w: &mut Self| w.condition(depth.saturating_sub(1));
        match self.dice.roll(if self.flavour == Flavour::Strips {
            0..=4
        } else if depth == 0 {
            0..=6
        } else {
            0..=12
        }) {
            0 => format!("(link {} {})", self.term(), self.term()),
            5 if self.may_derive => format!("(d {})", self.term()),
            6 => format!("(not {})", self.atom()),
            7 => format!("(not {})", inner(self)),
            8 => format!("(or {})", self.several(2..=3, inner)),
            9 => format!("(imply {} {})", inner(self), inner(self)),
            10 => format!("(exists (?w) (and {}))", self.within("?w", |w| w.several(1..=2, inner))),
            11 => {
                format!("(forall (?w) (imply {}))", self.within("?w", |w| w.several(2..=2, inner)))
            }
            12 => format!("(not (= {} {}))", self.term(), self.term()),
            _ => self.atom(),
        }
    }

    fn effect(&mut self, depth: usize) -> String {
        if self.flavour == Flavour::Numeric && self.dice.chance(0.45) {
            let changes =
                ["increase (x) 1", "increase (x) 2", "decrease (x) 1", "increase (x) (y)"];
            let resets = ["assign (x) 3", "assign (y) 1", "assign (y) (x)", "assign (x) (- 1 (x))"];
            let options = if self.dice.chance(0.7) { changes } else { resets };
            return format!("({})", self.dice.pick(&options));
        }
        let guarded = |w: &mut Self| {
            format!("(when {} (and {}))", w.condition(1), w.several(1..=2, |w| w.effect(0)))
        };
        match self.dice.roll(if self.flavour == Flavour::Strips || depth == 0 {
            0..=2
        } else {
            0..=4
        }) {
            0 => format!("(not {})", self.atom()),
            3 => guarded(self),
            4 => format!("(forall (?u) {})", self.within("?u", guarded)),
            _ => self.atom(),
        }
    }
}

/// One token on a ring of 70 places, with a few actions that test or break "it is in one place".
fn tokens(dice: &mut Dice) -> String {
    let places: String = (0..70).map(|at| format!("c{at} ")).collect();
    let ring: String = (0..70).map(|at| format!("(next c{at} c{}) ", (at + 1) % 70)).collect();
    let mut actions = String::new();
    for number in 0..4 {
        let [a, b] = [(); 2].map(|()| format!("(at c{})", dice.roll(0..=5)));
        let shapes = [
            format!("(and {a}) :effect (and (not {a}) (held))"),
            format!("(and (held)) :effect (and (not (held)) {a})"),
            format!("(not {a}) :effect (and (not {b}) (lit))"),
            format!("(and {a}) :effect (and (not {b}) (not (lit)))"),
            format!("(and) :effect (when (lit) (not {a}))"),
            format!("(and {a} {b}) :effect (and (not {a}) (at c60) (lit))"),
            format!("(and {a}) :effect (and (not {a}) (at c50) (when (lit) (not (at c50))))"),
        ];
        actions += &format!("(:action act{number} :precondition {})\n", shapes[dice.roll(0..=6)]);
    }
    let goal =
        dice.pick(&["(at c64)", "(and (lit) (at c7))", "(and (not (at c0)) (lit))", "(held)"]);
    format!(
        "(define (domain ring) (:constants {places}) (:predicates (at ?a) (next ?a ?b) (held) (lit))\n\
         (:action go :parameters (?a ?b) :precondition (and (at ?a) (next ?a ?b))\n  \
         :effect (and (not (at ?a)) (at ?b)))\n{actions})\n\
         (define (problem ring) (:domain ring) (:init (at c0) {ring}) (:goal {goal}))"
    )
}
