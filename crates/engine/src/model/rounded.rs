//! A number with a bound on its error, which tells whether rounding could change a comparison.
//!
//! Its value is always the one that plain arithmetic gives. So where every comparison is decided,
//! plain arithmetic has decided it rightly too.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::exact::form::{Form, is_small_whole};
use super::exact::{self, form};
use crate::model::{Binary, Comparison, UNDEFINED, Unary};

/// The relative error of a constant that has no closed form: it is known to 13 digits.
const CONSTANT_ERROR: f64 = 256.0 * f64::EPSILON;
/// Bounds the relative error of one operation, with the recovery of a fraction after it.
const STEP_ERROR: f64 = 6.0 * f64::EPSILON;
/// A term that is this much smaller than a sum leaves few of its digits in it.
const SWAMPED: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rounded {
    pub value: f64,
    /// The true value is at most this far away. Infinite if even whether it is defined is open.
    pub error: f64,
    /// Unless this is 0, the true value is that of this rounded variable, negated if this is
    /// negative, plus `offset`. So its error cancels in `hp - min(hp, 10)`.
    variable: i64,
    offset: f64,
}

impl Rounded {
    pub const fn exact(value: f64) -> Self {
        Self::new(value, 0.0)
    }

    pub(super) const fn new(value: f64, error: f64) -> Self {
        Self { value, error, variable: 0, offset: 0.0 }
    }

    /// A number of the task. Two constants with the same bits are the same number.
    #[inline]
    pub fn constant(value: f64) -> Self {
        match is_small_whole(value) || !value.is_finite() || Form::of(value).is_some() {
            true => Self::exact(value),
            false => Self::new(value, constant_error(value)),
        }
    }

    /// A variable's value, with the error that [`Self::stored_error`] gave.
    #[inline]
    pub fn stored(value: f64, error: f64, variable: impl Hash) -> Self {
        if error == 0.0 {
            return Self::constant(value);
        }
        let variable = (FxBuildHasher.hash_one(variable) >> 2) as i64 + 1;
        Self { variable: if error.is_finite() { variable } else { 0 }, ..Self::new(value, error) }
    }

    /// 0 if the value alone tells the error.
    pub fn stored_error(self) -> f64 {
        if self.is_constant() { 0.0 } else { self.error }
    }

    fn is_constant(self) -> bool {
        self.error == 0.0 || self.error == constant_error(self.value)
    }

    pub fn is_decided(self) -> bool {
        self.error.is_finite()
    }

    pub fn undecided(self) -> Self {
        Self::new(self.value, f64::INFINITY)
    }

    /// Whether its first nine digits, or nine decimals, are right.
    pub fn is_close(self) -> bool {
        self.error <= SWAMPED * self.value.abs().max(1.0)
    }

    /// The result of an operation on constants, if it is good enough to stand as a constant.
    pub fn fold<const N: usize>(
        operands: [f64; N],
        operation: impl FnOnce([Self; N]) -> Self,
    ) -> Option<f64> {
        // A constant's stated error allows for a long chain of operations, of which this is one.
        let sharp = |it: Self| Self { error: it.error / 128.0, ..it };
        let result = operation(operands.map(|value| sharp(Self::constant(value))));
        let is_swamped = |&operand: &f64| {
            operand != 0.0 && (result.value - operand).abs() < SWAMPED * operand.abs()
        };
        let is_good = result.error == 0.0
            || operands.contains(&result.value) && result == sharp(Self::constant(result.value))
            || result.error <= CONSTANT_ERROR * result.value.abs()
                && !operands.iter().any(is_swamped)
                && Form::of(result.value).is_none();
        is_good.then_some(result.value)
    }

    /// Its value as a constant of the task, which must not be taken for an exact one.
    pub fn into_constant(self) -> f64 {
        let mut value = self.value;
        while self.error > 0.0 && Form::of(value).is_some() {
            value = if value == 0.0 { self.error } else { value.next_up() };
        }
        value
    }

    /// Whether the test holds, or `None` if rounding could change that. Neither may be undefined.
    #[inline]
    pub fn test(self, test: Comparison, other: Self) -> Option<bool> {
        let size = self.value.abs().max(other.value.abs());
        let is_apart =
            (self.value - other.value).abs() > self.error + other.error + 2.0 * STEP_ERROR * size;
        (is_apart || self.is_same(other) || self.is_fraction() && other.is_fraction())
            .then(|| test.test(self.value, other.value) == Some(true))
    }

