//! Turns actions with parameters into operators over numbered facts and numbers.
//!
//! 1. [`reachable`] finds, by joins, the atoms and actions that can occur if nothing is deleted.
//! 2. [`instantiate`] and [`write_out`] instantiate those actions, folding in all that is constant.
//! 3. [`bounds`] finds the values that each variable can take, which folds more away.
//! 4. [`prune`] picks, for one search, the part that can affect the goal.

mod bounds;
mod budget;
mod condition;
mod instantiate;
mod interval;
mod join;
mod number;
mod operator;
mod print;
mod program;
mod prune;
mod reachable;
mod relevance;
mod sieve;
mod simplify;
#[cfg(test)]
mod tests;
mod variables;
mod write_out;

use std::sync::Arc;

pub use bounds::Bounds;
pub use condition::{Compare, Cond, Read, StateReader};
pub use interval::Interval;
pub use number::Num;
pub use operator::{Axiom, GroundEffect, Operator, Update};
pub use prune::Relevant;
pub use relevance::*;
pub use variables::Fact;
pub use variables::{
    Enumeration, EnumerationId, FactId, NumberId, PerVariable, Valuation, VariableSlot, Variables,
};

use self::budget::SizeCheck;
use self::instantiate::Instantiator;
use self::reachable::Reachable;
use crate::limits::{self, Halt};
use crate::model::{ActionId, Binding, Expr, GroundAction, Task, Values, id_type};
use crate::source::Error;

id_type!(OperatorId);

/// Which starts a grounding must serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starts {
    /// Only the task's own, so whatever cannot follow from it is left out.
    Given,
    /// Any values of the task's variables, as an agent meets them.
    Any,
}

pub struct Grounding {
    pub task: Arc<Task>,
    pub starts: Starts,
    pub variables: Variables,
    /// In the order written, then in the order of their objects. An action whose cost depends on
    /// a fact or an enumeration has one operator for each case, side by side. So does one that
    /// applies at a few members of a large enumeration.
    pub operators: Vec<Operator>,
    pub strata: Vec<Vec<Axiom>>,
    /// One for each of the goal's conjuncts.
    pub goals: Vec<Cond>,
    /// Derived facts are false in it.
    pub initial: Valuation,
    pub bounds: Bounds,
    reachable: Reachable,
}

impl Grounding {
    pub fn new(task: Arc<Task>, starts: Starts) -> Result<Self, Halt> {
        let budget = SizeCheck::default();
        let reachable = Reachable::find(&task, starts, &budget)?;
        let variables = Variables::new(&task, &reachable);
        limits::spend(variables.facts.len())?;
        let initial = variables.valuation(&task, &task.initial);
        limits::spend(initial.facts.len())?;
        let builder = Instantiator::new(&task, &reachable, &variables, &budget);

        let mut calls = Vec::new();
        for call in task.action_ids().flat_map(|id| reachable.calls(id)) {
            limits::spend(1)?;
            calls.push(call);
        }
        let mut operators = Vec::with_capacity(calls.len());
        for call in &calls {
            limits::spend(1)?;
            builder.operators(call, &mut operators)?;
        }
        let mut strata = builder.strata()?;

        let bounds = Bounds::find(&task, &variables, &initial, &operators, &strata, starts);
        limits::spend(operators.len())?;
        operators
            .retain_mut(|operator| limits::spend(1).is_ok() && bounds.simplify_operator(operator));
        limits::spend(0)?;
        for axioms in &mut strata {
            axioms.retain_mut(|axiom| bounds.simplify_axiom(axiom));
        }

        let goals = Vec::new();
        let mut ground =
            Self { task, starts, variables, operators, strata, goals, initial, bounds, reachable };
        ground.goals = ground.conditions(&ground.task.goal)?;
        if !ground.task.allows_rewards() {
            ground.check_costs()?;
        }
        Ok(ground)
    }

    /// Grounds a condition that was not part of the task, such as another goal.
    pub fn condition(&self, expr: &Expr, binding: &Binding) -> Result<Cond, Error> {
        let mut cond =
            self.build(expr, |builder| builder.cond(expr, true, &mut binding.clone()))?;
        self.bounds.simplify(&mut cond);
        Ok(cond)
    }

    /// Grounds each of a condition's conjuncts.
    pub fn conditions(&self, expr: &Expr) -> Result<Vec<Cond>, Error> {
        expr.conjuncts().into_iter().map(|part| self.condition(part, &Binding::default())).collect()
    }

    /// Grounds a number that was not part of the task, such as a heuristic.
    pub fn number(&self, expr: &Expr) -> Result<Num, Error> {
        self.bound_number(expr, &Binding::default())
    }

    pub fn bound_number(&self, expr: &Expr, binding: &Binding) -> Result<Num, Error> {
        let mut num = self.build(expr, |builder| builder.num(expr, &mut binding.clone()))?;
        self.bounds.simplify_num(&mut num);
        Ok(num)
    }

    fn build<T>(
        &self,
        expr: &Expr,
        build: impl FnOnce(&Instantiator<'_>) -> Result<T, budget::Overrun>,
    ) -> Result<T, Error> {
        let budget = SizeCheck::default();
        build(&Instantiator::new(&self.task, &self.reachable, &self.variables, &budget))
            .map_err(|overrun| overrun.diagnostic(&expr.span).into())
    }

    /// The calls of an action that relaxed reachability allows, whatever the numbers are.
    pub fn reachable_calls(&self, action: ActionId) -> impl Iterator<Item = GroundAction> {
        self.reachable.calls(action)
    }

    /// What effects on a number are clamped to.
    pub fn range_of(&self, number: NumberId) -> Option<(f64, f64)> {
        self.task.symbols[self.variables.numbers[number].symbol].range
    }

    /// The least that an operator can cost.
    pub fn least_cost(&self, operator: OperatorId) -> f64 {
        self.bounds.interval(&self.operators[operator].cost).low.max(0.0)
    }

    /// The least that a number can be where an operator applies.
    pub fn least_before(&self, operator: OperatorId, num: &Num) -> f64 {
        self.bounds.interval_given(num, self.operators[operator].precondition.conjuncts()).low
    }

    /// False only if the operator costs 0 or more wherever it applies.
    pub fn may_cost_less_than_zero(&self, operator: OperatorId) -> bool {
        self.bounds.may_cost_less_than_zero(&self.operators[operator])
    }

    /// Whether every cost is proved to be 0 or more, by the narrower bounds that one start gives.
    pub fn has_no_negative_cost_from(&self, start: &impl Values) -> bool {
        let Self { task, variables, operators, strata, .. } = self;
        let start = variables.valuation(task, start);
        let bounds = Bounds::find(task, variables, &start, operators, strata, Starts::Given);
        limits::stopped().is_none()
            && !operators.iter().any(|operator| bounds.may_cost_less_than_zero(operator))
    }

    fn check_costs(&self) -> Result<(), Error> {
        for id in OperatorId::all(self.operators.len()) {
            match self.operators[id].cost {
                Num::Const(cost) if cost < 0.0 => return Err(self.negative_cost(id, cost)),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn negative_cost(&self, operator: OperatorId, cost: f64) -> Error {
        self.task.negative_cost(&self.operators[operator].call, cost)
    }
}
