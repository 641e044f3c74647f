//! The effects that could achieve a condition, each with the conditions that guard it.

use super::{BoundCondition, StateSet};
use crate::model::{
    Action, ActionId, Assignment, Binding, Change, Effect, Expr, ExprKind, ObjectId, Param, Sort,
    Variable,
};

/// An action, perhaps with some of its parameters chosen.
#[derive(Clone)]
pub struct Achiever<'a> {
    pub id: ActionId,
    /// The action's own, and then those of each `forall` around the effect.
    pub params: Vec<&'a Param>,
    pub conditions: Vec<&'a Expr>,
    pub binding: Binding,
    /// The achieving effect, the variable that it writes, and the condition to achieve.
    pub purpose: Option<(&'a Assignment, Variable, BoundCondition<'a>)>,
}

impl<'a> Achiever<'a> {
    pub fn new(id: ActionId, action: &'a Action, binding: Binding) -> Self {
        let (params, conditions) =
            (action.params.iter().collect(), action.precondition.conjuncts());
        Self { id, params, conditions, binding, purpose: None }
    }
}

impl<'a> StateSet<'a> {
    pub fn achievers(&self, need: &BoundCondition<'a>) -> Vec<Achiever<'a>> {
        let mut found = Vec::new();
        for variable in need.variables(self.task, self.world) {
            for (id, action) in self.task.action_ids().zip(&self.task.actions) {
                if action.assignments().iter().any(|effect| effect.symbol == variable.symbol) {
                    let achiever = Achiever::new(id, action, Binding::default());
                    self.gather(&action.effects, &achiever, (&variable, need), &mut found);
                }
            }
        }
        found
    }

    fn gather(
        &self,
        effects: &'a [Effect],
        outer: &Achiever<'a>,
        wanted @ (variable, need): (&Variable, &BoundCondition<'a>),
        found: &mut Vec<Achiever<'a>>,
    ) {
        for effect in effects.iter().take_while(|_| self.spend().is_continue()) {
            let mut achiever = outer.clone();
            match effect {
                Effect::When(condition, inner) => {
                    achiever.conditions.extend(condition.conjuncts());
                    self.gather(inner, &achiever, wanted, found);
                }
                Effect::ForAll(params, inner) => {
                    achiever.params.extend(params);
                    self.gather(inner, &achiever, wanted, found);
                }
                Effect::Assign(assignment) if assignment.symbol == variable.symbol => {
                    achiever.purpose = Some((assignment, variable.clone(), need.clone()));
                    let mut pairs = assignment.args.iter().zip(&variable.args);
                    if pairs.all(|(arg, &object)| self.unify(arg, object, &mut achiever))
                        && self.may_help(&achiever, &achiever.binding)
                    {
                        found.push(achiever);
                    }
                }
                Effect::Assign(_) => {}
            }
        }
    }

    fn unify(&self, arg: &Expr, object: ObjectId, achiever: &mut Achiever<'a>) -> bool {
        match arg.kind {
            ExprKind::Object(written) => written == object,
            ExprKind::Param(slot) => {
                let mut params = achiever.params.iter().filter(|param| param.slot == slot);
                params.all(|param| self.task.types[param.ty].contains(object))
                    && achiever.binding.set(slot, Some(object)).is_none_or(|old| old == object)
            }
            _ => true,
        }
    }

    /// False only if the effect is known not to bring the condition any nearer.
    pub(super) fn may_help(&self, achiever: &Achiever<'a>, binding: &Binding) -> bool {
        let Some((assignment, variable, need)) = &achiever.purpose else { return true };
        let (task, world) = (self.task, self.world);
        let operand = task.eval(&assignment.value, world, &mut binding.clone());
        let old = task.value_of(world, variable);
        if old.is_nan() && task.symbols[variable.symbol].sort == Sort::Number {
            return assignment.change == Change::Set;
        }
        if operand.is_nan() || self.is_all_reachable() && !self.is_fixed(&assignment.value) {
            return true;
        }
        // A small step shows the direction, where the whole one might overshoot an equality.
        let step = operand.clamp(-1e-3, 1e-3);
        let value = match assignment.change {
            Change::Set => operand,
            Change::Increase => old + step,
            Change::Decrease => old - step,
        };
        need.gains(task, world, variable, value)
    }
}