    fn is_same(self, other: Self) -> bool {
        self == other && (self.is_constant() || self.variable != 0)
    }

    /// Such a number is held as the very nearest `f64`, so neighbours keep their order.
    fn is_fraction(self) -> bool {
        self.error == 0.0 && Form::of(self.value).is_none_or(Form::is_rational)
    }

    /// The comparison as a truth: 0, 1, undefined or undecided.
    pub fn compare(self, test: Comparison, other: Self) -> Self {
        let plain = Self::exact(test.test(self.value, other.value).map_or(UNDEFINED, f64::from));
        let is_decided = self.is_undefined() || other.is_undefined();
        if is_decided || self.test(test, other).is_some() { plain } else { plain.undecided() }
    }

    fn is_undefined(self) -> bool {
        self.value.is_nan() && self.is_decided()
    }

    pub fn unary(self, op: Unary) -> Self {
        let value = op.apply(self.value);
        let [low, high] = [self.value - self.error, self.value + self.error];
        let error = match op {
            _ if self.value.is_nan() || !self.is_decided() => self.error,
            Unary::Negate | Unary::Abs => self.error,
            Unary::Floor | Unary::Ceil if self.error == 0.0 => 0.0,
            Unary::Floor | Unary::Ceil if op.apply(low) == op.apply(high) => 0.0,
            Unary::Floor | Unary::Ceil => self.error + 1.0,
            Unary::Sqrt if high < 0.0 => 0.0,
            Unary::Sqrt if low < 0.0 => f64::INFINITY,
            Unary::Sqrt if self.has_form(value, Form::square_root) => 0.0,
            Unary::Sqrt => self.error / value + step_error(value),
        };
        match op {
            Unary::Negate => Self { value, error, variable: -self.variable, offset: -self.offset },
            _ => Self::new(value, error),
        }
    }

    #[inline]
    pub fn binary(self, op: Binary, other: Self) -> Self {
        let value = op.apply(self.value, other.value);
        let is_whole = |it: Self| it.error == 0.0 && is_small_whole(it.value);
        match op != Binary::Divide && is_whole(self) && is_whole(other) && is_small_whole(value) {
            true => Self::exact(value),
            false => (self.by_variable(op, other, value))
                .unwrap_or_else(|| Self::new(value, self.error_of(op, other, value))),
        }
    }

    /// The result, if it follows from a rounded variable and exact numbers alone.
    fn by_variable(self, op: Binary, other: Self, value: f64) -> Option<Self> {
        (self.variable != 0 || other.variable != 0).then_some(())?;
        let term = match op {
            Binary::Add => other,
            Binary::Subtract => other.unary(Unary::Negate),
            Binary::Min | Binary::Max if !value.is_nan() => {
                let is_less = self.test(Comparison::Less, other)?;
                return Some(if is_less == (op == Binary::Min) { self } else { other });
            }
            _ => return None,
        };
        let exact_part = |it: Self| if it.variable == 0 { it } else { Self::exact(it.offset) };
        let offset = exact_part(self).binary(Binary::Add, exact_part(term));
        (offset.error == 0.0 && !value.is_nan()).then_some(())?;
        match (self.variable, term.variable) {
            (variable, 0) | (0, variable) => Some(Self {
                value,
                error: self.error_of(op, other, value),
                variable,
                offset: offset.value,
            }),
            (left, right) => (left == -right && value == offset.value).then_some(offset),
        }
    }

