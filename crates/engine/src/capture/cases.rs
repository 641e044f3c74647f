//! Splits ground conditions and numbers into cases that a capture can express.

use super::clause::{Clause, Refusal, fact_name, number_name};
use crate::ground::{Compare, Cond, FactId, Grounding, Num, NumberId};
use crate::model::{Binary, Comparison, Unary, exact};

/// For one condition, number or action.
const MOST_CASES: usize = 512;

/// `factor × variable + constant`. It is undefined if the constant is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Linear {
    pub term: Option<(NumberId, f64)>,
    pub constant: f64,
}

/// The value that a number has wherever each clause holds.
pub type Cases = Vec<(Clause, Linear)>;

pub struct Splitter<'a> {
    pub ground: &'a Grounding,
    /// The numbers that are to be read as constants, and their values.
    pub fixed: &'a [Option<f64>],
}

pub fn limited<T>(cases: impl Iterator<Item = T>) -> Result<Vec<T>, Refusal> {
    let cases = Vec::from_iter(cases.take(MOST_CASES + 1));
    if cases.len() > MOST_CASES { Err(format!("has over {MOST_CASES} cases")) } else { Ok(cases) }
}

/// Where one of `these` and one of `those` both hold.
pub fn both(these: &[Clause], those: &[Clause]) -> Result<Vec<Clause>, Refusal> {
    limited(these.iter().flat_map(|one| those.iter().filter_map(|other| one.and(other))))
}

