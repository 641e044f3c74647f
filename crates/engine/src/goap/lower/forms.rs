//! Type-checks and lowers each form of formula.

use super::Scope;
use super::sorts::numeral;
use crate::goap::errors::Checked;
use crate::goap::names::unknown;
use crate::goap::syntax::{Form, Formula, Name, Range};
use crate::model::{Aggregate, Binary, Comparison, Expr, ExprKind, Sort, Unary};

pub(super) type Sorted = (ExprKind, Sort);

/// Each aggregate's name and operation, and the sorts of its body and of its result.
const AGGREGATES: [(&str, Aggregate, Sort, Sort); 6] = [
    ("sum", Aggregate::Sum, Sort::Number, Sort::Number),
    ("min", Aggregate::Min, Sort::Number, Sort::Number),
    ("max", Aggregate::Max, Sort::Number, Sort::Number),
    ("count", Aggregate::Count, Sort::Truth, Sort::Number),
    ("all", Aggregate::All, Sort::Truth, Sort::Truth),
    ("any", Aggregate::Any, Sort::Truth, Sort::Truth),
];

impl Scope<'_> {
    /// `hint` tells apart the meanings of a name; it is the caller who insists on a sort.
    pub(super) fn lower(&mut self, formula: &Formula, hint: Option<Sort>) -> Checked<(Expr, Sort)> {
        let (kind, sort) = self.deeper(1, &formula.span, |scope| scope.form(formula, hint))?;
        Ok((Expr::new(kind, &formula.span), sort))
    }

    fn form(&mut self, formula: &Formula, hint: Option<Sort>) -> Checked<Sorted> {
        match &formula.form {
            Form::Truth(truth) => Ok((ExprKind::Truth(*truth), Sort::Truth)),
            Form::Number(value) => self.number(*value, formula, hint),
            Form::Apply(application) => self.apply(application, hint),
            Form::Not(inner) => {
                Ok((ExprKind::Not(self.expect(inner, Sort::Truth)?.into()), Sort::Truth))
            }
            Form::Negate(inner) => self.negate(inner),
            Form::And(all) => Ok((ExprKind::And(self.expect_all(all, Sort::Truth)?), Sort::Truth)),
            Form::Or(any) => Ok((ExprKind::Or(self.expect_all(any, Sort::Truth)?), Sort::Truth)),
            Form::Compare(comparison, sides) => self.compare(*comparison, sides),
            Form::Chain(first, rest) => self.chain(first, rest),
            Form::If(cases, last) => self.choose(cases, last, hint),
            Form::Over(name, range, body) => self.aggregate(name, range, body.as_deref()),
        }
    }

    pub(super) fn expect_all(&mut self, formulas: &[Formula], sort: Sort) -> Checked<Vec<Expr>> {
        formulas.iter().map(|formula| self.expect(formula, sort)).collect()
    }

    /// Where a member is wanted, a number is its name: `pos(7)`.
    fn number(&self, value: f64, formula: &Formula, hint: Option<Sort>) -> Checked<Sorted> {
        let Some(Sort::Object(ty)) = hint else {
            return Ok((ExprKind::Number(value), Sort::Number));
        };
        let name = Name::implied(formula.span.text(), &formula.span);
        Ok((ExprKind::Object(self.names.member(self.task, &name, ty)?), Sort::Object(ty)))
    }

    fn negate(&mut self, inner: &Formula) -> Checked<Sorted> {
        let inner = self.expect(inner, Sort::Number)?;
        let kind = match inner.kind {
            ExprKind::Number(value) => ExprKind::Number(-value),
            _ => ExprKind::Unary(Unary::Negate, Box::new(inner)),
        };
        Ok((kind, Sort::Number))
    }

    fn compare(&mut self, comparison: Comparison, [left, right]: &[Formula; 2]) -> Checked<Sorted> {
        // In `none < education` it is the right side that says which `none` is meant.
        let swap = self.needs_context(left) && !self.needs_context(right);
        let (leader, follower) = if swap { (right, left) } else { (left, right) };
        let (first, sort) = self.lower(leader, None)?;
        let (first, second) = match self.beside_numeral(follower, sort)? {
            Some((second, true)) => (numeral(first), second),
            Some((second, false)) => (first, second),
            None => (first, self.expect(follower, sort)?),
        };
        let sides = if swap { [second, first] } else { [first, second] };
        if sort != Sort::Truth {
            return Ok((ExprKind::Compare(comparison, Box::new(sides)), Sort::Truth));
        }
        if !matches!(comparison, Comparison::Equal | Comparison::Unequal) {
            return Err(self.mismatch(&leader.span, sort, Sort::Number).into());
        }
        Ok((compare_truths(comparison, sides), Sort::Truth))
    }

    /// Lowers what a member such as `2` is compared with, and says whether that is a number. Another
    /// member of its type is not, so that the two compare in their listed order.
    fn beside_numeral(&mut self, other: &Formula, sort: Sort) -> Checked<Option<(Expr, bool)>> {
        if !self.is_numeral(sort) {
            return Ok(None);
        }
        Ok(Some(match self.lower(other, Some(sort)) {
            Ok((member, found)) if self.overlap(found, sort) => (member, false),
            Ok((number, Sort::Number)) => (number, true),
            Ok((member, found)) if self.is_numeral(found) => (numeral(member), true),
            Ok((_, found)) => return Err(self.mismatch(&other.span, found, sort).into()),
            Err(error) => match other.form {
                Form::Number(value) => (Expr::new(ExprKind::Number(value), &other.span), true),
                _ => return Err(error),
            },
        }))
    }

    /// Each run of one operator becomes one fold.
    fn chain(&mut self, first: &Formula, rest: &[(Binary, Formula)]) -> Checked<Sorted> {
        let runs = rest.chunk_by(|one, next| one.0 == next.0);
        self.deeper(runs.clone().count() - 1, &first.span, |scope| {
            let mut total = scope.expect(first, Sort::Number)?;
            for run in runs {
                let end = run[run.len() - 1].1.span.bytes().end;
                let span = first.span.source.span(first.span.bytes().start..end);
                let mut operands = vec![total];
                for (_, operand) in run {
                    operands.push(scope.expect(operand, Sort::Number)?);
                }
                total = Expr::new(ExprKind::Fold(run[0].0, operands), &span);
            }
            Ok((total.kind, Sort::Number))
        })
    }

    fn choose(
        &mut self,
        cases: &[(Formula, Formula)],
        last: &Formula,
        hint: Option<Sort>,
    ) -> Checked<Sorted> {
        self.deeper(cases.len() - 1, &last.span, |scope| {
            let (mut otherwise, sort) = match hint {
                Some(sort) => (scope.expect(last, sort)?, sort),
                None => scope.lower(last, None)?,
            };
            for (test, value) in cases.iter().rev() {
                let parts =
                    [scope.expect(test, Sort::Truth)?, scope.expect(value, sort)?, otherwise];
                let span = test.span.source.span(test.span.bytes().start..last.span.bytes().end);
                otherwise = Expr::new(ExprKind::If(Box::new(parts)), &span);
            }
            Ok((otherwise.kind, sort))
        })
    }

    fn aggregate(&mut self, name: &Name, range: &Range, body: Option<&Formula>) -> Checked<Sorted> {
        let known = AGGREGATES.into_iter().find(|(word, ..)| word.eq_ignore_ascii_case(&name.text));
        let (word, aggregate, body_sort, sort) =
            known.ok_or_else(|| unknown(name, "aggregate", &AGGREGATES.map(|(word, ..)| word)))?;
        let outer = self.params.len();
        let params = self.bind(&range.binders)?;
        let filter =
            range.filter.as_ref().map(|test| self.expect(test, Sort::Truth)).transpose()?;
        let body = match (body, aggregate) {
            (Some(body), _) => self.expect(body, body_sort)?,
            (None, Aggregate::Count | Aggregate::Any) => {
                Expr::new(ExprKind::Truth(true), &name.span)
            }
            (None, _) => {
                let help = format!("put it after a colon: `{word}(x in type: ...)`");
                return name.span.refuse(format!("`{word}` needs a formula to work on"), help);
            }
        };
        self.params.truncate(outer);
        let (filter, body) = (filter.map(Box::new), Box::new(body));
        Ok((ExprKind::Over { aggregate, params, filter, body }, sort))
    }
}

/// `armed == true` is plain `armed`, which heuristics and backward search can see through.
fn compare_truths(comparison: Comparison, [left, right]: [Expr; 2]) -> ExprKind {
    let (fact, literal) = match (&left.kind, &right.kind) {
        (_, &ExprKind::Truth(literal)) => (left, literal),
        (&ExprKind::Truth(literal), _) => (right, literal),
        _ => return ExprKind::Compare(comparison, Box::new([left, right])),
    };
    let is_affirmed = literal == (comparison == Comparison::Equal);
    if is_affirmed { fact.kind } else { ExprKind::Not(Box::new(fact)) }
}
