//! Preconditions, goals, and the conditions of effects and rules.

use super::Lowering;
use crate::model::{Aggregate, Comparison, Expr, ExprKind, Sort};
use crate::pddl::syntax::Sexpr;

impl<'a> Lowering<'a> {
    pub(super) fn condition(&mut self, form: &'a Sexpr) -> Option<Expr> {
        if form.items().is_some_and(<[_]>::is_empty) {
            return Some(Expr::new(ExprKind::Truth(true), &form.span));
        }
        let Some((head, operands)) = form.call().filter(|_| !self.is_plain_atom(form)) else {
            return self.read(form, Sort::Truth);
        };
        let kind = match head.key().as_ref() {
            "and" => ExprKind::And(self.each(operands, Self::condition)?),
            "or" => {
                self.require(":disjunctive-preconditions", head);
                ExprKind::Or(self.each(operands, Self::condition)?)
            }
            "not" => self.negation(form, head)?,
            "imply" => self.implication(form, head)?,
            "forall" => self.quantifier(form, head, Aggregate::All)?,
            "exists" => self.quantifier(form, head, Aggregate::Any)?,
            "=" => self.comparison(form, Comparison::Equal)?,
            "<" => self.comparison(form, Comparison::Less)?,
            "<=" => self.comparison(form, Comparison::AtMost)?,
            ">" => self.comparison(form, Comparison::Greater)?,
            ">=" => self.comparison(form, Comparison::AtLeast)?,
            "when" | "increase" | "decrease" | "assign" | "scale-up" | "scale-down" => {
                let error = head.error(format!("`{}` is an effect, not a condition", head.text()));
                let help = if head.is("when") { "use `imply`" } else { "move it to `:effect`" };
                return self.sink.fail(error.with_help(help));
            }
            _ => return self.read(form, Sort::Truth),
        };
        Some(Expr::new(kind, &form.span))
    }

    fn negation(&mut self, form: &'a Sexpr, head: &Sexpr) -> Option<ExprKind> {
        let [inner] = self.operands(form, "CONDITION")?;
        Some(match self.condition(inner)? {
            Expr { kind: ExprKind::Compare(Comparison::Equal, sides), .. } => {
                ExprKind::Compare(Comparison::Unequal, sides)
            }
            inner => {
                self.require(":negative-preconditions", head);
                ExprKind::Not(Box::new(inner))
            }
        })
    }

    fn implication(&mut self, form: &'a Sexpr, head: &Sexpr) -> Option<ExprKind> {
        self.require(":disjunctive-preconditions", head);
        let [premise, conclusion] = self.operands(form, "CONDITION CONDITION")?;
        let (test, conclusion) = (self.condition(premise), self.condition(conclusion));
        let denial = Expr::new(ExprKind::Not(Box::new(test?)), &premise.span);
        Some(ExprKind::Or(vec![denial, conclusion?]))
    }

    fn quantifier(&mut self, form: &'a Sexpr, head: &Sexpr, over: Aggregate) -> Option<ExprKind> {
        let flag = match over {
            Aggregate::All => ":universal-preconditions",
            _ => ":existential-preconditions",
        };
        self.require(flag, head);
        let [variables, body] = self.operands(form, "(?x - type) CONDITION")?;
        let params = self.variable_list(variables)?;
        let body = Box::new(self.quantified(&params, |this| this.condition(body))?);
        Some(ExprKind::Over { aggregate: over, params, filter: None, body })
    }

    fn comparison(&mut self, form: &'a Sexpr, comparison: Comparison) -> Option<ExprKind> {
        let sides: &[Sexpr; 2] = self.operands(form, "A B")?;
        let is_numeric = |side: &Sexpr| {
            let is_number = side.number().is_some() || self.functions.contains_key(&side.key());
            !side.is_word() || is_number && !self.objects.names.contains_key(&side.key())
        };
        let [left, right] = if comparison == Comparison::Equal && !sides.iter().any(is_numeric) {
            self.require(":equality", form);
            sides.each_ref().map(|side| self.term(side))
        } else {
            self.require(":numeric-fluents", form);
            sides.each_ref().map(|side| self.number(side))
        };
        Some(ExprKind::Compare(comparison, Box::new([left?, right?])))
    }
}
