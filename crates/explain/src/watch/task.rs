//! A call as a planning task. It keeps the game's names, and the positions of the actions.
//!
//! A variable that holds strings is an enumeration of all those that the call mentions. A fact or
//! a number that may have no value has a second fact, which says whether it is set.

use super::Arithmetic;
use super::call::{Call, Condition, Test, Value};
use super::usage::Usage;
use crate::limits;
use crate::model::{
    Action, Assignment, Change, Comparison, Dialect, Effect, Expr, ExprKind, Object, ObjectId,
    Sort, Symbol, SymbolId, Task, Type, TypeId, Variable,
};
use crate::source::{Source, Span};

/// The member that an enumeration holds when the state leaves it out.
const UNSET: &str = "unset";

impl Call {
    /// At a limit it lacks some of its actions. The call must not be partial.
    pub fn task(&self) -> Task {
        self.task_in(Arithmetic::Fractions)
    }

    pub(super) fn task_in(&self, arithmetic: Arithmetic) -> Task {
        let span = Source::new("capture", "").span(0..0);
        let task = Task::empty(Dialect::Goap, &span);
        let usage = Usage::of(self).expect("a call is checked when it is read");
        let mut builder = Builder { usage, task, span, arithmetic, is_set: Vec::new() };
        builder.declare_variables(self);
        for given in self.domain.actions.iter().take_while(|_| limits::spend(4).is_ok()) {
            let mut action = Action::new(&given.name, Vec::new(), &builder.span);
            action.cost.kind = ExprKind::Number(given.cost);
            action.precondition = builder.condition(&given.when);
            for (name, change, value) in &given.then {
                let Some(symbol) = builder.symbol(name) else { continue };
                action.effects.push(builder.assignment(symbol, *change, value));
                let has_value = Value::Truth(*value != Value::Null);
                let flag = builder.is_set[symbol.index()];
                action
                    .effects
                    .extend(flag.map(|it| builder.assignment(it, Change::Set, &has_value)));
            }
            builder.task.actions.push(action);
        }
        Task { goal: builder.condition(&self.goal.when), ..builder.task }
    }
}

struct Builder<'a> {
    usage: Usage<'a>,
    task: Task,
    span: Span,
    arithmetic: Arithmetic,
    /// For each variable, the fact that says whether it is set, if it needs one.
    is_set: Vec<Option<SymbolId>>,
}

impl Builder<'_> {
    fn declare_variables(&mut self, call: &Call) {
        for (id, (&name, used)) in SymbolId::all(self.usage.0.len()).zip(&self.usage.0) {
            let start = call.state.get(name);
            let sort = if !used.members.is_empty() {
                let unset = (start.is_none() || used.may_be_unset).then_some(UNSET);
                let members = used.members.iter().copied().chain(unset);
                Sort::Object(add_type(&mut self.task, name, members, &self.span))
            } else if used.is_number() {
                Sort::Number
            } else {
                Sort::Truth
            };
            let round = |bound| self.arithmetic.round(bound);
            let range = call
                .domain
                .ranges
                .get(name)
                .map(|&(low, high)| (round(low), round(high).max(round(low))));
            self.task.symbols.push(Symbol { range, ..Symbol::new(name, vec![], sort, &self.span) });
            let value = self.number(id, start.unwrap_or(&Value::Null));
            let value = range.map_or(value, |(low, high)| value.clamp(low, high));
            self.task.set_initial(Variable::new(id, &[]), value);
        }
        for (&name, used) in &self.usage.0 {
            let id = SymbolId::new(self.task.symbols.len());
            let needs_flag = used.may_be_unset && used.members.is_empty();
            self.is_set.push(needs_flag.then_some(id));
            if needs_flag {
                self.task.symbols.push(Symbol::new(
                    format!("{name} is set"),
                    vec![],
                    Sort::Truth,
                    &self.span,
                ));
                self.task.set_initial(Variable::new(id, &[]), call.state.contains_key(name).into());
            }
        }
    }

    /// `None` only for a variable that no test reads.
    fn symbol(&self, name: &str) -> Option<SymbolId> {
        self.usage.0.get_index_of(name).map(SymbolId::new)
    }

    /// A value of a variable, as the model stores it.
    fn number(&self, symbol: SymbolId, value: &Value) -> f64 {
        let Sort::Object(ty) = self.task.symbols[symbol].sort else {
            return self.arithmetic.round(value.number().unwrap_or(0.0));
        };
        let members = &self.usage.0[symbol.index()].members;
        let position =
            if let Value::Name(name) = value { members.get_index_of(&name[..]) } else { None };
        self.task.types[ty].members[position.unwrap_or(members.len())].value()
    }

    fn assignment(&self, symbol: SymbolId, change: Change, value: &Value) -> Effect {
        let (value, span) = (self.literal(symbol, value), self.span.clone());
        Effect::Assign(Assignment { symbol, args: Vec::new(), change, value, span })
    }

    fn literal(&self, symbol: SymbolId, value: &Value) -> Expr {
        self.expr(ExprKind::literal(self.task.symbols[symbol].sort, self.number(symbol, value)))
    }

    fn condition(&self, alternatives: &Condition) -> Expr {
        let all =
            |tests: &Vec<Test>| self.join(true, tests.iter().map(|it| self.test(it)).collect());
        self.join(false, alternatives.iter().map(all).collect())
    }

    fn test(&self, test: &Test) -> Expr {
        let symbol = |name| self.symbol(name).expect("a variable that is read is kept");
        let read = |symbol| self.expr(ExprKind::Read(symbol, Vec::new()));
        let (own, is_unequal) = (symbol(&test.variable), test.comparison == Comparison::Unequal);
        let is = |expr: Expr, holds: bool| if holds { expr } else { expr.negated() };
        let with =
            |other| self.expr(ExprKind::Compare(test.comparison, Box::new([read(own), other])));
        let compare = |value: &Value| {
            let plain = match (value, self.is_set[own.index()], self.task.symbols[own].sort) {
                (Value::Null, Some(flag), _) => return is(read(flag), is_unequal),
                (Value::Key(_), ..) => with(read(symbol(test.keys().last().unwrap_or_default()))),
                (.., Sort::Truth) => is(read(own), (value.number() == Some(1.0)) != is_unequal),
                _ => with(self.literal(own, value)),
            };
            // What has no value passes only `!=`.
            let flags = test.keys().filter_map(|key| self.is_set[symbol(key).index()]);
            self.join(
                !is_unequal,
                flags.map(|it| is(read(it), !is_unequal)).chain([plain]).collect(),
            )
        };
        self.join(false, test.values.iter().map(compare).collect())
    }

    /// `and` if `all`, else `or`.
    fn join(&self, all: bool, mut parts: Vec<Expr>) -> Expr {
        match parts.len() {
            0 => self.expr(ExprKind::Truth(all)),
            1 => parts.remove(0),
            _ => self.expr(if all { ExprKind::And(parts) } else { ExprKind::Or(parts) }),
        }
    }

    fn expr(&self, kind: ExprKind) -> Expr {
        Expr::new(kind, &self.span)
    }
}

/// The type takes its variable's name.
fn add_type<'a>(
    task: &mut Task,
    variable: &str,
    members: impl Iterator<Item = &'a str>,
    span: &Span,
) -> TypeId {
    let first = task.objects.len();
    task.objects.extend(members.map(|it| Object { name: it.into(), span: span.clone() }));
    let members = (first..task.objects.len()).map(ObjectId::new).collect();
    task.types.push(Type { name: variable.into(), members });
    TypeId::new(task.types.len() - 1)
}
