//! Interval arithmetic: every defined value that a number can have lies within its interval.

use crate::model::Rounded;
use crate::model::{Binary, Comparison, Unary};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const ALL: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };
    /// Of a number that is never defined.
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    pub fn point(value: f64) -> Self {
        if value.is_nan() { Self::EMPTY } else { Self { low: value, high: value } }
    }

    /// Widened by whatever rounding has lost.
    pub(super) fn around(number: Rounded) -> Self {
        let Rounded { value, error, .. } = number;
        match number.is_decided() {
            true => Self { low: value - error, high: value + error },
            false => Self::ALL,
        }
    }

    /// An operation on two ends. One such as 0 × ∞ is NaN, and stands for values near 0.
    fn corner(left: f64, op: Binary, right: f64) -> Self {
        let plain = match op {
            Binary::Multiply => left * right,
            Binary::Divide => left / right,
            _ => left + right,
        };
        match plain {
            _ if plain.is_nan() => Self::point(0.0),
            _ if plain.is_infinite() => {
                Self { low: plain.min(f64::MAX), high: plain.max(f64::MIN) }
            }
            _ if right.is_infinite() => Self::point(plain),
            _ => Self::around(Rounded::constant(left).binary(op, Rounded::constant(right))),
        }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn unary(self, op: Unary) -> Self {
        let Self { low, high } = self;
        let at = |end: f64| match end.is_finite() {
            true => Self::around(Rounded::constant(end).unary(op)),
            false => Self::point(end),
        };
        match op {
            _ if self.is_empty() => self,
            Unary::Negate => Self { low: -high, high: -low },
            Unary::Abs => Self { low: low.max(-high).max(0.0), high: high.max(-low) },
            Unary::Sqrt if high < 0.0 => Self::EMPTY,
            Unary::Sqrt => Self { low: at(low.max(0.0)).low.max(0.0), high: at(high).high },
            Unary::Floor | Unary::Ceil => Self { low: at(low).low, high: at(high).high },
        }
    }

    pub fn binary(self, op: Binary, other: Self) -> Self {
        let corners = || {
            let pairs = [self.low, self.high]
                .map(|a| [other.low, other.high].map(|b| Self::corner(a, op, b)));
            pairs.into_iter().flatten().fold(Self::EMPTY, Self::hull)
        };
        match op {
            _ if self.is_empty() || other.is_empty() => Self::EMPTY,
            Binary::Add => Self {
                low: Self::corner(self.low, op, other.low).low,
                high: Self::corner(self.high, op, other.high).high,
            },
            Binary::Subtract => self.binary(Binary::Add, other.unary(Unary::Negate)),
            Binary::Multiply => corners(),
            Binary::Divide if other.low == 0.0 && self.low >= 0.0 => Self { low: 0.0, ..Self::ALL },
            Binary::Divide if other.contains(0.0) => Self::ALL,
            Binary::Divide => corners(),
            Binary::Remainder => Self { low: 0.0, high: other.unary(Unary::Abs).high },
            Binary::Min => Self { low: self.low.min(other.low), high: self.high.min(other.high) },
            Binary::Max => Self { low: self.low.max(other.low), high: self.high.max(other.high) },
        }
    }

    /// Narrowed to the values that can pass the test against one of `other`.
    pub fn passing(self, test: Comparison, other: Self) -> Self {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        match test {
            Comparison::Less | Comparison::AtMost => Self { high, ..self },
            Comparison::Greater | Comparison::AtLeast => Self { low, ..self },
            Comparison::Equal => Self { low, high },
            Comparison::Unequal => self,
        }
    }

    /// Whether some pair of values from the two intervals passes the test.
    pub fn can_pass(self, test: Comparison, other: Self) -> bool {
        let passes = |test: Comparison, left, right| {
            test.test(left, right) == Some(true)
                || Rounded::constant(left).test(test, Rounded::constant(right)).is_none()
        };
        match test {
            _ if self.is_empty() || other.is_empty() => false,
            Comparison::Less | Comparison::AtMost => passes(test, self.low, other.high),
            Comparison::Greater | Comparison::AtLeast => passes(test, self.high, other.low),
            Comparison::Equal => {
                self.can_pass(Comparison::AtMost, other)
                    && self.can_pass(Comparison::AtLeast, other)
            }
            Comparison::Unequal => {
                self.can_pass(Comparison::Less, other) || self.can_pass(Comparison::Greater, other)
            }
        }
    }
}
