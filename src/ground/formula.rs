//! Ground conditions and numbers. Their constructors fold constants.
//!
//! Negation sits only on facts, so a condition is two-valued: satisfied or not.

use super::{FactId, NumberId};
use crate::model::{Binary, Comparison, UNDEFINED, Unary};

/// A state, as formulas read it.
pub trait Reader {
    fn fact(&self, fact: FactId) -> bool;
    fn number(&self, number: NumberId) -> f64;
}

/// Something that a formula depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Read {
    Fact(FactId),
    Number(NumberId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cond {
    Const(bool),
    Fact(FactId, bool),
    And(Vec<Cond>),
    Or(Vec<Cond>),
    Compare(Box<Compare>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Compare {
    pub left: Num,
    pub test: Comparison,
    pub right: Num,
    /// The result when a side is undefined. Only [`Cond::complement`] makes it true.
    pub if_undefined: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Num {
    Const(f64),
    Var(NumberId),
    Unary(Unary, Box<Num>),
    Fold(Binary, Vec<Num>),
    If(Box<Cond>, Box<[Num; 2]>),
    /// A value for each member of one choice.
    Cases(Vec<(FactId, Num)>),
}

impl Cond {
    pub const TRUE: Self = Self::Const(true);
    pub const FALSE: Self = Self::Const(false);

    pub fn and(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(true, parts)
    }

    pub fn or(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(false, parts)
    }

    /// `and` if `all`, else `or`.
    pub fn join(all: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match (part, all) {
                (Self::Const(value), _) if value != all => return Self::Const(value),
                (Self::Const(_), _) => {}
                (Self::And(inner), true) | (Self::Or(inner), false) => kept.extend(inner),
                (part, _) => kept.push(part),
            }
        }
        match kept.len() {
            0 => Self::Const(all),
            1 => kept.swap_remove(0),
            _ if all => Self::And(kept),
            _ => Self::Or(kept),
        }
    }

    /// Turns a test of a choice into a test of its facts, and puts a constant on the right.
    pub fn compare(left: Num, test: Comparison, right: Num) -> Self {
        match (left, right) {
            (Num::Const(left), Num::Const(right)) => {
                Self::Const(test.test(left, right) == Some(true))
            }
            (left @ Num::Const(_), right) => Self::compare(right, test.mirrored(), left),
            (_, Num::Const(right)) if right.is_nan() => Self::FALSE,
            (Num::Cases(arms), right) => Self::by_case(
                arms.into_iter().map(|(fact, arm)| (fact, Self::compare(arm, test, right.clone()))),
            ),
            (Num::If(condition, arms), right @ Num::Const(_)) => {
                let [yes, no] = arms.map(|arm| Self::compare(arm, test, right.clone()));
                Self::branch(*condition, yes, no)
            }
            (left, right) => {
                Self::Compare(Box::new(Compare { left, test, right, if_undefined: false }))
            }
        }
    }

    fn by_case(arms: impl Iterator<Item = (FactId, Self)>) -> Self {
        let arms: Vec<_> = arms.collect();
        let mut exceptions = arms.iter().filter(|(_, arm)| *arm != Self::TRUE);
        match (exceptions.next(), exceptions.next()) {
            (None, _) => Self::TRUE,
            (Some((fact, Self::Const(false))), None) if arms.len() > 2 => Self::Fact(*fact, false),
            _ => Self::or(arms.into_iter().map(|(f, arm)| Self::and([Self::Fact(f, true), arm]))),
        }
    }

    pub fn branch(condition: Self, yes: Self, no: Self) -> Self {
        let otherwise = Self::and([condition.complement(), no]);
        Self::or([Self::and([condition, yes]), otherwise])
    }

    /// Satisfied exactly where this is not, undefined comparisons included.
    pub fn complement(&self) -> Self {
        match self {
            Self::Const(value) => Self::Const(!value),
            Self::Fact(fact, value) => Self::Fact(*fact, !value),
            Self::And(parts) => Self::Or(parts.iter().map(Self::complement).collect()),
            Self::Or(parts) => Self::And(parts.iter().map(Self::complement).collect()),
            Self::Compare(compare) => Self::Compare(Box::new(Compare {
                test: compare.test.negated(),
                if_undefined: !compare.if_undefined,
                ..(**compare).clone()
            })),
        }
    }

    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::Const(true) => &[],
            Self::And(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn holds(&self, state: &impl Reader) -> bool {
        match self {
            Self::Const(value) => *value,
            Self::Fact(fact, value) => state.fact(*fact) == *value,
            Self::And(parts) => parts.iter().all(|part| part.holds_inline(state)),
            Self::Or(parts) => parts.iter().any(|part| part.holds_inline(state)),
            Self::Compare(compare) => compare.holds(state),
        }
    }

    /// Saves a call for the commonest part.
    #[inline(always)]
    fn holds_inline(&self, state: &impl Reader) -> bool {
        match self {
            Self::Fact(fact, value) => state.fact(*fact) == *value,
            _ => self.holds(state),
        }
    }

    pub fn visit_reads(&self, visit: &mut impl FnMut(Read)) {
        match self {
            Self::Const(_) => {}
            Self::Fact(fact, _) => visit(Read::Fact(*fact)),
            Self::And(parts) | Self::Or(parts) => parts.iter().for_each(|p| p.visit_reads(visit)),
            Self::Compare(compare) => {
                compare.left.visit_reads(visit);
                compare.right.visit_reads(visit);
            }
        }
    }
}

impl Compare {
    #[inline]
    pub fn holds(&self, state: &impl Reader) -> bool {
        self.test.test(self.left.value(state), self.right.value(state)).unwrap_or(self.if_undefined)
    }
}

impl Num {
    pub const UNDEFINED: Self = Self::Const(UNDEFINED);

    pub fn unary(op: Unary, inner: Self) -> Self {
        match inner {
            Self::Const(value) => Self::Const(op.apply(value)),
            Self::If(..) | Self::Cases(_) => inner.map_arms(|arm| Self::unary(op, arm)),
            _ => Self::Unary(op, Box::new(inner)),
        }
    }

    /// Moves arithmetic inside `If` and `Cases` where that leaves their arms constant.
    pub fn binary(op: Binary, left: Self, right: Self) -> Self {
        match (left, right) {
            (Self::Const(left), Self::Const(right)) => Self::Const(op.apply(left, right)),
            (Self::Const(value), _) | (_, Self::Const(value)) if value.is_nan() => Self::UNDEFINED,
            (Self::Const(0.0), other) | (other, Self::Const(0.0)) if op == Binary::Add => other,
            (left @ (Self::If(..) | Self::Cases(_)), Self::Const(right)) => {
                left.map_arms(|arm| Self::binary(op, arm, Self::Const(right)))
            }
            (Self::Const(left), right @ (Self::If(..) | Self::Cases(_))) => {
                right.map_arms(|arm| Self::binary(op, Self::Const(left), arm))
            }
            (Self::Cases(left), Self::Cases(right))
                if left.iter().map(|arm| arm.0).eq(right.iter().map(|arm| arm.0)) =>
            {
                let arms = left.into_iter().zip(right);
                Self::Cases(
                    arms.map(|((fact, a), (_, b))| (fact, Self::binary(op, a, b))).collect(),
                )
            }
            (Self::Fold(inner, mut parts), right) if inner == op => {
                parts.push(right);
                Self::Fold(op, parts)
            }
            (left, right) => Self::Fold(op, vec![left, right]),
        }
    }

    pub fn branch(condition: Cond, yes: Self, no: Self) -> Self {
        match condition {
            Cond::Const(true) => yes,
            Cond::Const(false) => no,
            _ => Self::If(Box::new(condition), Box::new([yes, no])),
        }
    }

    pub fn truth(condition: Cond) -> Self {
        Self::branch(condition, Self::Const(1.0), Self::Const(0.0))
    }

    /// Rewrites each arm of an `If` or `Cases`, or else the number itself.
    pub fn map_arms(self, mut rewrite: impl FnMut(Self) -> Self) -> Self {
        match self {
            Self::If(condition, arms) => Self::If(condition, Box::new(arms.map(rewrite))),
            Self::Cases(arms) => {
                Self::Cases(arms.into_iter().map(|(f, arm)| (f, rewrite(arm))).collect())
            }
            plain => rewrite(plain),
        }
    }

    /// Splits into cases that exclude one another, none of them an `If` or `Cases`.
    pub fn into_cases(self) -> Vec<(Cond, Self)> {
        let arms = match self {
            Self::If(condition, arms) => {
                let ([yes, no], otherwise) = (*arms, condition.complement());
                vec![(*condition, yes), (otherwise, no)]
            }
            Self::Cases(arms) => {
                arms.into_iter().map(|(f, arm)| (Cond::Fact(f, true), arm)).collect()
            }
            plain => return vec![(Cond::TRUE, plain)],
        };
        let flatten = |(guard, arm): (Cond, Self)| {
            let cases = arm.into_cases().into_iter();
            cases.map(move |(inner, value)| (Cond::and([guard.clone(), inner]), value))
        };
        arms.into_iter().flat_map(flatten).collect()
    }

    pub fn is_undefined(&self) -> bool {
        matches!(self, Self::Const(value) if value.is_nan())
    }

    #[inline(always)]
    pub fn value(&self, state: &impl Reader) -> f64 {
        match self {
            Self::Const(value) => *value,
            Self::Var(number) => state.number(*number),
            _ => self.compound_value(state),
        }
    }

    fn compound_value(&self, state: &impl Reader) -> f64 {
        match self {
            Self::Const(value) => *value,
            Self::Var(number) => state.number(*number),
            Self::Unary(op, inner) => op.apply(inner.value(state)),
            Self::Fold(op, parts) => {
                let first = parts[0].value(state);
                parts[1..].iter().fold(first, |so_far, part| op.apply(so_far, part.value(state)))
            }
            Self::If(condition, arms) => arms[usize::from(!condition.holds(state))].value(state),
            Self::Cases(arms) => {
                let arm = arms.iter().find(|(fact, _)| state.fact(*fact));
                arm.map_or(UNDEFINED, |(_, arm)| arm.value(state))
            }
        }
    }

    pub fn visit_reads(&self, visit: &mut impl FnMut(Read)) {
        match self {
            Self::Const(_) => {}
            Self::Var(number) => visit(Read::Number(*number)),
            Self::Unary(_, inner) => inner.visit_reads(visit),
            Self::Fold(_, parts) => parts.iter().for_each(|part| part.visit_reads(visit)),
            Self::If(condition, arms) => {
                condition.visit_reads(visit);
                arms.iter().for_each(|arm| arm.visit_reads(visit));
            }
            Self::Cases(arms) => {
                for (fact, arm) in arms {
                    visit(Read::Fact(*fact));
                    arm.visit_reads(visit);
                }
            }
        }
    }
}
