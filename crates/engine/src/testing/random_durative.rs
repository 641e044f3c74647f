//! Small random tasks with durative actions, in which starts and ends often touch the same things.

use super::Dice;

pub fn durative_text(seed: u64) -> String {
    let mut writer = Writer { dice: Dice::new(seed), terms: vec!["a"] };
    let actions = String::from_iter((0..4).map(|number| writer.action(number)));
    let facts = ["(p)", "(q a)", "(q b)", "(r a)", "(r b)"].into_iter();
    let facts = String::from_iter(facts.filter(|_| writer.dice.chance(0.5)));
    let unset = if writer.dice.chance(0.8) { "(= (n b) 2)" } else { "" };
    writer.terms = vec!["a", "b"];
    let goal = writer.several(1..=2, Writer::literal);
    format!(
        "(define (domain d) (:constants a b) (:predicates (p) (q ?x) (r ?x)) (:functions (n ?x))
{actions})
(define (problem t) (:domain d) (:init {facts} (= (n a) 1) {unset}) (:goal {goal})
  (:metric minimize (total-time)))"
    )
}

struct Writer {
    dice: Dice,
    terms: Vec<&'static str>,
}

impl Writer {
    fn action(&mut self, number: usize) -> String {
        self.terms = vec!["a", "?x", "?x", "?y"];
        let body = if self.dice.chance(0.15) {
            let (condition, effect) = (self.condition(), self.several(1..=2, Self::effect));
            format!("action act{number} :precondition {condition} :effect {effect}")
        } else {
            let duration = self.dice.pick(&[
                "(= ?duration 1)",
                "(= ?duration 2)",
                "(= ?duration 3.5)",
                "(= ?duration (/ (+ 4 (n ?x)) 3))",
                "(and (>= ?duration 1) (<= ?duration (+ 1 (n ?y))))",
                "(and (>= ?duration 1) (at end (<= ?duration (n ?y))))",
            ]);
            let condition = self.several(0..=2, Self::timed_condition);
            let effect = self.several(2..=4, Self::timed_effect);
            format!(
                "durative-action act{number} :duration {duration}\n  :condition {condition}\n  :effect {effect}"
            )
        };
        format!("(:{body} :parameters (?x ?y))\n")
    }

    fn several(
        &mut self,
        count: std::ops::RangeInclusive<usize>,
        one: fn(&mut Self) -> String,
    ) -> String {
        format!("(and {})", String::from_iter((0..self.dice.roll(count)).map(|_| one(self))))
    }

    fn term(&mut self) -> &'static str {
        self.dice.pick(&self.terms)
    }

    fn literal(&mut self) -> String {
        let atom = match self.dice.pick(&["p", "q", "q", "r", "r"]) {
            "p" => "(p)".into(),
            name => format!("({name} {})", self.term()),
        };
        if self.dice.chance(0.4) { format!("(not {atom})") } else { atom }
    }

    fn quantified(&mut self, word: &str, body: fn(&mut Self) -> String) -> String {
        self.terms.extend(["?z"; 4]);
        let body = body(self);
        self.terms.truncate(self.terms.len() - 4);
        format!("({word} (?z) {body})")
    }

    fn condition(&mut self) -> String {
        match self.dice.roll(0..=9) {
            0 => format!("(or {} {})", self.literal(), self.condition()),
            1 => self.quantified("exists", Self::literal),
            2 | 3 => format!("({} (n {}) 2)", self.dice.pick(&["<=", ">="]), self.term()),
            _ => self.literal(),
        }
    }

    fn effect(&mut self) -> String {
        match self.dice.roll(0..=11) {
            0 => format!("(when {} {})", self.condition(), self.effect()),
            1 => self.quantified("forall", Self::effect),
            2..=4 => {
                let change = self.dice.pick(&["increase", "decrease", "assign"]);
                let value = self.dice.pick(&["1", "2", "(n a)"]);
                format!("({change} (n {}) {value})", self.term())
            }
            _ => self.literal(),
        }
    }

    fn timed_condition(&mut self) -> String {
        format!("({} {})", self.dice.pick(&["at start", "over all", "at end"]), self.condition())
    }

    fn timed_effect(&mut self) -> String {
        let time = self.dice.pick(&["at start", "at end"]);
        match self.dice.roll(0..=19) {
            0 => format!("(when {} (at end {}))", self.timed_condition(), self.effect()),
            1 => self.quantified("forall", Self::timed_effect),
            2 => format!("({time} (increase (n {}) ?duration))", self.term()),
            _ => format!("({time} {})", self.effect()),
        }
    }
}
