//! Inlines a definition where it is used, so that later stages never meet one.

use super::Scope;
use crate::goap::errors::Checked;
use crate::model::{Expr, ExprKind, Param};
use crate::source::Span;

/// How to copy one expression.
struct Substitution<'a> {
    /// What the first slots stand for.
    args: &'a [Expr],
    /// Where the remaining slots start, clear of those in force at the place of use.
    first_free: usize,
    used_at: &'a Span,
}

impl Substitution<'_> {
    fn slot(&self, slot: usize) -> usize {
        slot - self.args.len() + self.first_free
    }
}

impl Scope<'_> {
    pub(super) fn inline(&mut self, body: &Expr, args: &[Expr], used_at: &Span) -> Checked<Expr> {
        self.copy(body, &Substitution { args, first_free: self.params.len(), used_at })
    }

    fn copy(&mut self, expr: &Expr, with: &Substitution<'_>) -> Checked<Expr> {
        if let ExprKind::Param(slot) = expr.kind
            && let Some(arg) = with.args.get(slot)
        {
            return self.copy(arg, &Substitution { args: &[], first_free: 0, ..*with });
        }
        let kind = self.deeper(1, with.used_at, |scope| scope.copy_kind(&expr.kind, with))?;
        Ok(Expr::new(kind, &expr.span))
    }

    fn copy_kind(&mut self, kind: &ExprKind, with: &Substitution<'_>) -> Checked<ExprKind> {
        use ExprKind::*;
        let mut copy = |expr: &Expr| self.copy(expr, with);
        let mut copy_all = |parts: &[Expr]| parts.iter().map(&mut copy).collect::<Checked<_>>();
        let renumber = |it: &self::Param| self::Param { slot: with.slot(it.slot), ..it.clone() };
        Ok(match kind {
            Truth(_) | Number(_) | Object(_) | NodeProperty(_) => kind.clone(),
            Param(slot) => Param(with.slot(*slot)),
            Read(symbol, args) => Read(*symbol, copy_all(args)?),
            And(parts) => And(copy_all(parts)?),
            Or(parts) => Or(copy_all(parts)?),
            Fold(op, parts) => Fold(*op, copy_all(parts)?),
            Not(inner) => Not(Box::new(copy(inner)?)),
            Numeral(inner) => Numeral(Box::new(copy(inner)?)),
            Unary(op, inner) => Unary(*op, Box::new(copy(inner)?)),
            Probe(it, at) => Probe(it.clone(), Box::new([copy(&at[0])?, copy(&at[1])?])),
            Compare(op, sides) => Compare(*op, Box::new([copy(&sides[0])?, copy(&sides[1])?])),
            If(parts) => If(Box::new([copy(&parts[0])?, copy(&parts[1])?, copy(&parts[2])?])),
            Over { aggregate, params, filter, body } => Over {
                aggregate: *aggregate,
                params: params.iter().map(renumber).collect(),
                filter: filter.as_deref().map(&mut copy).transpose()?.map(Box::new),
                body: Box::new(copy(body)?),
            },
        })
    }
}
