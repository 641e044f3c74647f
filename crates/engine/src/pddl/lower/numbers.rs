//! Numeric expressions.

use super::Lowering;
use crate::model::{Binary, Expr, ExprKind, Sort, Unary};
use crate::pddl::syntax::Sexpr;
use crate::pddl::unsupported;

impl<'a> Lowering<'a> {
    pub(super) fn number(&mut self, form: &'a Sexpr) -> Option<Expr> {
        let Some((head, operands)) = form.call() else { return self.bare_number(form) };
        let kind = match (head.text(), operands) {
            ("-", [inner]) => ExprKind::Unary(Unary::Negate, Box::new(self.number(inner)?)),
            ("+", [_, ..]) => ExprKind::Fold(Binary::Add, self.each(operands, Self::number)?),
            ("*", [_, ..]) => ExprKind::Fold(Binary::Multiply, self.each(operands, Self::number)?),
            (sign @ ("+" | "*" | "-" | "/"), _) => {
                let operands: &[Sexpr; 2] = self.operands(form, "A B")?;
                let op = if sign == "-" { Binary::Subtract } else { Binary::Divide };
                ExprKind::Fold(op, self.each(operands, Self::number)?)
            }
            (_, []) if head.number().is_some() => return self.bare_number(head),
            _ => return self.read(form, Sort::Number),
        };
        Some(Expr::new(kind, &form.span))
    }

    fn bare_number(&mut self, node: &'a Sexpr) -> Option<Expr> {
        let error = match node.number() {
            Some(value) if value.is_finite() => {
                return Some(Expr::new(ExprKind::Number(value), &node.span));
            }
            Some(_) => node.error("this number is too large").with_help("numbers end near 1e308"),
            None if node.is("?duration") => return self.duration_variable(node),
            // Its declaration as `?n - number` is the mistake, and has been reported.
            None if self.sink.was_reported("numeric variable", node.text()) => return None,
            None if self.is_like_function(node) => return self.read(node, Sort::Number),
            None => unsupported::introduced_by(node).unwrap_or_else(|| {
                let help = match node.items() {
                    Some(_) => "the operator comes first, as in `(+ (fuel ?t) 1)`",
                    None if node.is_variable() => {
                        "a variable stands for an object; read a function of it, as in `(fuel ?t)`"
                    }
                    None => "write a number such as `2.5`, or a function such as `(fuel ?t)`",
                };
                node.is_not("a number").with_help(help)
            }),
        };
        self.sink.fail(error)
    }

    fn is_like_function(&self, node: &Sexpr) -> bool {
        let is_near = || self.nearest_symbol(node.text(), Sort::Number).is_some();
        self.functions.contains_key(&node.key())
            || node.is_word() && !node.is_variable() && !self.sink.is_full() && is_near()
    }

    /// Whether this is `total-cost` though no such function is declared, which earns one warning.
    pub(super) fn is_undeclared_cost(&mut self, fluent: &Sexpr) -> bool {
        let name = fluent.call().map_or(fluent, |(name, _)| name);
        let is_undeclared = name.is("total-cost") && !self.functions.contains_key("total-cost");
        if is_undeclared && self.sink.is_new("undeclared", "total-cost") {
            let warning = name.warning("`total-cost` is not declared, so every action costs 1");
            self.sink.add(warning.with_help("add `(:functions (total-cost))` to the domain"));
        }
        is_undeclared
    }
}
