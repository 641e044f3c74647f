//! Ground conditions. Their constructors fold constants.
//!
//! Negation sits only on facts, so a condition is two-valued: satisfied or not.

use super::{FactId, Num, NumberId};
use crate::model::Comparison;
use crate::model::Rounded;

/// A state, as formulas read it.
pub trait StateReader {
    fn fact(&self, fact: FactId) -> bool;
    fn number(&self, number: NumberId) -> f64;

    /// How far rounding may have moved a number, or 0 if its value tells that.
    fn error(&self, _number: NumberId) -> f64 {
        0.0
    }

    /// Whether rounding might change some comparison. Such a one then counts as satisfied, so that
    /// no heuristic rules out a plan for its sake.
    fn may_round(&self) -> bool {
        false
    }

    /// Which of `count` values of one enumeration, listed in order, it has.
    fn position_of_true(&self, count: usize, fact_at: impl Fn(usize) -> FactId) -> Option<usize> {
        (0..count).find(|&position| self.fact(fact_at(position)))
    }
}

/// Something that a formula depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Read {
    Fact(FactId),
    Number(NumberId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cond {
    Const(bool),
    Fact(FactId, bool),
    And(Vec<Cond>),
    Or(Vec<Cond>),
    Compare(Box<Compare>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Compare {
    pub left: Num,
    pub test: Comparison,
    pub right: Num,
    /// The result when a side is undefined. Only [`Cond::complement`] makes it true.
    pub if_undefined: bool,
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

    /// Turns a test of an enumeration into a test of its facts, and puts a constant on the right.
    pub fn compare(left: Num, test: Comparison, right: Num) -> Self {
        match (left, right) {
            (left @ Num::Const(_), right @ Num::Const(_)) => {
                let compare = Compare { left, test, right, if_undefined: false };
                compare.constant().map_or_else(|| Self::Compare(Box::new(compare)), Self::Const)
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

    pub fn holds(&self, state: &impl StateReader) -> bool {
        match self {
            Self::Const(value) => *value,
            Self::Fact(fact, value) => state.fact(*fact) == *value,
            Self::And(parts) => parts.iter().all(|part| part.holds_inline(state)),
            Self::Or(parts) => parts.iter().any(|part| part.holds_inline(state)),
            Self::Compare(compare) => compare.holds(state),
        }
    }

    /// Whether it holds, or `None` if rounding could change that.
    pub fn decide(&self, state: &impl StateReader) -> Option<bool> {
        let (parts, decisive) = match self {
            Self::And(parts) => (parts, false),
            Self::Or(parts) => (parts, true),
            Self::Compare(it) => return it.decide(it.left.rounded(state), it.right.rounded(state)),
            _ => return Some(self.holds(state)),
        };
        let mut outcome = Some(!decisive);
        for part in parts {
            match part.decide(state) {
                Some(truth) if truth == decisive => return Some(decisive),
                truth => outcome = outcome.and(truth),
            }
        }
        outcome
    }

    /// Saves a call for the commonest part.
    #[inline(always)]
    fn holds_inline(&self, state: &impl StateReader) -> bool {
        match self {
            Self::Fact(fact, value) => state.fact(*fact) == *value,
            _ => self.holds(state),
        }
    }

    pub fn visit_reads(&self, visit: &mut dyn FnMut(Read)) {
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
    pub fn holds(&self, state: &impl StateReader) -> bool {
        if state.may_round() {
            return self.may_hold(state);
        }
        self.test.test(self.left.value(state), self.right.value(state)).unwrap_or(self.if_undefined)
    }

    #[cold]
    fn may_hold(&self, state: &impl StateReader) -> bool {
        self.decide(self.left.rounded(state), self.right.rounded(state)) != Some(false)
    }

    /// The outcome, if both sides are constants and rounding could not change it.
    pub(super) fn constant(&self) -> Option<bool> {
        let (&Num::Const(left), &Num::Const(right)) = (&self.left, &self.right) else {
            return None;
        };
        self.decide(Rounded::constant(left), Rounded::constant(right))
    }

    fn decide(&self, left: Rounded, right: Rounded) -> Option<bool> {
        let truth = left.compare(self.test, right);
        let holds = if truth.value.is_nan() { self.if_undefined } else { truth.value == 1.0 };
        truth.is_decided().then_some(holds)
    }
}
