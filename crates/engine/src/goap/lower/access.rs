//! What an expression may read where it stands.

use super::Scope;
use crate::goap::errors::Checked;
use crate::model::{Expr, ExprKind, Role, SymbolId};
use crate::source::Diagnostic;

/// What an expression may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Constants and tables.
    Constants,
    State,
    /// The state and the tallies, as a column does.
    Tallies,
    /// The state and what the search knows about a node.
    NodeProperties,
}

impl Scope<'_> {
    /// Checks a finished expression against what may be read here.
    pub(super) fn check_access(&self, expr: Expr) -> Checked<Expr> {
        self.check_work(&expr)?;
        let mut refusal = None;
        expr.visit(&mut |part| {
            if let (ExprKind::Read(symbol, _), None) = (&part.kind, &refusal) {
                refusal = self.refusal(*symbol).map(|refusal| (refusal, &part.span));
            }
        });
        let Some((refusal, span)) = refusal else { return Ok(expr) };
        if expr.span.bytes().contains(&span.bytes().start) {
            return Err(refusal.at(span).into());
        }
        Err(refusal.at(&expr.span).with_label(span, "read here").into())
    }

    fn refusal(&self, symbol: SymbolId) -> Option<Diagnostic> {
        let symbol = &self.task.symbols[symbol];
        let (why, help) = match (symbol.role, self.access) {
            (Role::Constant, _) | (_, Access::Tallies) => return None,
            (_, Access::Constants) => (
                "can change, and a fixed value is needed here",
                "use numbers, constants and tables; `define` names a formula that reads the state",
            ),
            (Role::Tally, _) => (
                "is a tally, which is not part of the state",
                "only columns and other tallies can read it; a `var` can be read anywhere",
            ),
            _ => return None,
        };
        Some(Diagnostic::error(format!("`{}` {why}", symbol.name)).with_help(help))
    }
}
