//! Verdicts on awkward numbers, held to unbounded fractions with √2 and √3.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::limits::{GaveUp, Halt, Limits};
use crate::planner::{Run, Termination};
use crate::testing::{Dice, Real, ground_task, seeds, solve, start, task};

const SEARCHES: [&str; 9] = [
    "zero",
    "blind",
    "gap",
    "hmax",
    "lmcut",
    "potential",
    "perfect",
    "hff-steps:quick",
    "zero:idastar",
];
const TESTS: [(&str, &[Ordering]); 6] = {
    use Ordering::{Equal, Greater, Less};
    [
        ("==", &[Equal]),
        (">=", &[Equal, Greater]),
        ("<=", &[Equal, Less]),
        (">", &[Greater]),
        ("<", &[Less]),
        ("!=", &[Less, Greater]),
    ]
};

/// A number as it is written, and as it truly is.
#[derive(Clone)]
struct Term(String, Real);

impl Term {
    fn pick(dice: &mut Dice, texts: &[&str]) -> Self {
        let text = dice.pick(texts);
        Self(format!("({text})"), Real::parse(text))
    }

    fn then(&self, op: char, other: &Self) -> Self {
        Self(format!("({} {op} {})", self.0, other.0), self.1.apply(op, &other.1))
    }
}

type Test = ((&'static str, &'static [Ordering]), Term);

struct Step {
    when: Option<Test>,
    op: char,
    operand: Term,
    cost: Term,
}

/// One number, changed by at most so many steps.
struct Puzzle {
    start: Term,
    steps: Vec<Step>,
    goal: Test,
    most_steps: usize,
}

fn passes(((_, orders), bound): &Test, x: &Real) -> bool {
    orders.contains(&x.order(&bound.1))
}

impl Puzzle {
    /// Its bounds are values that some steps reach, so that ties are common.
    fn random(dice: &mut Dice, ops: &[char], operands: &[&str], costs: &[&str]) -> Self {
        let (start, most_steps) = (Term::pick(dice, operands), dice.roll(2..=4));
        let step = |dice: &mut Dice| {
            let (operand, cost) = (Term::pick(dice, operands), Term::pick(dice, costs));
            Step { when: None, op: dice.pick(ops), operand, cost }
        };
        let mut steps = Vec::from_iter((0..dice.roll(2..=3)).map(|_| step(dice)));
        let test = |dice: &mut Dice, steps: &[Step]| {
            let walk = (0..dice.roll(1..=most_steps + 1)).fold(start.clone(), |x, _| {
                let step = &steps[dice.roll(0..=steps.len() - 1)];
                x.then(step.op, &step.operand)
            });
            (dice.pick(&TESTS), if dice.chance(0.2) { Term::pick(dice, operands) } else { walk })
        };
        for at in 0..steps.len() {
            steps[at].when = dice.chance(0.4).then(|| test(dice, &steps));
        }
        Self { goal: test(dice, &steps), start, steps, most_steps }
    }

    fn text(&self) -> String {
        let Self { start, goal: ((test, _), bound), most_steps, .. } = self;
        let mut text = format!("var x = {}\nvar steps = 0\ngoal x {test} {}\n", start.0, bound.0);
        for (at, Step { when, op, operand, cost }) in self.steps.iter().enumerate() {
            let when = when.iter().map(|((test, _), bound)| format!(" and x {test} {}", bound.0));
            text += &format!(
                "action A{at} {{ cost {}; when steps < {most_steps}{}; then steps += 1, x {op}= {} }}\n",
                cost.0,
                String::from_iter(when),
                operand.0
            );
        }
        text
    }

    fn take(&self, step: usize, (x, g): (&Real, &Real)) -> Option<(Real, Real)> {
        let Step { when, op, operand, cost } = &self.steps[step];
        when.iter()
            .all(|it| passes(it, x))
            .then(|| (x.apply(*op, &operand.1), g.apply('+', &cost.1)))
    }

    fn optimum(&self) -> Option<Real> {
        let mut layer = BTreeMap::from([(self.start.1.clone(), Real::parse("0"))]);
        let mut costs = Vec::new();
        for _ in 0..=self.most_steps {
            costs.extend(layer.iter().filter(|it| passes(&self.goal, it.0)).map(|it| it.1.clone()));
            let takes = |from| (0..self.steps.len()).filter_map(move |at| self.take(at, from));
            let mut next = Vec::from_iter(layer.iter().flat_map(takes));
            next.sort_by(|a, b| b.1.order(&a.1));
            layer = BTreeMap::from_iter(next);
        }
        costs.into_iter().min_by(Real::order)
    }

