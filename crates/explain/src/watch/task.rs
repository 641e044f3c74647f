//! A call as a planning task. It keeps the game's names, and the positions of the actions.
//!
//! A variable's sort follows from the values that it is given, tested for and set to. One that
//! holds strings is an enumeration of all those that the call mentions.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::call::{Call, Condition, Test, Value};
use super::parse::{Parsed, refuse};
use crate::limits;
use crate::model::{
    Action, Assignment, Comparison, Dialect, Effect, Expr, ExprKind, Object, ObjectId, Sort,
    Symbol, SymbolId, Task, Type, TypeId, Variable,
};
use crate::source::{Source, Span};

/// The member that an enumeration holds when the state leaves it out.
const UNSET: &str = "unset";

/// How a call uses each of its variables, in the order in which they appear.
pub struct Usage<'a>(IndexMap<&'a str, Use<'a>, FxBuildHasher>);

struct Use<'a> {
    sample: &'a Value,
    members: IndexSet<&'a str, FxBuildHasher>,
}

impl<'a> Usage<'a> {
    /// Refuses a variable that has values of two sorts, or starts outside its range.
    pub fn of(call: &'a Call) -> Parsed<Self> {
        let mut usage = Self(IndexMap::default());
        call.state.iter().try_for_each(|(name, value)| usage.add(name, value))?;
        for action in &call.domain.actions {
            usage.add_tests(&action.when)?;
            action.then.iter().try_for_each(|(name, _, value)| usage.add(name, value))?;
        }
        usage.add_tests(&call.goal.when)?;
        for (name, &(low, high)) in &call.domain.ranges {
            const ZERO: &Value = &Value::Number(0.0);
            usage.add(name, ZERO)?;
            if let Value::Number(value) = call.state.get(name).unwrap_or(ZERO)
                && !(low..=high).contains(value)
            {
                let message = format!("`{name}` is {value}, outside its range of {low} to {high}");
                return refuse(message, "widen the range, or clamp the value in the game");
            }
        }
        Ok(usage)
    }

    fn add_tests(&mut self, condition: &'a Condition) -> Parsed<()> {
        let mut tests = condition.iter().flatten();
        tests
            .try_for_each(|test| test.values.iter().try_for_each(|it| self.add(&test.variable, it)))
    }

    fn add(&mut self, name: &'a str, value: &'a Value) -> Parsed<()> {
        let known =
            self.0.entry(name).or_insert(Use { sample: value, members: IndexSet::default() });
        if std::mem::discriminant(known.sample) != std::mem::discriminant(value) {
            let [one, other] = [known.sample, value].map(|it| match it {
                Value::Truth(_) => "true or false",
                Value::Number(_) => "a number",
                Value::Name(_) => "a string",
            });
            let message = format!("`{name}` is {one} in one place, and {other} in another");
            return refuse(message, "write it the same way in the state, the goal and the actions");
        }
        if let Value::Name(member) = value {
            known.members.insert(member);
        }
        Ok(())
    }
}

impl Call {
    /// At a limit it lacks some of its actions.
    pub fn task(&self) -> Task {
        let span = Source::new("capture", "").span(0..0);
        let task = Task::empty(Dialect::Goap, &span);
        let usage = Usage::of(self).expect("a call is checked when it is read");
        let mut builder = Builder { usage, task, span };
        builder.declare_variables(self);
        for given in self.domain.actions.iter().take_while(|_| limits::spend(4).is_ok()) {
            let mut action = Action::new(&given.name, Vec::new(), &builder.span);
            action.cost.kind = ExprKind::Number(given.cost);
            action.precondition = builder.condition(&given.when);
            for (name, change, value) in &given.then {
                let (symbol, span) = (builder.symbol(name), builder.span.clone());
                let (value, args) = (builder.literal(symbol, value), Vec::new());
                let assignment = Assignment { symbol, args, change: *change, value, span };
                action.effects.push(Effect::Assign(assignment));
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
}

impl Builder<'_> {
    fn declare_variables(&mut self, call: &Call) {
        for (id, (&name, used)) in SymbolId::all(self.usage.0.len()).zip(&self.usage.0) {
            let start = call.state.get(name);
            let sort = match used.sample {
                Value::Truth(_) => Sort::Truth,
                Value::Number(_) => Sort::Number,
                Value::Name(_) => {
                    let members = used.members.iter().copied();
                    let members = members.chain(start.is_none().then_some(UNSET));
                    Sort::Object(add_type(&mut self.task, name, members, &self.span))
                }
            };
            let range = call.domain.ranges.get(name).copied();
            self.task.symbols.push(Symbol { range, ..Symbol::new(name, vec![], sort, &self.span) });
            let value = match (start, sort) {
                (Some(value), _) => self.number(id, value),
                (None, Sort::Object(ty)) => self.task.types[ty].members[used.members.len()].value(),
                (None, _) => 0.0,
            };
            self.task.set_initial(Variable::new(id, &[]), value);
        }
    }

    fn symbol(&self, name: &str) -> SymbolId {
        SymbolId::new(self.usage.0.get_index_of(name).expect("every name has been seen"))
    }

    /// A value of a variable, as the model stores it.
    fn number(&self, symbol: SymbolId, value: &Value) -> f64 {
        match (value, self.task.symbols[symbol].sort) {
            (Value::Truth(holds), _) => f64::from(*holds),
            (Value::Number(number), _) => *number,
            (Value::Name(name), Sort::Object(ty)) => {
                let position = self.usage.0[symbol.index()].members.get_index_of(name.as_str());
                self.task.types[ty].members[position.expect("every member has been seen")].value()
            }
            (Value::Name(_), _) => unreachable!("a variable has values of one sort"),
        }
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
        let compare = |value: &Value| {
            let symbol = self.symbol(&test.variable);
            let read = self.expr(ExprKind::Read(symbol, Vec::new()));
            match value {
                Value::Truth(holds) if *holds == (test.comparison == Comparison::Equal) => read,
                Value::Truth(_) => read.negated(),
                _ => {
                    let sides = Box::new([read, self.literal(symbol, value)]);
                    self.expr(ExprKind::Compare(test.comparison, sides))
                }
            }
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
