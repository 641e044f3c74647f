//! Fluents that are read, but never given a value.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::operators_of;
use crate::ground::Grounding;
use crate::limits;
use crate::model::{
    Action, ActionId, Binding, Change, Dialect, Effect, Expr, ExprKind, Param, Sort, SymbolId,
    Task, Values, Variable,
};
use crate::source::text::plural;
use crate::source::{Diagnostic, Span};

pub fn fluents(ground: &Grounding) -> impl Iterator<Item = Diagnostic> {
    let task = &*ground.task;
    let mut is_started = vec![false; task.symbols.len()];
    task.initial.iter().for_each(|(variable, _)| is_started[variable.symbol] = true);
    let reads = UnsetReads::find(ground, &is_started);
    SymbolId::all(task.symbols.len()).filter_map(move |id| {
        let symbol = &task.symbols[id];
        let mut unset = reads.iter().filter(|(variable, _)| variable.symbol == id);
        let (first, span) = unset.next()?;
        let example = task.show_variable(first);
        let unset = unset.count();
        if symbol.params.len() > 1 && is_started[id] {
            return partial_table(task, first, unset, span);
        }
        let name = match unset {
            _ if !is_started[id] => format!("`{}`", symbol.name),
            0 => format!("`{example}`"),
            more => format!("`{example}`, like {},", plural(more, "other")),
        };
        let help =
            format!("no comparison, cost or effect can use it; add `(= {example} 0)` to `:init`");
        let warning = Diagnostic::warning(format!("{name} is read, but never initialised"));
        Some(warning.at(span).with_help(help))
    })
}

/// A table may be sparse on purpose, to rule calls out. That is not so where a static precondition
/// already does that job, or where it has more entries than it lacks and no other number does.
fn partial_table(task: &Task, first: &Variable, others: usize, span: &Span) -> Option<Diagnostic> {
    let (symbol, changing) = (first.symbol, task.changing_symbols());
    let is_guarded = |action: &Action, is_guard: &dyn Fn(&Expr) -> bool| {
        let mut reads = Vec::new();
        for expr in action.expressions() {
            expr.visit(&mut |it| {
                reads.extend(
                    matches!(it.kind, ExprKind::Read(read, _) if read == symbol).then_some(it),
                )
            });
        }
        let guards = |read: &Expr, guard: &Expr| {
            is_guard(guard)
                && action.params.iter().all(|it| !read.reads_param(it) || guard.reads_param(it))
        };
        reads.iter().any(|read| action.precondition.conjuncts().iter().any(|it| guards(read, it)))
    };
    let given = task.initial.iter().filter(|(variable, _)| variable.symbol == symbol).count();
    let is_static = |it: &Expr| matches!(it.kind, ExprKind::Read(..)) && it.is_fixed(&changing);
    let tests_another = |it: &Expr| {
        let read = it.symbols();
        matches!(it.kind, ExprKind::Compare(..)) && !read.is_empty() && !read.contains(&symbol)
    };
    let has = |guard: &dyn Fn(&Expr) -> bool| task.actions.iter().any(|it| is_guarded(it, guard));
    (has(&is_static) || others < given && !has(&tests_another)).then_some(())?;

    let (name, example) = (&task.symbols[symbol].name, task.show_variable(first));
    let like =
        if others > 0 { format!(", nor for {}", plural(others, "other")) } else { String::new() };
    let message = format!("`{name}` is given for only some arguments: not for {example}{like}");
    let mirror = Variable { symbol, args: first.args.iter().rev().copied().collect() };
    let advice = match task.initial.read(symbol, &mirror.args) {
        Some(value) => format!(
            "{} gives one direction only, so add `(= {example} {value})`",
            task.show_variable(&mirror)
        ),
        None => format!("add `(= {example} VALUE)`"),
    };
    let help =
        format!("an action that reads a missing value silently never applies; {advice} to `:init`");
    Some(span.warning(message).with_help(help))
}

/// The actions that read or change any of some symbols.
fn users(task: &Task, is_wanted: impl Fn(SymbolId) -> bool) -> Vec<ActionId> {
    let is_user = |id: &ActionId| {
        let action = &task.actions[*id];
        action.expressions().iter().any(|expr| expr.symbols().into_iter().any(&is_wanted))
            || action.assignments().iter().any(|effect| is_wanted(effect.symbol))
    };
    task.action_ids().take_while(|_| limits::spend(1).is_ok()).filter(is_user).collect()
}

/// Whether an action that reads a symbol has calls that did not become operators.
fn loses_calls(ground: &Grounding, symbol: SymbolId) -> bool {
    users(&ground.task, |it| it == symbol).into_iter().any(|id| {
        let mut kept =
            Vec::from_iter(operators_of(ground, id).map(|it| &ground.operators[it].call));
        kept.dedup();
        limits::spend(kept.len()).is_ok() && ground.reachable_calls(id).count() > kept.len()
    })
}