    /// Checks every search's verdict, and counts those that are `limit`.
    fn limits(&self, searches: &[&str]) -> usize {
        let (text, optimum) = (self.text(), self.optimum());
        let ground_task = ground_task(&task(&text));
        let is_limit = |search: &&&str| {
            let config = crate::testing::config(&ground_task, search).unwrap();
            let mut run = match ground_task.start(config, &mut ()) {
                Err(Halt::GaveUp(GaveUp::Rounding(_))) => return true,
                run => run.unwrap(),
            };
            let ending = run.advance(&Limits::default());
            let context =
                format!("{search} ends in {ending:?}, and the optimum is {optimum:?}\n{text}");
            if let Some((bound, optimum)) = run.lower_bound().zip(optimum.as_ref()) {
                assert!(bound <= optimum.nearest() * (1.0 + 1e-12), "{bound}: {context}");
            }
            match ending {
                Termination::Solved(goal) => {
                    let cost = self.replay(&run, goal).unwrap_or_else(|| panic!("{context}"));
                    let is_claimed = run.suboptimality_reason().is_none();
                    assert!(!is_claimed || Some(cost) == optimum, "{context}");
                }
                Termination::Unsolvable => assert!(optimum.is_none(), "{context}"),
                Termination::GaveUp(GaveUp::Rounding(_)) => return true,
                _ => panic!("{context}"),
            }
            run.rounding_doubt().is_some()
        };
        searches.iter().filter(is_limit).count()
    }

    /// The true cost of a run's plan, if it truly is one.
    fn replay(&self, run: &Run, goal: crate::search::NodeId) -> Option<Real> {
        let start = (self.start.1.clone(), Real::parse("0"));
        let (x, g) = (run.plan(goal).iter())
            .try_fold(start, |(x, g), call| self.take(call.action.index(), (&x, &g)))?;
        passes(&self.goal, &x).then_some(g)
    }
}

/// The share of the verdicts that are `limit`.
fn share_of_limits(ops: &[char], operands: &[&str], costs: &[&str]) -> f64 {
    let puzzle = |seed| Puzzle::random(&mut Dice::new(seed), ops, operands, costs);
    let limits: usize = (0..seeds(40)).map(|seed| puzzle(seed).limits(&SEARCHES)).sum();
    limits as f64 / (seeds(40) as usize * SEARCHES.len()) as f64
}

#[test]
fn sums_and_products_with_the_root_of_two_always_get_their_true_verdict() {
    let operands = ["sqrt(2)", "sqrt(8)", "1", "3", "0.5", "1 + sqrt(2)", "7 * sqrt(2)"];
    let costs = ["1", "sqrt(2)", "sqrt(8)", "2"];
    assert_eq!(share_of_limits(&['+', '-', '+', '-', '*'], &operands, &costs), 0.0);
}

#[test]
fn multiples_of_any_one_root_always_get_their_true_verdict() {
    let operands = ["sqrt(3)", "sqrt(12)", "sqrt(27)", "sqrt(3) / 2"];
    assert_eq!(share_of_limits(&['+', '-'], &operands, &operands), 0.0);
}

#[test]
fn mixed_roots_get_their_true_verdict_or_a_limit() {
    let operands = ["sqrt(2)", "sqrt(3)", "sqrt(6)", "1", "1 / 3", "sqrt(2) + sqrt(3)"];
    assert!(share_of_limits(&['+', '-', '*', '/'], &operands, &operands) < 0.6);
}

#[test]
fn mixed_magnitudes_get_their_true_verdict_or_a_limit() {
    let operands =
        ["1e16", "1", "0.1", "1e-20", "9007199254740992", "1e15", "0.001", "123456789.125"];
    assert!(
        share_of_limits(&['+', '-', '+', '-', '*'], &operands, &["1", "2", "1e16", "1e-20"]) < 0.8
    );
}

#[test]
fn underflow_and_overflow_get_their_true_verdict_or_a_limit() {
    let operands = ["1e-200", "1e200", "0.5", "2", "0.9", "1e-120"];
    assert!(share_of_limits(&['*', '/', '*', '+'], &operands, &["1", "2"]) < 0.8);
}

#[test]
fn repeated_halving_and_doubling_get_their_true_verdict_or_a_limit() {
    let term = |text: &str| Term(text.into(), Real::parse(text));
    for seed in 0..seeds(6) {
        let dice = &mut Dice::new(seed);
        let operand = Term::pick(dice, &["0.5", "2", "0.25", "4"]);
        let steps = vec![Step { when: None, op: '*', operand, cost: term("1") }];
        let goal =
            (dice.pick(&TESTS), Term::pick(dice, &["0", "1e-300", "1e300", "0.78125", "102400"]));
        Puzzle { start: term("100"), steps, goal, most_steps: 1100 }.limits(&SEARCHES[..3]);
    }
}

fn ending(text: &str) -> String {
    let mut run = start(&ground_task(&task(text)), "lmcut");
    match run.advance(&Limits::default()) {
        Termination::Solved(goal) => {
            let doubt = run.suboptimality_reason().unwrap_or("optimal".into());
            format!("{} steps: {doubt}", run.plan(goal).len())
        }
        Termination::GaveUp(GaveUp::Rounding(number)) => format!("limit: {number}"),
        other => format!("{other:?}"),
    }
}

