//! Finds the arithmetic that is sure to be exact, so that a search need not check it.
//!
//! A number is *plain* if it always is a decimal with a fixed count of places. While no plain
//! number is past a ceiling, whatever is computed from them alone has few enough digits to be exact.

use crate::ground::{Cond, Grounding, Num, NumberId, Operator, Relevant, Update};
use crate::model::Rounded;
use crate::model::exact::{self, DECIMAL_LIMIT};
use crate::model::{Binary, Change, Unary};

/// Whole numbers are quickest below this.
const WHOLE_LIMIT: f64 = 1e15;
const LOWEST_CEILING: f64 = 1e6;
/// The ceiling is this many times the largest start, step or target.
const HEADROOM: f64 = 1e3;

pub struct Precision {
    /// For each number, unless it is not plain.
    digits: Vec<Option<Digits>>,
    pub ceiling: f64,
    /// Whether each operator has arithmetic that is not plain. Empty if none has.
    pub may_round: Vec<bool>,
    pub axioms_may_round: bool,
}

/// The most places that a value has after the point, and the most that its size can be.
#[derive(Clone, Copy, PartialEq)]
struct Digits {
    places: i32,
    size: f64,
}

impl Digits {
    fn of(value: f64) -> Option<Self> {
        let value = if value.is_nan() { 0.0 } else { value };
        Self { places: exact::decimal_places(value)?, size: value.abs() }.if_exact()
    }

    fn if_exact(self) -> Option<Self> {
        let limit = if self.places == 0 { WHOLE_LIMIT } else { DECIMAL_LIMIT };
        (self.size.max(1.0) * 10_f64.powi(self.places) < limit).then_some(self)
    }

    fn either(self, other: Self) -> Option<Self> {
        Self { places: self.places.max(other.places), size: self.size.max(other.size) }.if_exact()
    }

    fn plus(self, other: Self) -> Option<Self> {
        Self { size: self.size + other.size, ..self }.either(other)
    }

    fn times(self, other: Self) -> Option<Self> {
        Self { places: self.places + other.places, size: self.size * other.size }.if_exact()
    }
}

impl Precision {
    pub fn of(ground: &Grounding, kept: &Relevant) -> Self {
        let operators = || kept.operators.iter().map(|&id| &ground.operators[id]);
        let updates = || {
            let all = operators().flat_map(|it| &it.effects).flat_map(|effect| &effect.updates);
            all.filter(|update| kept.variables.numbers[update.target])
        };
        let (starts, mut largest) = (&ground.initial.numbers, 0.0_f64);
        let has_numbers = kept.variables.numbers.contains(&true);
        if has_numbers {
            let steps = updates().map(|update| ground.bounds.interval(&update.value));
            let kept = starts.iter().zip(&kept.variables.numbers).filter(|it| *it.1);
            let sizes = steps.flat_map(|it| [it.low, it.high]).chain(kept.map(|it| *it.0));
            largest = sizes.map(f64::abs).filter(|it| it.is_finite()).fold(largest, f64::max);
        }
        let ceiling = LOWEST_CEILING.max(HEADROOM * largest);
        let start = |number: NumberId| {
            let start = Digits::of(starts[number])?;
            match ground.range_of(number) {
                Some((low, high)) => start.either(Digits::of(low)?)?.either(Digits::of(high)?),
                None => Digits { size: ceiling, ..start }.if_exact(),
            }
        };
        let digits = NumberId::all(starts.len()).map(start).collect();
        let mut precision =
            Self { digits, ceiling, may_round: Vec::new(), axioms_may_round: false };

        let mut has_changed = has_numbers;
        while std::mem::take(&mut has_changed) {
            for update in updates() {
                let new = precision.after(ground, update);
                has_changed |= std::mem::replace(&mut precision.digits[update.target], new) != new;
            }
        }
        for &id in &kept.operators {
            if !precision.is_plain_operator(&ground.operators[id], kept) {
                precision.may_round.resize(ground.operators.len(), false);
                precision.may_round[id] = true;
            }
        }
        let mut axioms = ground.strata.iter().flatten();
        precision.axioms_may_round = axioms
            .any(|axiom| kept.variables.facts[axiom.head] && !precision.is_plain(&axiom.body));
        precision
    }

