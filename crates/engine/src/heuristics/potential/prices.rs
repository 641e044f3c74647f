//! One formula's prices, and the check that makes it a proof.
//!
//! A solver's answer is only nearly right. So it is rounded to whole numbers over one denominator,
//! and those are checked against every case in exact arithmetic, without the solver's help.

use super::numbers::Numbers;
use crate::ground::{Interval, NumberId};
use crate::model::exact;
use crate::space::factored::{ANY, Case, FactoredTask, Move};

/// Sums of whole numbers up to here stay exact.
const MAX_NUMERATOR: f64 = 1e12;

#[derive(Clone, PartialEq)]
pub struct Prices {
    /// The numerators, for each value and for each shortfall.
    pub values: Vec<f64>,
    pub shortfalls: Vec<f64>,
    pub denominator: f64,
}

impl Prices {
    /// Prices near these, under which no case gains more than it costs and no goal state is above 0.
    pub fn certified(
        task: &FactoredTask,
        numbers: &Numbers,
        values: &[f64],
        shortfalls: &[f64],
    ) -> Option<Self> {
        let all = || values.iter().chain(shortfalls).copied();
        let finest = (MAX_NUMERATOR / all().fold(1e-3, |most, it| it.abs().max(most))).floor();
        let decimal = std::iter::successors(Some(1.0), |it| Some(it * 10.0));
        let decimal = decimal.take_while(|&it| it <= finest.min(1e12)).last();
        let denominators = [common_denominator(all(), finest), decimal];
        denominators.into_iter().flatten().find_map(|denominator| {
            let round = |price: &f64| (price * denominator).round() + 0.0;
            let in_goal = values.iter().map(round).zip(&task.in_goal);
            let mut prices = Self {
                values: in_goal
                    .map(|(it, &in_goal)| if in_goal { it.min(0.0) } else { it })
                    .collect(),
                shortfalls: shortfalls.iter().map(|price| round(price).max(0.0)).collect(),
                denominator,
            };
            // Where rounding let a case gain a little too much, all prices come down together.
            for (case, gain) in task.cases.iter().zip(Gains::new(&prices, task, numbers).totals()) {
                if gain > exact::multiply(case.cost, prices.denominator) {
                    prices.denominator = (gain / case.cost).floor() + 1.0;
                }
            }
            let is_close = prices.denominator <= denominator * 1.001;
            (is_close && prices.are_consistent(task, numbers)).then_some(prices)
        })
    }

    fn are_consistent(&self, task: &FactoredTask, numbers: &Numbers) -> bool {
        let mut gains = task.cases.iter().zip(Gains::new(self, task, numbers).totals());
        self.values.iter().chain(&self.shortfalls).all(|price| price.is_finite())
            && gains.all(|(case, gain)| gain <= exact::multiply(case.cost, self.denominator))
    }

    pub fn price(&self, numerator: f64) -> f64 {
        numerator / self.denominator
    }
}

/// How far a case can lower a formula, as a numerator.
pub struct Gains<'a> {
    prices: &'a Prices,
    task: &'a FactoredTask,
    numbers: &'a Numbers,
    /// For each variable, its highest price.
    highest: Vec<f64>,
    /// For each number, how far a rise of 1 lowers the formula.
    weights: Vec<f64>,
}

impl<'a> Gains<'a> {
    pub fn new(prices: &'a Prices, task: &'a FactoredTask, numbers: &'a Numbers) -> Self {
        let highest = |variable| {
            let values = task.domains.values(variable);
            values.map(|value| prices.values[value as usize]).fold(f64::MIN, f64::max)
        };
        let mut weights = vec![0.0; task.space.ground().variables.numbers.len()];
        for (shortfall, &price) in numbers.shortfalls.iter().zip(&prices.shortfalls) {
            for &(number, weight) in &shortfall.terms {
                weights[number] = exact::subtract(weights[number], exact::multiply(price, weight));
            }
        }
        Self { prices, task, numbers, highest: task.domains.ids().map(highest).collect(), weights }
    }

    /// For each variable, the move that gains the most.
    pub fn of_moves(&self, case: &Case) -> impl Iterator<Item = (Move, f64)> {
        let price = |value| self.prices.values[value as usize];
        let gain = move |&step: &Move| match step.from {
            from if from == step.to => (step, 0.0),
            ANY => (step, self.highest[step.variable as usize] - price(step.to)),
            from => (step, price(from) - price(step.to)),
        };
        let larger = |a: (Move, f64), b: (Move, f64)| if b.1 > a.1 { b } else { a };
        case.by_variable().filter_map(move |moves| moves.iter().map(gain).reduce(larger))
    }

    /// For each number with a price, the change that gains the most, and that gain.
    pub fn of_numbers(&self, case: usize) -> impl Iterator<Item = (NumberId, f64, f64)> {
        let priced = self.numbers.changes[case].iter().filter(|it| self.weights[it.0] != 0.0);
        priced.map(|&(number, Interval { low, high })| {
            let change = if self.weights[number] > 0.0 { high } else { low };
            (number, change, exact::multiply(self.weights[number], change))
        })
    }

    pub fn totals(&self) -> Vec<f64> {
        let total = |(at, case)| {
            let facts: f64 = self.of_moves(case).map(|(_, gain)| gain).sum();
            self.of_numbers(at).map(|(.., gain)| gain).fold(facts, exact::add)
        };
        self.task.cases.iter().enumerate().map(total).collect()
    }
}

/// The least whole number, up to `most`, that makes every price all but whole.
fn common_denominator(prices: impl Iterator<Item = f64>, most: f64) -> Option<f64> {
    let mut common = 1.0;
    for price in prices {
        let scaled = (price * common).abs();
        let tolerance = scaled * 1e-11 + common * 1e-12;
        // The convergents of its continued fraction.
        let (mut rest, mut previous, mut factor) = (scaled.fract(), 0.0, 1.0);
        while (scaled * factor - (scaled * factor).round()).abs() > tolerance * factor {
            let inverse = rest.recip();
            (rest, previous, factor) =
                (inverse.fract(), factor, inverse.floor() * factor + previous);
            if !(..=most).contains(&(common * factor)) {
                return None;
            }
        }
        common *= factor;
    }
    Some(common)
}