/// Collects the variables without a value that the goal, a rule or a reachable call reads.
struct UnsetReads<'a> {
    task: &'a Task,
    changing: Vec<bool>,
    /// For each symbol, whether a missing value is worth a warning.
    is_suspect: Vec<bool>,
    found: BTreeMap<Variable, &'a Span>,
}

impl<'a> UnsetReads<'a> {
    fn find(ground: &'a Grounding, is_started: &[bool]) -> BTreeMap<Variable, &'a Span> {
        let task = &*ground.task;
        let lacks_a_value = |id: SymbolId| match task.symbols[id].params[..] {
            _ if task.dialect != Dialect::Pddl || task.symbols[id].sort != Sort::Number => false,
            _ if !is_started[id] => true,
            [ty] => task.types[ty].members.iter().any(|&o| task.initial.read(id, &[o]).is_none()),
            [] => false,
            _ => loses_calls(ground, id),
        };
        let mut is_suspect: Vec<_> = SymbolId::all(task.symbols.len()).map(lacks_a_value).collect();
        for effect in task.actions.iter().flat_map(|action| action.assignments()) {
            is_suspect[effect.symbol] &= effect.change != Change::Set;
        }
        if !is_suspect.contains(&true) {
            return BTreeMap::new();
        }
        let (changing, users) = (task.changing_symbols(), users(task, |it| is_suspect[it]));
        let mut reads = Self { task, changing, is_suspect, found: BTreeMap::new() };
        let calls = users.into_iter().flat_map(|id| ground.reachable_calls(id));
        for call in calls.take_while(|_| limits::spend(4).is_ok()) {
            let (action, binding) = (&task.actions[call.action], &mut Binding::of(&call.args));
            reads.expr(&action.precondition, binding);
            reads.effects(&action.effects, binding);
            reads.expr(&action.cost, binding);
        }
        for rule in task.strata.iter().flatten() {
            reads.each(&rule.params, &mut Binding::default(), |reads, b| reads.expr(&rule.body, b));
        }
        reads.expr(&task.goal, &mut Binding::default());
        reads.found
    }

    fn effects(&mut self, effects: &'a [Effect], binding: &mut Binding) {
        for effect in effects {
            match effect {
                Effect::Assign(effect) => {
                    self.read(effect.symbol, &effect.args, binding, &effect.span);
                    self.expr(&effect.value, binding);
                }
                Effect::When(condition, _) if self.is_settled(condition, false, binding) => {}
                Effect::When(condition, inner) => {
                    self.expr(condition, binding);
                    self.effects(inner, binding);
                }
                Effect::ForAll(params, inner) => {
                    self.each(params, binding, |reads, binding| reads.effects(inner, binding));
                }
            }
        }
    }

    fn expr(&mut self, expr: &'a Expr, binding: &mut Binding) {
        if !expr.symbols().into_iter().any(|symbol| self.is_suspect[symbol]) {
            return;
        }
        match &expr.kind {
            ExprKind::Read(symbol, args) => self.read(*symbol, args, binding, &expr.span),
            ExprKind::And(_) if self.is_settled(expr, false, binding) => {}
            ExprKind::Or(_) if self.is_settled(expr, true, binding) => {}
            ExprKind::Over { params, body, .. } => {
                self.each(params, binding, |reads, binding| reads.expr(body, binding));
            }
            _ => expr.children().for_each(|child| self.expr(child, binding)),
        }
    }

    /// Whether static facts give a condition this outcome, as `(imply (parcel ?x) …)` may be.
    fn is_settled(&self, condition: &Expr, outcome: bool, binding: &mut Binding) -> bool {
        match (&condition.kind, outcome) {
            (ExprKind::And(parts), false) | (ExprKind::Or(parts), true) => {
                parts.iter().any(|part| self.is_settled(part, outcome, binding))
            }
            (ExprKind::Not(inner), _) => self.is_settled(inner, !outcome, binding),
            _ => {
                condition.is_fixed(&self.changing)
                    && self.task.eval(condition, &self.task.initial, binding) == f64::from(outcome)
            }
        }
    }

    fn read(&mut self, symbol: SymbolId, args: &[Expr], binding: &mut Binding, span: &'a Span) {
        if self.is_suspect[symbol]
            && let Some(args) = self.task.eval_args(args, &self.task.initial, binding)
            && self.task.initial.read(symbol, &args).is_none()
            // Nobody misses the distance from a place to itself.
            && !matches!(args[..], [from, to] if from == to)
        {
            self.found.entry(Variable { symbol, args }).or_insert(span);
        }
    }

    fn each(
        &mut self,
        params: &[Param],
        binding: &mut Binding,
        visit: impl Fn(&mut Self, &mut Binding),
    ) {
        let _ = self.task.for_each_binding(params, binding, &mut |binding| {
            visit(self, binding);
            ControlFlow::<()>::Continue(())
        });
    }
}
