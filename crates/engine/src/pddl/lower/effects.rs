//! What an action changes.

use super::Lowering;
use crate::model::{Assignment, Binary, Change, Effect, Expr, ExprKind, Role, Sort, Symbol};
use crate::pddl::syntax::Sexpr;

impl<'a> Lowering<'a> {
    /// The effects that could be read, with every `and` flattened.
    pub(super) fn effects(&mut self, form: &'a Sexpr) -> Vec<Effect> {
        match form.call() {
            Some((and, parts)) if and.is("and") => {
                parts.iter().flat_map(|p| self.effects(p)).collect()
            }
            _ if form.items().is_some_and(<[_]>::is_empty) => Vec::new(),
            _ => self.effect(form).into_iter().collect(),
        }
    }

    fn effect(&mut self, form: &'a Sexpr) -> Option<Effect> {
        let Some((head, _)) = form.call().filter(|_| !self.is_plain_atom(form)) else {
            return self.literal(form, form, true);
        };
        let help = match head.key().as_ref() {
            "not" => {
                let [atom] = self.operands(form, "(name ...)")?;
                return self.literal(form, atom, false);
            }
            "when" => {
                self.require(":conditional-effects", head);
                let [condition, inner] = self.operands(form, "CONDITION EFFECT")?;
                let (condition, inner) = (self.condition(condition), self.effects(inner));
                return Some(Effect::When(condition?, inner));
            }
            "forall" => {
                self.require(":conditional-effects", head);
                let [variables, inner] = self.operands(form, "(?x - type) EFFECT")?;
                let params = self.variable_list(variables)?;
                let inner = self.quantified(&params, |this| this.effects(inner));
                return Some(Effect::ForAll(params, inner));
            }
            "increase" | "decrease" | "assign" | "scale-up" | "scale-down" => {
                return self.numeric_effect(form, head);
            }
            "or" | "exists" => {
                "an effect says exactly what happens; write one action for each case"
            }
            "imply" => "write `(when CONDITION EFFECT)`",
            "=" => "set a function with `(assign (name ...) VALUE)`",
            "<" | "<=" | ">" | ">=" => "move it to `:precondition`",
            _ => return self.literal(form, form, true),
        };
        let error = head.error(format!("`{}` is a condition, not an effect", head.text()));
        self.sink.fail(error.with_help(help))
    }

    fn literal(&mut self, form: &Sexpr, atom: &'a Sexpr, truth: bool) -> Option<Effect> {
        if let Some((head, _)) = atom.call()
            && head.is_any(&["and", "or", "not", "forall", "exists", "when", "="])
            && !self.is_plain_atom(atom)
        {
            let error = head.error("in an effect, `not` takes a single atom");
            return self.sink.fail(error.with_help("write `(and (not (a)) (not (b)))`"));
        }
        let (symbol, args) = self.atom(atom, Sort::Truth)?;
        let Symbol { role, name, .. } = &self.task.symbols[symbol];
        if *role == Role::Derived {
            let error = atom.error(format!("`{name}` is derived, so no action can change it"));
            return self.sink.fail(error.with_help("change what its `:derived` rule reads"));
        }
        let (value, span) = (Expr::new(ExprKind::Truth(truth), &form.span), form.span.clone());
        Some(Effect::Assign(Assignment { symbol, args, change: Change::Set, value, span }))
    }

    fn numeric_effect(&mut self, form: &'a Sexpr, head: &Sexpr) -> Option<Effect> {
        let [target, amount] = self.operands(form, "(function ...) VALUE")?;
        if self.is_undeclared_cost(target) {
            return None;
        }
        let is_cost = head.is("increase") && target.call().is_some_and(|(f, _)| f.is("total-cost"));
        self.require(if is_cost { ":action-costs" } else { ":numeric-fluents" }, head);
        let (fluent, amount) = (self.atom(target, Sort::Number), self.number(amount));
        let ((symbol, args), amount) = (fluent?, amount?);
        let scaled = |op, factor| {
            let old = Expr::new(ExprKind::Read(symbol, args.clone()), &target.span);
            Expr::new(ExprKind::Fold(op, vec![old, factor]), &form.span)
        };
        let (change, value) = match head.key().as_ref() {
            "increase" => (Change::Increase, amount),
            "decrease" => (Change::Decrease, amount),
            "scale-up" => (Change::Set, scaled(Binary::Multiply, amount)),
            "scale-down" => (Change::Set, scaled(Binary::Divide, amount)),
            _ => (Change::Set, amount),
        };
        Some(Effect::Assign(Assignment { symbol, args, change, value, span: form.span.clone() }))
    }
}
