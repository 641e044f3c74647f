//! A full state, and what an action does to it.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{
    Assignment, Binary, Binding, Change, Effect, Expr, GroundAction, ObjectId, Role, Sort,
    SymbolId, Task, Values, Variable,
};
use crate::sort::StableSort;
use crate::source::Error;
use crate::source::text::number;

/// Every variable that has a value. A false truth is left out, so equal states compare equal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct World(FxHashMap<Variable, f64>);

impl World {
    /// Stores a value as it is. Use [`Task::assign`] where it may be false or out of range.
    pub fn insert(&mut self, variable: Variable, value: f64) -> Option<f64> {
        self.0.insert(variable, value)
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&Variable, f64)> {
        self.0.iter().map(|(variable, &value)| (variable, value))
    }
}

impl Values for World {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        self.0.get(&Variable::new(symbol, args)).copied()
    }
}

/// A world with a few values changed, which saves copying it.
pub struct Overlay<'a> {
    base: &'a World,
    pub changes: World,
}

impl<'a> Overlay<'a> {
    pub fn on(base: &'a World) -> Self {
        Self::with(base, World::default())
    }

    pub fn with(base: &'a World, changes: World) -> Self {
        Self { base, changes }
    }
}

impl Values for Overlay<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        self.changes.read(symbol, args).or_else(|| self.base.read(symbol, args))
    }
}