#[test]
fn only_rounding_that_a_verdict_rests_on_is_a_limit() {
    let one =
        |start, effect, goal| format!("var x = {start}\naction A {{ then {effect} }}\ngoal {goal}");
    let endings = [
        (one("100", "x *= 0.5", "x <= 0"), "limit: x"),
        (one("0", "x += (1 - x) / 2", "x >= 1"), "limit: x"),
        (one("0 in 0..1", "x += (1 - x) / 3", "x == 1"), "limit: x"),
        (one("1e16", "x += 1", "x > 1e16 and x < 1e16 + 2"), "limit: x"),
        (one("1", "x = 1.00000000000000000001", "x > 1"), "limit: x"),
        (one("1", "x *= 1e10", "x == 5"), "Unsolvable"),
        (one("0", "x = 1", "x == 1 and 1e16 + 1 - 1e16 > 0"), "limit: a constant in the goal"),
        (one("100", "x *= 0.9", "x <= 1"), "44 steps: optimal"),
        (one("100", "x *= 0.5", "x <= 1e-100"), "339 steps: optimal"),
        (one("1", "x *= 2", "x >= 1e30"), "100 steps: optimal"),
        (one("0", "x = 1 + sqrt(5)", "x == 1 + sqrt(5)"), "1 steps: optimal"),
        (one("0", "x += 12.206555615733702", "x == 12.206555615733702"), "1 steps: optimal"),
        (one("700 * sqrt(2)", "x -= sqrt(2)", "x == 0"), "700 steps: optimal"),
    ];
    for (text, expected) in endings {
        assert_eq!(ending(&text), expected, "{text}");
    }
}

#[test]
fn the_error_of_a_number_cancels_against_itself() {
    let after_decay = |effect: &str, goal: &str| {
        ending(&format!(
            "var x = 50\nvar y = 50\nvar t = 0
             action Decay {{ when t < 10; then x *= 0.93, y *= 0.93, t += 1 }}
             action Spend {{ when t >= 10 and t < 20; then {effect}, t += 1 }}\ngoal t > 10 and {goal}"
        ))
    };
    assert_eq!(after_decay("x -= min(x, 10)", "x <= 0"), "13 steps: optimal");
    assert_eq!(after_decay("x -= x", "x == 0"), "11 steps: optimal");
    assert_eq!(after_decay("x += 100 - x", "x >= 100"), "11 steps: optimal");
    // Another number with the same digits may differ beyond them.
    assert!(after_decay("x -= y", "x == 0").starts_with("limit"));
}

#[test]
fn a_plan_is_not_called_optimal_where_rounding_may_hide_a_better_one() {
    let detour = |cost| {
        ending(&format!(
            "var fuel = sqrt(3)\nvar done = false\nvar filled = false
             action Fill {{ when not filled; then filled, fuel += sqrt(5) }}
             action Dash {{ cost 3; when fuel - sqrt(5) >= sqrt(3); then done }}
             action Walk {{ cost {cost}; then done }}\ngoal done"
        ))
    };
    assert_eq!(detour(4), "1 steps: optimal");
    assert_eq!(detour(5), "1 steps: the rounding of fuel may hide a better plan");
    let swamped = ending("graph from S to G { S -> A 1e16; A -> B 1; B -> G 0; A -> G 2 }");
    assert!(swamped.contains("a difference of 1 in cost is lost to rounding"), "{swamped}");
}

#[test]
fn equal_sums_of_straight_and_diagonal_steps_are_ties() {
    let row = format!("\"{}\"\n", ".".repeat(14));
    let grid = |cost: &str, h: &str| {
        ground_task(&task(&format!(
            "grid cell {{\n\"S.............\"\n{}\".............E\"\nvar at = \"S\"\nconst exit = \"E\"\n}}
             define dx(a: cell, b: cell) = abs(col(a) - col(b))
             define dy(a: cell, b: cell) = abs(row(a) - row(b))
             define octile(a: cell, b: cell) = max(dx(a, b), dy(a, b)) + (sqrt(2) - 1) * min(dx(a, b), dy(a, b))
             define straight(a: cell, b: cell) = sqrt(dx(a, b) * dx(a, b) + dy(a, b) * dy(a, b))
             action Step(a: cell, b: cell) {{ cost {cost}; when at == a and straight(a, b) < 2; then at = b }}
             goal at == exit\nheuristic own = {h}",
            row.repeat(4)
        )))
    };
    for scale in ["1", "1.5", "0.1", "1 / 3"] {
        let mut run = start(
            &grid(&format!("{scale} * straight(a, b)"), &format!("{scale} * octile(at, exit)")),
            "own",
        );
        solve(&mut run);
        assert_eq!(run.search.counters().expanded, 13, "{scale}");
    }
    let euclidean = grid("straight(a, exit)", "straight(at, exit) / 7");
    for heuristic in ["lmcut", "own"] {
        let mut run = start(&euclidean, heuristic);
        assert!(solve(&mut run).is_some() && run.rounding_doubt().is_none());
    }
}
