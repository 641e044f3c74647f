//! Writes a goal's `all(...)` out, so that each member's condition is counted and shown alone.

use super::Scope;
use crate::goap::errors::Checked;
use crate::model::{Aggregate, Expr, ExprKind, Role};

impl Scope<'_> {
    /// `goal` has no free parameters.
    pub(super) fn unroll(&mut self, goal: Expr) -> Checked<Expr> {
        let parts = match goal.kind {
            ExprKind::And(parts) => parts,
            ExprKind::Over { aggregate: Aggregate::All, params, filter, body }
                if filter.as_deref().is_none_or(|filter| self.is_fixed(filter)) =>
            {
                let mut parts = Vec::new();
                self.task.try_each_binding(&params, |args, binding| {
                    let holds = |test| self.task.holds(test, &self.task.initial, binding);
                    if filter.as_deref().is_none_or(holds) {
                        let object = |&member| Expr::new(ExprKind::Object(member), &goal.span);
                        let args: Vec<_> = args.iter().map(object).collect();
                        parts.push(self.inline(&body, &args, &goal.span)?);
                    }
                    Checked::Ok(())
                })?;
                parts
            }
            _ => return Ok(goal),
        };
        let parts = parts.into_iter().map(|part| self.unroll(part)).collect::<Checked<_>>()?;
        Ok(Expr::new(ExprKind::And(parts), &goal.span))
    }

    fn is_fixed(&self, expr: &Expr) -> bool {
        expr.symbols().into_iter().all(|symbol| self.task.symbols[symbol].role == Role::Constant)
    }
}
