//! The problem: its start, its goal, and whether it is meant for this domain.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Lowering;
use super::actions::not_one_value;
use super::timed_literals::is_timed_literal;
use crate::limits;
use crate::model::Rounded;
use crate::model::{Binding, Expr, Role, Sort, SymbolId, Task, Variable, World};
use crate::pddl::outline::DefineBlock;
use crate::pddl::syntax::Sexpr;
use crate::source::{Diagnostic, Span};

impl<'a> Lowering<'a> {
    pub(super) fn problem(&mut self, problem: &DefineBlock<'a>, domain: &DefineBlock<'a>) {
        self.task.presentation.title = format!("{}: {}", domain.name.text(), problem.name.text());
        let (mut denied, mut timed) = (FxHashMap::default(), Vec::new());
        for section in problem.sections(":init") {
            section.body.iter().for_each(|fact| _ = self.fact(fact, &mut denied, &mut timed));
        }
        self.timed_literals(timed);
        let true_facts = self.task.initial.iter();
        let contradicted = true_facts.filter_map(|(fact, _)| denied.get(fact));
        if let Some(denial) = contradicted.min_by_key(|denial| denial.span.bytes().start) {
            let error = denial.error("`:init` says that this is both true and false");
            self.sink.add(error.with_help("remove one of the two"));
        }
        self.goal(problem);
        self.refuse_timed_derived_goal();
        let metric = problem.single(":metric", &mut self.sink);
        self.metric(metric);
        self.match_names(problem, domain);
    }

    fn fact(
        &mut self,
        form: &'a Sexpr,
        denied: &mut FxHashMap<Variable, &'a Sexpr>,
        timed: &mut Vec<&'a Sexpr>,
    ) -> Option<()> {
        if is_timed_literal(form) {
            timed.push(form);
            return Some(());
        }
        match form.call().filter(|_| !self.is_plain_atom(form)) {
            Some((and, facts)) if and.is("and") => {
                facts.iter().for_each(|fact| _ = self.fact(fact, denied, timed));
            }
            Some((not, [atom])) if not.is("not") => {
                denied.insert(self.ground_atom(atom, Sort::Truth)?, form);
            }
            Some((equals, _)) if equals.is("=") => self.initial_value(form)?,
            Some((head, _))
                if head.is_any(&["or", "forall", "exists", "imply", "when", "assign"]) =>
            {
                let error = head.error(format!("`{}` cannot stand in `:init`", head.text()));
                let help = "list each true atom, and each value as `(= (name ...) NUMBER)`";
                return self.sink.fail(error.with_help(help));
            }
            _ if form.items().is_some_and(<[_]>::is_empty) => {}
            _ => {
                let atom = self.ground_atom(form, Sort::Truth)?;
                self.task.initial.insert(atom, 1.0);
            }
        }
        Some(())
    }

    fn initial_value(&mut self, form: &'a Sexpr) -> Option<()> {
        let [fluent, value] = self.operands(form, "(function ...) NUMBER")?;
        if self.is_undeclared_cost(fluent) || self.is_leftover(fluent) {
            return None;
        }
        let (variable, expr) = (self.ground_atom(fluent, Sort::Number)?, self.number(value)?);
        let result: Rounded = self.task.eval_as(&expr, &World::default(), &mut Binding::default());
        let number = result.into_constant() + 0.0;
        if !result.is_close() {
            return self.sink.fail(Task::lost_to_rounding(&expr));
        } else if number.is_nan() {
            let help = "a starting value cannot depend on a function, or divide by zero";
            return self.sink.fail(value.is_not("a number").with_help(help));
        }
        let earlier = self.task.initial.insert(variable.clone(), number)?;
        (earlier != number).then_some(())?;
        let name = self.task.show_variable(&variable);
        let error = form.error(format!("`{name}` is given two values, {earlier} and {number}"));
        self.sink.fail(error.with_help("remove one of the two"))
    }

    /// Competition problems set functions that their domain has dropped. Nothing can read one, so
    /// it earns only a warning, unless it looks like a typo.
    fn is_leftover(&mut self, fluent: &Sexpr) -> bool {
        let Some((name, _)) = fluent.call() else { return false };
        let key = name.key();
        if self.functions.contains_key(&key) || self.predicates.contains_key(&key) {
            return false;
        }
        if !self.sink.has_many_warnings() && self.sink.is_new("leftover", &key) {
            if self.nearest_symbol(&key, Sort::Number).is_some() {
                return false;
            }
            let message =
                format!("there is no function `{}`, so its value is ignored", name.text());
            let help = "declare it in the domain's `:functions`, or remove it";
            self.sink.add(name.warning(message).with_help(help));
        }
        true
    }

    pub(super) fn ground_atom(&mut self, form: &'a Sexpr, sort: Sort) -> Option<Variable> {
        limits::spend(1).ok()?;
        let (symbol, args) = self.atom(form, sort)?;
        if self.task.symbols[symbol].role == Role::Derived {
            let name = &self.task.symbols[symbol].name;
            let error = form.error(format!("`{name}` is derived, so `:init` cannot set it"));
            return self.sink.fail(error.with_help("list what its `:derived` rule reads"));
        }
        self.variable(symbol, &args)
    }

    /// The variable that a symbol and some objects name.
    pub(super) fn variable(&self, symbol: SymbolId, args: &[Expr]) -> Option<Variable> {
        let args = self.task.eval_args(args, &World::default(), &mut Binding::default())?;
        Some(Variable { symbol, args })
    }

    fn goal(&mut self, problem: &DefineBlock<'a>) -> Option<()> {
        let Some(section) = problem.single(":goal", &mut self.sink) else {
            let error = problem.name.error("this problem has no `:goal`");
            return self.sink.fail(error.with_help("add `(:goal (and ...))`"));
        };
        if let Some(error) = not_one_value(section) {
            return self.sink.fail(error);
        }
        self.task.goal = self.condition(section.body.first()?)?;
        Some(())
    }

    /// With the wrong domain file, only the name is reported, since other errors follow from it.
    fn match_names(&mut self, problem: &DefineBlock<'a>, domain: &DefineBlock<'a>) -> Option<()> {
        let section = problem.single(":domain", &mut self.sink)?;
        let [name] = section.body else {
            return self.sink.fail(section.keyword.error("`:domain` takes one name"));
        };
        (name.key() != domain.name.key()).then_some(())?;
        let (wanted, given) = (name.text(), domain.name.text());
        let message = format!("the problem is for the domain `{wanted}`, not `{given}`");
        let (start, domain_start) =
            (problem.name.span.bytes().start, domain.name.span.bytes().start);
        let in_problem = |span: &Span| {
            let at = span.bytes().start;
            let shares_file = Arc::ptr_eq(&name.span.source, &domain.name.span.source);
            let in_domain = shares_file && domain_start > start && at >= domain_start;
            Arc::ptr_eq(&span.source, &name.span.source) && at >= start && !in_domain
        };
        let is_misfit = |error: &Diagnostic| error.span.as_ref().is_some_and(in_problem);
        let type_errors = self.sink.errors.extract(is_misfit);
        let first = type_errors.first().and_then(|it| Some((it.span.as_ref()?, &it.message)));
        let diagnostic = match first {
            Some((span, offender)) => (name.error(message).with_label(span, offender))
                .with_help("it does not fit this domain either; is this the right domain file?"),
            None => {
                name.warning(message).with_help(format!("it fits, so write `(:domain {given})`"))
            }
        };
        self.sink.fail(diagnostic.with_label(&domain.name.span, "the domain that was given"))
    }
}
