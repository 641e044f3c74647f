//! Checks that a formula has the expected sort, and reports a mismatch.

use super::Scope;
use crate::goap::errors::{Checked, alternatives};
use crate::goap::syntax::Formula;
use crate::model::{Expr, ExprKind, Sort, TypeId};
use crate::source::{Diagnostic, Span};

impl<'a> Scope<'a> {
    pub(super) fn expect(&mut self, formula: &Formula, wanted: Sort) -> Checked<Expr> {
        let (expr, found) = self.lower(formula, Some(wanted))?;
        if wanted == Sort::Number && self.is_numeral(found) {
            return Ok(numeral(expr));
        }
        let fits = match (&expr.kind, wanted) {
            (ExprKind::Object(object), Sort::Object(ty)) => self.task.types[ty].contains(*object),
            _ => self.overlap(found, wanted),
        };
        if fits { Ok(expr) } else { Err(self.mismatch(&formula.span, found, wanted).into()) }
    }

    /// Whether it is a type all of whose members are numbers.
    pub(super) fn is_numeral(&self, sort: Sort) -> bool {
        let Sort::Object(ty) = sort else { return false };
        self.task.types[ty].members.iter().all(|it| !self.task.numeral(it.value()).is_nan())
    }

    /// PDDL's types share objects, so two types need only have one in common.
    pub(super) fn overlap(&self, one: Sort, other: Sort) -> bool {
        let types = &self.task.types;
        one == other
            || matches!((one, other), (Sort::Object(one), Sort::Object(other))
                if types[one].members.iter().any(|&object| types[other].contains(object)))
    }

    pub(super) fn mismatch(&self, span: &Span, found: Sort, wanted: Sort) -> Diagnostic {
        let help = match (found, wanted) {
            (_, Sort::Object(ty)) => format!("it can be {}", alternatives(self.members(ty))),
            (Sort::Truth, _) => "`if ... then 1 else 0` makes a number of a condition".into(),
            (Sort::Number, _) => "compare it with something, as in `... > 0`".into(),
            (Sort::Object(_), Sort::Truth) => "compare it with something, using `==`".into(),
            (Sort::Object(_), Sort::Number) => "a `table` can give each member a number".into(),
        };
        let (wanted, found) = (self.describe(wanted), self.describe(found));
        span.error(format!("expected {wanted}, but this is {found}")).with_help(help)
    }

    pub(super) fn describe(&self, sort: Sort) -> String {
        match sort {
            Sort::Truth => "a condition".into(),
            Sort::Number => "a number".into(),
            Sort::Object(ty) => format!("a member of `{}`", self.task.types[ty].name),
        }
    }

    fn members(&self, ty: TypeId) -> impl Iterator<Item = &'a str> + use<'a> {
        let task = self.task;
        task.types[ty].members.iter().map(|&object| task.objects[object].name.as_str())
    }
}

pub(super) fn numeral(member: Expr) -> Expr {
    let span = member.span.clone();
    Expr::new(ExprKind::Numeral(Box::new(member)), &span)
}
