//! How far a numeric condition is from holding, and the most that one action can gain towards it,
//! as in subgoaling (Scala, Haslum and Thiébaux, 2016).

use crate::ground::{
    Compare, Cond, GroundEffect, Grounding, Interval, Num, NumberId, Operator, Read, StateReader,
    Update,
};
use crate::model::{Binary, Change, Comparison, Rounded, Unary, exact};

/// A weighted sum of numbers.
#[derive(Clone, Debug, Default)]
pub(super) struct Linear {
    pub terms: Vec<(NumberId, f64)>,
    pub constant: f64,
}

impl Linear {
    pub fn of(num: &Num) -> Option<Self> {
        match num {
            Num::Const(constant) => Some(Self { terms: Vec::new(), constant: *constant }),
            Num::Var(number) => Some(Self { terms: vec![(*number, 1.0)], constant: 0.0 }),
            Num::Unary(Unary::Negate, inner) => Some(Self::default().plus(-1.0, Self::of(inner)?)),
            Num::Fold(op, parts) => {
                parts[1..].iter().try_fold(Self::of(&parts[0])?, |left, part| {
                    let right = Self::of(part)?;
                    match (op, left.as_constant(), right.as_constant()) {
                        (Binary::Add, ..) => Some(left.plus(1.0, right)),
                        (Binary::Subtract, ..) => Some(left.plus(-1.0, right)),
                        (Binary::Multiply, Some(factor), _) => {
                            Some(Self::default().plus(factor, right))
                        }
                        (Binary::Multiply, _, Some(factor)) => {
                            Some(Self::default().plus(factor, left))
                        }
                        (Binary::Divide, _, Some(by)) if by != 0.0 => {
                            Some(Self::default().plus(exact::divide(1.0, by), left))
                        }
                        _ => None,
                    }
                })
            }
            _ => None,
        }
    }

    pub fn plus(mut self, factor: f64, other: Self) -> Self {
        self.constant = exact::add(self.constant, exact::multiply(factor, other.constant));
        for (number, weight) in other.terms {
            let weight = exact::multiply(factor, weight);
            match self.terms.iter_mut().find(|term| term.0 == number) {
                Some(term) => term.1 = exact::add(term.1, weight),
                None => self.terms.push((number, weight)),
            }
        }
        self
    }

    fn as_constant(&self) -> Option<f64> {
        self.terms.iter().all(|term| term.1 == 0.0).then_some(self.constant)
    }
}

/// An inequality: `==` and `!=` are [split](Threshold::split) into two.
#[derive(Clone, Debug)]
pub struct Threshold {
    pub compare: Compare,
    /// The sum that must rise to 0, if the comparison is linear.
    pub(super) slack: Option<Linear>,
}

/// A comparison as thresholds, of which all or any one must be met.
pub enum Split {
    All(Vec<Threshold>),
    Any(Vec<Threshold>),
}

/// The most that one application of an action does for a threshold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gain {
    /// How far it can raise the slack; infinite where there is no provable bound.
    pub step: f64,
    /// The highest slack that it can set outright; minus infinity if it sets none.
    pub reset: f64,
}

impl Gain {
    const NONE: Self = Self { step: 0.0, reset: f64::NEG_INFINITY };
    const UNBOUNDED: Self = Self { step: f64::INFINITY, ..Self::NONE };

    pub fn helps(self) -> bool {
        self.step > 0.0 || self.reset > f64::NEG_INFINITY
    }

    /// How many applications it takes, alone, to make up a negative slack. At least one.
    pub fn repeats(self, slack: f64) -> f64 {
        match self.step {
            _ if slack.is_nan() || self.reset > slack => 1.0,
            step if step > 0.0 => exact::divide(-slack, step).max(1.0),
            _ => f64::INFINITY,
        }
    }
}

impl Threshold {
    pub fn split(compare: &Compare) -> Split {
        let sides = |tests: [Comparison; 2]| {
            tests.map(|test| Self::new(Compare { test, ..compare.clone() }))
        };
        match compare.test {
            Comparison::Equal => {
                Split::All(sides([Comparison::AtLeast, Comparison::AtMost]).into())
            }
            Comparison::Unequal => {
                Split::Any(sides([Comparison::Greater, Comparison::Less]).into())
            }
            _ => Split::All(vec![Self::new(compare.clone())]),
        }
    }

    fn new(compare: Compare) -> Self {
        let (high, low) = match compare.test {
            Comparison::Less | Comparison::AtMost => (&compare.right, &compare.left),
            _ => (&compare.left, &compare.right),
        };
        let slack = Linear::of(high).zip(Linear::of(low)).map(|(high, low)| high.plus(-1.0, low));
        Self { slack, compare }
    }

