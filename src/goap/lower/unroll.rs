//! Writes a goal's `all(...)` out, so that each member's condition is counted and shown alone.

use std::ops::ControlFlow;

use super::Scope;
use crate::goap::errors::Checked;
use crate::model::{Aggregate, Binding, Expr, ExprKind, Role};

impl Scope<'_> {
    /// `goal` has no free parameters.
    pub(super) fn unroll(&mut self, goal: Expr) -> Checked<Expr> {
        let parts = match goal.kind {
            ExprKind::And(parts) => parts,
            ExprKind::Over { aggregate: Aggregate::All, params, filter, body }
                if filter.as_deref().is_none_or(|filter| self.is_fixed(filter)) =>
            {
                let (task, mut parts) = (self.task, Vec::new());
                let flow =
                    task.for_each_binding(&params, &mut Binding::default(), &mut |binding| {
                        if filter
                            .as_ref()
                            .is_some_and(|test| !task.holds(test, &task.initial, binding))
                        {
                            return ControlFlow::Continue(());
                        }
                        let members = params.iter().filter_map(|param| binding.get(param.slot));
                        let args: Vec<_> =
                            members.map(|m| Expr::new(ExprKind::Object(m), &goal.span)).collect();
                        let part =
                            self.inline(&body, &args, &goal.span).map(|part| parts.push(part));
                        part.map_or_else(ControlFlow::Break, ControlFlow::Continue)
                    });
                flow.break_value().map_or(Ok(parts), Err)?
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
