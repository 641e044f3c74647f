//! Ground numbers. Their constructors fold constants, unless that would hide what rounding lost.

use std::hash::{Hash, Hasher};

use ordered_float::OrderedFloat;

use super::{Cond, FactId, NumberId, Read, StateReader};
use crate::model::Rounded;
use crate::model::{Binary, Number, Probe, UNDEFINED, Unary};

#[derive(Clone, Debug, PartialEq)]
pub enum Num {
    Const(f64),
    Var(NumberId),
    Unary(Unary, Box<Num>),
    Fold(Binary, Vec<Num>),
    If(Box<Cond>, Box<[Num; 2]>),
    /// A value for each member of one enumeration.
    Cases(Vec<(FactId, Num)>),
    /// What a terrain says of a move from this column and row.
    Probe(Box<(Probe, [Num; 2])>),
}

/// Undefined is not equal to itself, which only means that such a key is never found again.
impl Eq for Num {}

impl Hash for Num {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Const(value) => OrderedFloat(*value).hash(state),
            Self::Var(number) => number.hash(state),
            Self::Unary(op, inner) => (op, inner).hash(state),
            Self::Fold(op, parts) => (op, parts).hash(state),
            Self::If(condition, arms) => (condition, arms).hash(state),
            Self::Cases(arms) => arms.hash(state),
            Self::Probe(it) => (it.0.way, &it.1).hash(state),
        }
    }
}

impl Num {
    pub const UNDEFINED: Self = Self::Const(UNDEFINED);

    pub fn unary(op: Unary, inner: Self) -> Self {
        match inner {
            Self::Const(value) if let Some(it) = Rounded::fold([value], |[it]| it.unary(op)) => {
                Self::Const(it)
            }
            Self::If(..) | Self::Cases(_) => inner.map_arms(|arm| Self::unary(op, arm)),
            _ => Self::Unary(op, Box::new(inner)),
        }
    }

    /// Moves arithmetic inside `If` and `Cases` where that leaves their arms constant.
    pub fn binary(op: Binary, left: Self, right: Self) -> Self {
        match (left, right) {
            (Self::Const(left), Self::Const(right))
                if let Some(it) = Rounded::fold([left, right], |[a, b]| a.binary(op, b)) =>
            {
                Self::Const(it)
            }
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
                let combine = |((fact, a), (_, b))| (fact, Self::binary(op, a, b));
                Self::Cases(left.into_iter().zip(right).map(combine).collect())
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
    pub fn value(&self, state: &impl StateReader) -> f64 {
        match self {
            Self::Const(value) => *value,
            Self::Var(number) => state.number(*number),
            _ => self.compound_value(state),
        }
    }

    fn compound_value(&self, state: &impl StateReader) -> f64 {
        match self {
            Self::Const(value) => *value,
            Self::Var(number) => state.number(*number),
            Self::Probe(it) => it.0.at(it.1.each_ref().map(|it| it.value(state))),
            Self::Unary(op, inner) => op.apply(inner.value(state)),
            Self::Fold(op, parts) => {
                let first = parts[0].value(state);
                parts[1..].iter().fold(first, |so_far, part| op.apply(so_far, part.value(state)))
            }
            Self::If(condition, arms) => arms[usize::from(!condition.holds(state))].value(state),
            Self::Cases(arms) => {
                let arm = state.position_of_true(arms.len(), |position| arms[position].0);
                arm.map_or(UNDEFINED, |position| arms[position].1.value(state))
            }
        }
    }

    /// Its value, with a bound on what rounding has done to it.
    pub fn rounded(&self, state: &impl StateReader) -> Rounded {
        match self {
            Self::Const(value) => Rounded::constant(*value),
            Self::Var(number) => {
                Rounded::stored(state.number(*number), state.error(*number), number)
            }
            Self::Probe(_) => Rounded::exact(self.value(state)),
            Self::Unary(op, inner) => inner.rounded(state).unary(*op),
            Self::Fold(op, parts) => {
                let first = parts[0].rounded(state);
                parts[1..]
                    .iter()
                    .fold(first, |so_far, part| so_far.binary(*op, part.rounded(state)))
            }
            Self::If(condition, arms) => {
                let holds = condition.decide(state);
                arms[usize::from(holds == Some(false))].rounded(state).decided_if(holds.is_some())
            }
            Self::Cases(arms) => {
                let arm = state.position_of_true(arms.len(), |position| arms[position].0);
                arm.map_or(Rounded::exact(UNDEFINED), |position| arms[position].1.rounded(state))
            }
        }
    }

    pub fn visit_reads(&self, visit: &mut dyn FnMut(Read)) {
        match self {
            Self::Const(_) => {}
            Self::Var(number) => visit(Read::Number(*number)),
            Self::Probe(it) => it.1.iter().for_each(|part| part.visit_reads(visit)),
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