    fn error_of(self, op: Binary, other: Self, value: f64) -> f64 {
        let (left, right) = (self.value.abs(), other.value.abs());
        let is_exact = |op: fn(Form, Form) -> Option<Form>, other: Self| {
            other.error == 0.0 && self.has_form(value, |form| op(form, Form::of(other.value)?))
        };
        let [zero, one] = [0.0, 1.0].map(|it| move |side: Self| side == Self::exact(it));
        match op {
            _ if self.is_undefined() || other.is_undefined() => 0.0,
            _ if !self.is_decided() || !other.is_decided() => f64::INFINITY,
            Binary::Min | Binary::Max => match self.test(Comparison::Less, other) {
                Some(is_less) if is_less == (op == Binary::Min) => self.error,
                Some(_) => other.error,
                None => self.error.max(other.error) + step_error(value),
            },
            Binary::Divide | Binary::Remainder if zero(other) => 0.0,
            Binary::Divide | Binary::Remainder if right <= other.error => f64::INFINITY,
            // Too large for an `f64`, though it is a number.
            _ if value.is_nan() => f64::INFINITY,
            Binary::Remainder => {
                let size = other.unary(Unary::Abs);
                let times = self.binary(Binary::Divide, size).unary(Unary::Floor);
                let rest = self.binary(Binary::Subtract, times.binary(Binary::Multiply, size));
                rest.error + (rest.value - value).abs()
            }
            Binary::Subtract => self.error_of(Binary::Add, other.unary(Unary::Negate), value),
            Binary::Add if zero(self) || zero(other) => self.error + other.error,
            Binary::Add if self.is_same(other.unary(Unary::Negate)) => 0.0,
            Binary::Add if is_exact(Form::add, other) => 0.0,
            Binary::Add => self.error + other.error + step_error(left.max(right) * 2.0),
            Binary::Multiply | Binary::Divide if zero(self) || zero(other) => 0.0,
            Binary::Multiply | Binary::Divide if one(other.unary(Unary::Abs)) => self.error,
            Binary::Multiply if one(self.unary(Unary::Abs)) => other.error,
            Binary::Multiply if is_exact(Form::multiply, other) => 0.0,
            Binary::Multiply => {
                (left + self.error) * other.error + right * self.error + step_error(2.0 * value)
            }
            Binary::Divide if self.is_same(other) || is_exact(Form::divide, other) => 0.0,
            Binary::Divide => {
                (self.error + value.abs() * other.error) / (right - other.error)
                    + step_error(2.0 * value)
            }
        }
    }

    /// Whether this is exact, and an operation on its closed form gives just what `value` stands for.
    fn has_form(self, value: f64, operation: impl FnOnce(Form) -> Option<Form>) -> bool {
        let result = || operation(Form::of(self.value)?);
        self.error == 0.0 && result().is_some_and(|form| Some(form) == Form::of(value))
    }

    pub fn clamp(self, range: Option<(f64, f64)>) -> Self {
        let Some((low, high)) = range else { return self };
        self.binary(Binary::Max, Self::constant(low)).binary(Binary::Min, Self::constant(high))
    }
}

/// A number as it is typed. One with more digits than an `f64` has is kept from passing for an
/// exact neighbour, as 1.00000000000000000001 would for 1.
pub fn parse_number(text: &str) -> Option<f64> {
    let value: f64 = text.parse().ok()?;
    let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
    let digits = mantissa.trim_matches(['0', '.', '-', '+']);
    let is_cut_short = digits.bytes().filter(u8::is_ascii_digit).count() > 17
        || value == 0.0 && !digits.is_empty()
        || value.abs() == form::WHOLE_LIMIT && !digits.ends_with('2');
    let error = if is_cut_short && value.is_finite() { f64::MIN_POSITIVE } else { 0.0 };
    Some(Rounded::new(value, error).into_constant())
}

/// The least difference among some costs and 0, leaving out those that are only rounding.
pub fn finest_difference(mut costs: Vec<f64>) -> Option<f64> {
    costs.push(0.0);
    costs.sort_unstable_by(f64::total_cmp);
    costs.dedup();
    let real = costs.windows(2).filter(|pair| {
        let [low, high] = [pair[0], pair[1]].map(Rounded::constant);
        high.value - low.value > 1e-9 || low.test(Comparison::Less, high).is_some()
    });
    real.map(|pair| exact::subtract(pair[1], pair[0])).reduce(f64::min)
}

fn constant_error(value: f64) -> f64 {
    power_of_two_above(CONSTANT_ERROR * value.abs())
}

fn step_error(size: f64) -> f64 {
    power_of_two_above(STEP_ERROR * size.abs().min(f64::MAX))
}

/// Such errors add up exactly, so the same steps in another order usually reach the same state.
/// It is never 0, which covers underflow.
fn power_of_two_above(error: f64) -> f64 {
    f64::from_bits(((error.to_bits() >> 52) + 1) << 52)
}
