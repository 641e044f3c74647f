//! Interval arithmetic: every defined value that a number can have lies within its interval.

use crate::model::{Binary, Comparison, Unary, exact};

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
        match op {
            _ if self.is_empty() => self,
            Unary::Negate => Self { low: -high, high: -low },
            Unary::Abs => Self { low: low.max(-high).max(0.0), high: high.max(-low) },
            Unary::Sqrt if high < 0.0 => Self::EMPTY,
            Unary::Sqrt => Self { low: op.apply(low.max(0.0)), high: op.apply(high) },
            Unary::Floor | Unary::Ceil => Self { low: op.apply(low), high: op.apply(high) },
        }
    }

    pub fn binary(self, op: Binary, other: Self) -> Self {
        // A corner such as 0 × ∞ is NaN, and stands for values near 0.
        let corners = |combine: fn(f64, f64) -> f64| {
            let pairs =
                [self.low, self.high].map(|a| [other.low, other.high].map(|b| combine(a, b)));
            let points = pairs.into_iter().flatten().map(|x| if x.is_nan() { 0.0 } else { x });
            points.map(Self::point).fold(Self::EMPTY, Self::hull)
        };
        match op {
            _ if self.is_empty() || other.is_empty() => Self::EMPTY,
            Binary::Add => Self {
                low: exact::add(self.low, other.low),
                high: exact::add(self.high, other.high),
            },
            Binary::Subtract => self.binary(Binary::Add, other.unary(Unary::Negate)),
            Binary::Multiply => corners(exact::multiply),
            Binary::Divide if other.low == 0.0 && self.low >= 0.0 => Self { low: 0.0, ..Self::ALL },
            Binary::Divide if other.contains(0.0) => Self::ALL,
            Binary::Divide => corners(exact::divide),
            Binary::Remainder => Self { low: 0.0, high: other.unary(Unary::Abs).high },
            Binary::Min => corners(f64::min),
            Binary::Max => corners(f64::max),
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
        let passes = |test: Comparison, left, right| test.test(left, right) == Some(true);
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