/// Why an action does not apply.
#[derive(Clone, Copy, Debug)]
pub enum Refusal<'a> {
    /// The first top-level precondition that is not satisfied.
    Unmet(&'a Expr),
    UndefinedCost(&'a Expr),
    UndefinedEffect(&'a Assignment),
    /// An assignment beside another effect on the same variable.
    Conflict(&'a Assignment),
}

/// The pending change to each variable, all computed from the old state.
type Updates = FxHashMap<Variable, (Change, f64)>;

impl Task {
    /// The initial state, derived facts included.
    pub fn start(&self) -> World {
        let mut world = self.initial.clone();
        self.derive(&mut world);
        world
    }

    /// This task from another start.
    pub fn with_start(&self, start: &World) -> Self {
        let mut initial = start.clone();
        initial.0.retain(|variable, _| self.symbols[variable.symbol].role != Role::Derived);
        Self { initial, ..self.clone() }
    }

    pub fn is_goal(&self, world: &World) -> bool {
        self.value(&self.goal, world) == 1.0
    }

    /// Sets a variable, kept within its range.
    pub fn assign(&self, world: &mut World, variable: Variable, value: f64) {
        let symbol = &self.symbols[variable.symbol];
        if value.is_nan() || (symbol.sort == Sort::Truth && value == 0.0) {
            world.0.remove(&variable);
        } else {
            world.0.insert(variable, symbol.clamp(value + 0.0));
        }
    }

    pub fn set_initial(&mut self, variable: Variable, value: f64) {
        let mut initial = std::mem::take(&mut self.initial);
        self.assign(&mut initial, variable, value);
        self.initial = initial;
    }

    /// Applies an action in place and returns its cost. A refusal leaves the world untouched.
    pub fn apply(&self, world: &mut World, call: &GroundAction) -> Result<f64, Refusal<'_>> {
        let (cost, changes) = self.preview(world, call)?;
        for (variable, value) in changes {
            self.assign(world, variable, value);
        }
        self.derive(world);
        Ok(cost)
    }

    /// What an action would cost, and the value it would leave in each variable that it writes.
    pub fn preview(
        &self,
        values: &impl Values,
        call: &GroundAction,
    ) -> Result<(f64, Vec<(Variable, f64)>), Refusal<'_>> {
        let action = &self.actions[call.action];
        let binding = &mut Binding::of(&call.args);
        let conditions = action.precondition.conjuncts();
        if let Some(unmet) = conditions.into_iter().find(|c| !self.holds(c, values, binding)) {
            return Err(Refusal::Unmet(unmet));
        }
        let changes = self.changes(&action.effects, values, binding)?;
        let cost = self.eval(&action.cost, values, binding);
        if cost.is_nan() {
            return Err(Refusal::UndefinedCost(&action.cost));
        }
        Ok((cost, changes))
    }

    pub fn negative_cost(&self, call: &GroundAction, cost: f64) -> Error {
        let (name, span) = (self.show_call(call), &self.actions[call.action].span);
        if self.allows_rewards() {
            let message = format!("the action {name} earns a reward of {}", number(-cost));
            let help = "true costs, as in `audit` and `perfect`, are worked out only without \
                        rewards; `solve` finds the best plan";
            return span.error(message).with_help(help).into();
        }
        let help = match self.metric {
            Some(_) => "under `minimize` every cost is 0 or more; for rewards, write `maximize`",
            None => "A* needs every cost to be 0 or more; charge for what is given up instead",
        };
        let message = format!("the action {name} has a negative cost, {}", number(cost));
        span.error(message).with_help(help).into()
    }

    /// The value that some effects would leave in each variable that they write.
    pub fn changes<'a>(
        &'a self,
        effects: &'a [Effect],
        values: &impl Values,
        binding: &mut Binding,
    ) -> Result<Vec<(Variable, f64)>, Refusal<'a>> {
        let mut updates = Updates::default();
        if let ControlFlow::Break(refusal) = self.collect(effects, values, binding, &mut updates) {
            return Err(refusal);
        }
        let settle = |(variable, (_, value)): (Variable, (Change, f64))| {
            let value = self.symbols[variable.symbol].clamp(value + 0.0);
            (variable, value)
        };
        let mut changes: Vec<_> = updates.into_iter().map(settle).collect();
        changes.stable_sort_by(|a, b| a.0.cmp(&b.0));
        Ok(changes)
    }

    fn collect<'a>(
        &'a self,
        effects: &'a [Effect],
        values: &impl Values,
        binding: &mut Binding,
        updates: &mut Updates,
    ) -> ControlFlow<Refusal<'a>> {
        effects.iter().try_for_each(|effect| match effect {
            Effect::Assign(assignment) => self.record(assignment, values, binding, updates),
            Effect::When(condition, inner) if self.holds(condition, values, binding) => {
                self.collect(inner, values, binding, updates)
            }
            Effect::When(..) => ControlFlow::Continue(()),
            Effect::ForAll(params, inner) => self.for_each_binding(params, binding, &mut |b| {
                self.collect(inner, values, b, updates)
            }),
        })
    }

    fn record<'a>(
        &self,
        assignment: &'a Assignment,
        values: &impl Values,
        binding: &mut Binding,
        updates: &mut Updates,
    ) -> ControlFlow<Refusal<'a>> {
        let &Assignment { symbol, change, .. } = assignment;
        let Some(args) = self.eval_args(&assignment.args, values, binding) else {
            return ControlFlow::Break(Refusal::UndefinedEffect(assignment));
        };
        let operand = self.eval(&assignment.value, values, binding);
        let variable = Variable { symbol, args };
        let earlier = updates.get(&variable).copied();
        let before = earlier.map_or_else(|| self.read(values, symbol, &variable.args), |e| e.1);
        let value = match (change, earlier) {
            // Deletes apply before adds, so true wins.
            _ if self.symbols[symbol].sort == Sort::Truth => {
                f64::from(operand == 1.0 || (earlier.is_some() && before == 1.0))
            }
            (Change::Set, Some(_)) | (_, Some((Change::Set, _))) => {
                return ControlFlow::Break(Refusal::Conflict(assignment));
            }
            (Change::Set, None) => operand,
            (Change::Increase, _) => Binary::Add.apply(before, operand),
            (Change::Decrease, _) => Binary::Subtract.apply(before, operand),
        };
        if value.is_nan() && !self.depends_on_tally(assignment, &variable, operand) {
            return ControlFlow::Break(Refusal::UndefinedEffect(assignment));
        }
        updates.insert(variable, (change, value));
        ControlFlow::Continue(())
    }

    /// Whether an undefined result comes of a tally's value, which must not decide what applies.
    fn depends_on_tally(&self, assignment: &Assignment, target: &Variable, operand: f64) -> bool {
        self.symbols[target.symbol].role == Role::Tally
            && self.initial.read(target.symbol, &target.args).is_some()
            && (!operand.is_nan() || self.reads_tally(&assignment.value))
    }

    /// Recomputes the derived facts: each layer in turn, until nothing more follows.
    pub fn derive(&self, world: &mut World) {
        if self.strata.is_empty() {
            return;
        }
        world.0.retain(|variable, _| self.symbols[variable.symbol].role != Role::Derived);
        self.strata.iter().for_each(|rules| self.derive_layer(rules, world));
    }
}