    /// Negative by what is missing; undefined if that cannot be measured.
    pub fn slack(&self, state: &impl StateReader) -> f64 {
        self.slack.as_ref().map_or(f64::NAN, |sum| {
            let (mut total, mut size) = (sum.constant, sum.constant.abs());
            for term in sum.terms.iter().map(|&(number, weight)| weight * state.number(number)) {
                (total, size) = (total + term, size + term.abs());
            }
            if state.may_round() {
                let stored = sum.terms.iter().map(|it| it.1.abs() * state.error(it.0));
                let error = Rounded::constant(sum.constant).error + stored.sum::<f64>();
                // Past 2^53, being whole no longer shows that a sum is exact.
                total += error + if size > 9e15 { 2.0 * size * f64::EPSILON } else { 0.0 };
            }
            // Large terms that cancel leave a large error, which must not count as missing.
            exact::upper_bound(total, size * f64::EPSILON * (sum.terms.len() + 2) as f64)
        })
    }

    /// Everything whose change could matter, or `None` if that includes a derived fact, which any
    /// action might change.
    pub fn watched(&self, ground: &Grounding) -> Option<Vec<Read>> {
        let (mut watched, mut reads_derived, mut seen) = (Vec::new(), false, Vec::new());
        Cond::Compare(Box::new(self.compare.clone())).visit_reads(&mut |read| {
            watched.push(read);
            if let Read::Fact(fact) = read {
                reads_derived |= ground.variables.facts[fact].is_derived;
                let enumeration = ground.variables.enumeration_of(fact);
                if !seen.contains(&enumeration) {
                    seen.push(enumeration);
                    watched.extend(ground.variables.other_values(fact).map(Read::Fact));
                }
            }
        });
        watched.sort_unstable();
        watched.dedup();
        (!reads_derived).then_some(watched)
    }

    /// An operator's gain if all of its helpful effects fire, and no more of the others than must.
    pub fn gain(&self, ground: &Grounding, watched: &[Read], operator: &Operator) -> Gain {
        operator.effects.iter().fold(Gain::NONE, |total, effect| {
            let gain = self.effect_gain(ground, watched, effect);
            let step = if effect.when == Cond::TRUE { gain.step } else { gain.step.max(0.0) };
            Gain { step: exact::add(total.step, step), reset: total.reset.max(gain.reset) }
        })
    }

    pub fn effect_gain(&self, ground: &Grounding, watched: &[Read], effect: &GroundEffect) -> Gain {
        let Some(sum) = &self.slack else {
            let touches = effect.writes().any(|written| watched.binary_search(&written).is_ok());
            return if touches { Gain::UNBOUNDED } else { Gain::NONE };
        };
        let mut total = Gain::NONE;
        for update in &effect.updates {
            if let Some(&(_, weight)) = sum.terms.iter().find(|term| term.0 == update.target) {
                let gain = update_gain(ground, sum, weight, update);
                total = Gain {
                    step: exact::add(total.step, gain.step),
                    reset: total.reset.max(gain.reset),
                };
            }
        }
        total
    }

    /// The lowest that the slack can be.
    pub fn least_slack(&self, ground: &Grounding) -> f64 {
        let least = |&(number, weight): &(NumberId, f64)| {
            scaled(ground.bounds.interval(&Num::Var(number)), weight).low
        };
        self.slack.as_ref().map_or(f64::NEG_INFINITY, |sum| {
            sum.terms.iter().map(least).fold(sum.constant, exact::add)
        })
    }
}

fn update_gain(ground: &Grounding, sum: &Linear, weight: f64, update: &Update) -> Gain {
    let (bounds, target) = (&ground.bounds, Num::Var(update.target));
    let symbol = &ground.task.symbols[ground.variables.numbers[update.target].symbol];
    let value = bounds.interval(&update.value);
    let change = match update.change {
        Change::Increase => value,
        Change::Decrease => value.unary(Unary::Negate),
        Change::Set if !bounds.is_always_defined(&target) => return Gain::UNBOUNDED,
        Change::Set => {
            let difference = Num::binary(Binary::Subtract, update.value.clone(), target.clone());
            let value = Interval { low: symbol.clamp(value.low), high: symbol.clamp(value.high) };
            match Linear::of(&difference).and_then(|difference| difference.as_constant()) {
                Some(step) => Interval::point(step),
                None if sum.terms.len() == 1 => {
                    return Gain {
                        step: 0.0,
                        reset: exact::add(sum.constant, scaled(value, weight).high),
                    };
                }
                None => value.binary(Binary::Subtract, bounds.interval(&target)),
            }
        }
    };
    // A range can cut a loss short, so a loss cannot be counted on.
    let floor = if symbol.range.is_some() || change.is_empty() { 0.0 } else { f64::MIN };
    Gain { step: scaled(change, weight).high.max(floor), ..Gain::NONE }
}

pub(super) fn scaled(interval: Interval, weight: f64) -> Interval {
    interval.binary(Binary::Multiply, Interval::point(weight))
}
