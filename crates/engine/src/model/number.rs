//! What an evaluator computes with: a plain `f64`, or one with a bound on its error.

use std::hash::Hash;

use super::Rounded;
use super::{Binary, Comparison, UNDEFINED, Unary};

pub trait Number: Copy {
    fn exact(value: f64) -> Self;
    /// A constant, or a variable's value with the error that it has gathered.
    fn stored(value: f64, error: impl FnOnce() -> f64, variable: impl Hash) -> Self;
    fn value(self) -> f64;
    /// False if it hangs on a comparison that rounding could change.
    fn is_decided(self) -> bool;
    fn decided_if(self, is_decided: bool) -> Self;
    fn unary(self, op: Unary) -> Self;
    fn binary(self, op: Binary, other: Self) -> Self;
    fn compare(self, test: Comparison, other: Self) -> Self;
}

impl Number for f64 {
    fn exact(value: f64) -> Self {
        value
    }

    fn stored(value: f64, _: impl FnOnce() -> f64, _: impl Hash) -> Self {
        value
    }

    fn value(self) -> f64 {
        self
    }

    fn is_decided(self) -> bool {
        true
    }

    fn decided_if(self, _: bool) -> Self {
        self
    }

    fn unary(self, op: Unary) -> Self {
        op.apply(self)
    }

    #[inline]
    fn binary(self, op: Binary, other: Self) -> Self {
        op.apply(self, other)
    }

    #[inline]
    fn compare(self, test: Comparison, other: Self) -> Self {
        test.test(self, other).map_or(UNDEFINED, f64::from)
    }
}

impl Number for Rounded {
    fn exact(value: f64) -> Self {
        Self::exact(value)
    }

    fn stored(value: f64, error: impl FnOnce() -> f64, variable: impl Hash) -> Self {
        Self::stored(value, error(), variable)
    }

    fn value(self) -> f64 {
        self.value
    }

    fn is_decided(self) -> bool {
        self.is_decided()
    }

    fn decided_if(self, is_decided: bool) -> Self {
        if is_decided { self } else { self.undecided() }
    }

    fn unary(self, op: Unary) -> Self {
        self.unary(op)
    }

    fn binary(self, op: Binary, other: Self) -> Self {
        self.binary(op, other)
    }

    fn compare(self, test: Comparison, other: Self) -> Self {
        self.compare(test, other)
    }
}