impl Splitter<'_> {
    pub fn condition(&self, cond: &Cond) -> Result<Vec<Clause>, Refusal> {
        self.within(cond, &[])
    }

    /// `deriving` are the derived facts whose rules are being written out.
    fn within(&self, cond: &Cond, deriving: &[FactId]) -> Result<Vec<Clause>, Refusal> {
        match cond {
            Cond::Const(holds) => Ok(Vec::from_iter(holds.then(Clause::default))),
            &Cond::Fact(fact, holds) if self.ground.variables.facts[fact].is_derived => {
                if deriving.contains(&fact) || deriving.len() > 16 {
                    let name = fact_name(self.ground, fact);
                    return Err(format!("reads {name}, which is derived by recursion"));
                }
                let rules = self.ground.strata.iter().flatten().filter(|rule| rule.head == fact);
                let body = Cond::or(rules.map(|rule| rule.body.clone()));
                let body = if holds { body } else { body.complement() };
                self.within(&body, &[deriving, &[fact]].concat())
            }
            &Cond::Fact(fact, holds) => {
                Ok(Vec::from_iter(Clause::literal(self.ground, fact, holds)))
            }
            Cond::And(parts) => parts.iter().try_fold(vec![Clause::default()], |all, part| {
                both(&all, &self.within(part, deriving)?)
            }),
            Cond::Or(parts) => parts.iter().try_fold(Vec::new(), |any, part| {
                let mut more = self.within(part, deriving)?;
                more.retain(|clause| !any.contains(clause));
                limited(any.into_iter().chain(more))
            }),
            Cond::Compare(compare) => self.comparison(compare),
        }
    }

    fn comparison(&self, compare: &Compare) -> Result<Vec<Clause>, Refusal> {
        let mut any = Vec::new();
        for (guard, left, right) in
            pairs(&self.number(&compare.left)?, &self.number(&compare.right)?)?
        {
            let holds = match left.constant.is_nan() || right.constant.is_nan() {
                true => Vec::from_iter(compare.if_undefined.then(Clause::default)),
                false => self.solve(left, compare.test, right)?,
            };
            any.extend(both(&[guard], &holds)?);
        }
        limited(any.into_iter())
    }

    /// Where two defined numbers compare so.
    fn solve(&self, left: Linear, test: Comparison, right: Linear) -> Result<Vec<Clause>, Refusal> {
        let Linear { term, constant } = self.combine(Binary::Subtract, left, right)?;
        Ok(match term {
            None => Vec::from_iter((test.test(constant, 0.0) == Some(true)).then(Clause::default)),
            Some((number, factor)) => {
                let test = if factor < 0.0 { test.mirrored() } else { test };
                Clause::compare(number, test, exact::divide(-constant, factor))
            }
        })
    }

    pub fn number(&self, num: &Num) -> Result<Cases, Refusal> {
        let always = |value| Ok(vec![(Clause::default(), value)]);
        match num {
            Num::Const(value) => always(Linear::of(*value)),
            Num::Var(number) => always(match self.fixed[*number] {
                Some(value) => Linear::of(value),
                None => Linear { term: Some((*number, 1.0)), constant: 0.0 },
            }),
            Num::Unary(op, inner) => {
                let cases = self.number(inner)?;
                let negated =
                    self.fold(Binary::Multiply, &cases, &self.number(&Num::Const(-1.0))?)?;
                let apply = |(guard, value): (Clause, Linear)| match value.term {
                    None => Ok((guard, Linear::of(op.apply(value.constant)))),
                    Some(_) => Err(self.beyond(op.name(), value, value)),
                };
                match op {
                    Unary::Negate => Ok(negated),
                    Unary::Abs => self.fold(Binary::Max, &cases, &negated),
                    _ => cases.into_iter().map(apply).collect(),
                }
            }
            Num::Fold(op, parts) => {
                parts[1..].iter().try_fold(self.number(&parts[0])?, |all, it| {
                    self.fold(*op, &all, &self.number(it)?)
                })
            }
            Num::Probe(_) => Err("walks on a terrain".into()),
            Num::If(test, arms) => {
                self.arms([((**test).clone(), &arms[0]), (test.complement(), &arms[1])].into_iter())
            }
            Num::Cases(arms) => {
                self.arms(arms.iter().map(|(fact, it)| (Cond::Fact(*fact, true), it)))
            }
        }
    }

    fn arms<'n>(&self, arms: impl Iterator<Item = (Cond, &'n Num)>) -> Result<Cases, Refusal> {
        let mut all = Vec::new();
        for (test, arm) in arms {
            let holds = self.condition(&test)?;
            for (guard, value) in self.number(arm)? {
                all.extend(both(&holds, &[guard])?.into_iter().map(|guard| (guard, value)));
            }
        }
        limited(all.into_iter())
    }

    fn fold(&self, op: Binary, left: &Cases, right: &Cases) -> Result<Cases, Refusal> {
        let mut all = Vec::new();
        for (guard, left, right) in pairs(left, right)? {
            let is_defined = !left.constant.is_nan() && !right.constant.is_nan();
            if !(is_defined && matches!(op, Binary::Min | Binary::Max)) {
                all.push((guard, self.combine(op, left, right)?));
                continue;
            }
            let test = if op == Binary::Min { Comparison::AtMost } else { Comparison::AtLeast };
            for (test, value) in [(test, left), (test.negated(), right)] {
                let guards = both(std::slice::from_ref(&guard), &self.solve(left, test, right)?)?;
                all.extend(guards.into_iter().map(|guard| (guard, value)));
            }
        }
        limited(all.into_iter())
    }

    pub fn combine(&self, op: Binary, left: Linear, right: Linear) -> Result<Linear, Refusal> {
        let constant = op.apply(left.constant, right.constant);
        let is_sum = matches!(op, Binary::Add | Binary::Subtract);
        let term = match (left.term, right.term) {
            _ if left.constant.is_nan() || right.constant.is_nan() => None,
            (None, None) => None,
            (Some(term), None) if is_sum => Some(term),
            (None, Some((number, b))) if is_sum => Some((number, op.apply(0.0, b))),
            (Some((one, a)), Some((other, b))) if is_sum && one == other => {
                Some((one, op.apply(a, b)))
            }
            (Some((number, a)), None) if matches!(op, Binary::Multiply | Binary::Divide) => {
                Some((number, op.apply(a, right.constant)))
            }
            (None, Some((number, b))) if op == Binary::Multiply => {
                Some((number, op.apply(left.constant, b)))
            }
            _ => return Err(self.beyond(op.name(), left, right)),
        };
        Ok(Linear { term: term.filter(|it| it.1 != 0.0 && !constant.is_nan()), constant })
    }

    fn beyond(&self, operator: &str, left: Linear, right: Linear) -> Refusal {
        let name = |side: Linear| side.term.map(|(number, _)| number_name(self.ground, number));
        match (name(left), name(right)) {
            (Some(one), Some(other)) if one != other => {
                format!("has a formula over both {one} and {other}")
            }
            (one, other) => {
                format!("applies `{operator}` to {}", one.or(other).unwrap_or_default())
            }
        }
    }
}

impl Linear {
    pub fn of(constant: f64) -> Self {
        Self { term: None, constant }
    }
}

fn pairs(left: &Cases, right: &Cases) -> Result<Vec<(Clause, Linear, Linear)>, Refusal> {
    limited(left.iter().flat_map(|(one, left)| {
        right.iter().filter_map(move |(other, right)| Some((one.and(other)?, *left, *right)))
    }))
}
