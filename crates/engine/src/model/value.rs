//! The operators, shared by every evaluator so that they cannot disagree.
//!
//! Every value is an `f64`: a truth is 0 or 1, an object is its id, and NaN is "undefined".

use super::exact;

pub const UNDEFINED: f64 = f64::NAN;

#[inline]
fn finite_or_undefined(value: f64) -> f64 {
    if value.is_finite() { value } else { UNDEFINED }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Abs,
    Floor,
    Ceil,
    Sqrt,
}

impl Unary {
    pub fn name(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Abs => "abs",
            Self::Floor => "floor",
            Self::Ceil => "ceil",
            Self::Sqrt => "sqrt",
        }
    }

    pub fn apply(self, value: f64) -> f64 {
        // Adding 0 turns -0 into 0, so that equal numbers have equal bits.
        0.0 + match self {
            Self::Negate => -value,
            Self::Abs => value.abs(),
            Self::Floor => value.floor(),
            Self::Ceil => value.ceil(),
            Self::Sqrt => exact::square_root(value),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

impl Binary {
    pub fn name(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "×",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Min => "min",
            Self::Max => "max",
        }
    }

    #[inline]
    pub fn apply(self, left: f64, right: f64) -> f64 {
        finite_or_undefined(match self {
            Self::Add => exact::add(left, right),
            Self::Subtract => exact::subtract(left, right),
            Self::Multiply => exact::multiply(left, right),
            Self::Divide => exact::divide(left, right),
            Self::Remainder => exact::remainder(left, right),
            Self::Min | Self::Max if left.is_nan() || right.is_nan() => UNDEFINED,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparison {
    /// `None` when either side is undefined.
    #[inline]
    pub fn test(self, left: f64, right: f64) -> Option<bool> {
        let order = left.partial_cmp(&right)?;
        Some(match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        })
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    /// This test with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            symmetric => symmetric,
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "≤",
            Self::Equal => "=",
            Self::Unequal => "≠",
            Self::AtLeast => "≥",
            Self::Greater => ">",
        }
    }
}
