//! Bounds on depth and size, so that nothing that walks an expression can overflow or hang.

use super::Scope;
use crate::goap::errors::Checked;
use crate::limits;
use crate::model::{Expr, ExprKind, Param};
use crate::source::Span;
use crate::source::text::number;

const MAX_DEPTH: usize = 100;
const MAX_PARAMETERS: usize = 32;
/// Terms in one expression, once its aggregates are unrolled.
const MAX_WORK: f64 = 1e7;
/// What a whole file may cost, in terms evaluated.
const BUDGET: usize = 100_000_000;
/// A term or a table entry that is kept takes memory too, which leaves room for four million.
const COST_OF_KEEPING: usize = 25;

impl Scope<'_> {
    /// Runs `build` for one term that lies `levels` further down.
    pub(super) fn deeper<T>(
        &mut self,
        levels: usize,
        span: &Span,
        build: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if self.depth + levels > MAX_DEPTH {
            let message = format!("this expression is more than {MAX_DEPTH} levels deep");
            let help = "definitions count as if written out; a `table` can replace a long `if`";
            return span.refuse(message, help);
        }
        self.spend(COST_OF_KEEPING, span)?;
        self.depth += levels;
        let built = build(self);
        self.depth -= levels;
        built
    }

    pub(super) fn check_parameter_count(&self, span: &Span) -> Checked {
        if self.params.len() < MAX_PARAMETERS {
            return Ok(());
        }
        let message = format!("more than {MAX_PARAMETERS} parameters are in use here");
        span.refuse(message, "split it into smaller parts")
    }

    pub(super) fn check_work(&self, expr: &Expr) -> Checked {
        if self.work(expr) <= MAX_WORK {
            return Ok(());
        }
        let message = format!("this expression has more than {} terms", number(MAX_WORK));
        let help = "an aggregate repeats its body for every combination of its parameters";
        expr.span.refuse(message, help)
    }

    /// Charges the file's budget for storing a term for every binding of the parameters.
    pub fn spend_on_bindings(&self, params: &[Param], span: &Span) -> Checked {
        self.spend((self.bindings(params) as usize).saturating_mul(COST_OF_KEEPING), span)
    }

    /// Charges the file's budget for evaluating `expr` under every binding of the parameters in scope.
    pub fn spend_on_trying(&self, expr: &Expr) -> Checked {
        self.spend((self.bindings(&self.params) * self.work(expr)) as usize, &expr.span)
    }

    pub(super) fn spend_on_evaluating(&self, expr: &Expr) -> Checked {
        self.spend(self.work(expr) as usize, &expr.span)
    }

    fn spend(&self, cost: usize, span: &Span) -> Checked {
        limits::spend(cost)?;
        let before = self.names.spent.replace(self.names.spent.get().saturating_add(cost));
        if self.names.spent.get() <= BUDGET {
            return Ok(());
        }
        if before > BUDGET {
            return Err(Default::default());
        }
        let limit = number((BUDGET / COST_OF_KEEPING) as f64);
        let help = format!(
            "with definitions and tables written out, the limit is {limit} terms and entries"
        );
        span.refuse("the scenario grows too large here", help)
    }

    fn bindings(&self, params: &[Param]) -> f64 {
        params.iter().map(|p| self.task.types[p.ty].members.len().max(1) as f64).product()
    }

    fn work(&self, expr: &Expr) -> f64 {
        let repeats = match &expr.kind {
            ExprKind::Over { params, .. } => self.bindings(params),
            _ => 1.0,
        };
        1.0 + repeats * expr.children().map(|child| self.work(child)).sum::<f64>()
    }
}