    pub fn is_plain_number(&self, number: NumberId) -> bool {
        self.digits[number].is_some()
    }

    /// Whether rounding cannot change it, while the numbers are under the ceiling.
    pub fn is_plain(&self, cond: &Cond) -> bool {
        match cond {
            Cond::Const(_) | Cond::Fact(..) => true,
            Cond::And(parts) | Cond::Or(parts) => parts.iter().all(|part| self.is_plain(part)),
            Cond::Compare(it) => {
                let is_exact =
                    matches!(it.right, Num::Const(c) if Rounded::constant(c).error == 0.0);
                self.digits(&it.left).is_some() && (is_exact || self.digits(&it.right).is_some())
            }
        }
    }

    fn is_plain_operator(&self, operator: &Operator, kept: &Relevant) -> bool {
        let is_plain =
            |it: &Update| !kept.variables.numbers[it.target] || self.is_plain_number(it.target);
        let mut effects = operator.effects.iter();
        self.is_plain(&operator.precondition)
            && (matches!(operator.cost, Num::Const(_)) || self.digits(&operator.cost).is_some())
            && effects.all(|it| self.is_plain(&it.when) && it.updates.iter().all(is_plain))
    }

    /// What is known of an update's target, given that it may happen.
    fn after(&self, ground: &Grounding, update: &Update) -> Option<Digits> {
        let (old, operand) = (self.digits[update.target]?, self.digits(&update.value)?);
        let (result, growth) = match update.change {
            Change::Set => (operand, operand.size > 1.5 * old.size),
            _ => (old.plus(operand)?, reads(&update.value, update.target)),
        };
        // A number that multiplies itself passes any ceiling within a few steps.
        let is_endless = growth && ground.range_of(update.target).is_none();
        let new = Digits { places: old.places.max(result.places), ..old };
        new.if_exact().filter(|_| !(is_endless && reads(&update.value, update.target)))
    }

    /// `None` unless it is sure to be exact.
    fn digits(&self, num: &Num) -> Option<Digits> {
        match num {
            Num::Const(value) => Digits::of(*value),
            Num::Var(number) => self.digits[*number],
            Num::Probe(it) => Digits::of(it.0.range().1.ceil()),
            Num::Unary(Unary::Sqrt, _) => None,
            Num::Unary(Unary::Negate | Unary::Abs, inner) => self.digits(inner),
            Num::Unary(Unary::Floor | Unary::Ceil, inner) => {
                Some(Digits { places: 0, size: self.digits(inner)?.size.ceil() })
            }
            Num::Fold(op, parts) => {
                parts[1..].iter().try_fold(self.digits(&parts[0])?, |left, part| {
                    let right = self.digits(part)?;
                    match (op, part) {
                        (Binary::Add | Binary::Subtract, _) => left.plus(right),
                        (Binary::Multiply, _) => left.times(right),
                        (Binary::Min | Binary::Max, _) => left.either(right),
                        (Binary::Divide, Num::Const(by)) => {
                            left.times(Digits::of(exact::divide(1.0, *by))?)
                        }
                        (Binary::Remainder, _) if left.places + right.places == 0 => Some(right),
                        (Binary::Divide | Binary::Remainder, _) => None,
                    }
                })
            }
            Num::If(condition, arms) if self.is_plain(condition) => {
                self.digits(&arms[0])?.either(self.digits(&arms[1])?)
            }
            Num::If(..) => None,
            Num::Cases(arms) => arms
                .iter()
                .try_fold(Digits::of(0.0)?, |all, (_, arm)| all.either(self.digits(arm)?)),
        }
    }
}

fn reads(num: &Num, number: NumberId) -> bool {
    let mut is_read = false;
    num.visit_reads(&mut |read| is_read |= read == crate::ground::Read::Number(number));
    is_read
}
