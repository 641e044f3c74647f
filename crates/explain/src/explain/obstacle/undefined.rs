//! Calls whose preconditions can hold, but whose cost or effects are undefined.

use std::ops::ControlFlow;

use super::{BoundCondition, Obstacle, StateSet};
use crate::ground::{Cond, Grounding, Operator};
use crate::model::{
    Assignment, Binding, Change, Comparison, Effect, Expr, ExprKind, GroundAction, Refusal, Sort,
};
use crate::sort::StableSort;

/// False for an operator that grounding kept, although it is undefined in every state.
pub fn can_apply(ground: &Grounding, operator: &Operator) -> bool {
    let certain = operator.effects.iter().filter(|effect| effect.when == Cond::TRUE);
    let mut updates: Vec<_> = certain.flat_map(|effect| &effect.updates).collect();
    updates.stable_sort_by_key(|update| update.target);
    let mut by_target = updates.chunk_by(|a, b| a.target == b.target);
    let mut numbers = updates.iter().map(|update| &update.value).chain([&operator.cost]);
    !by_target.any(|same| same.len() > 1 && same.iter().any(|u| u.change == Change::Set))
        && !numbers.any(|number| ground.bounds.interval(number).is_empty())
}

/// What must be defined for an assignment to be.
pub(super) fn operands(effect: &Assignment) -> Vec<Expr> {
    let target = Expr::new(ExprKind::Read(effect.symbol, effect.args.clone()), &effect.span);
    let target = (effect.change != Change::Set).then_some(target);
    target.into_iter().chain([effect.value.clone()]).collect()
}

impl<'a> StateSet<'a> {
    /// What stops a call each of whose preconditions is allowed, if anything does.
    pub(super) fn refusal(&self, call: &GroundAction) -> Option<Obstacle<'a>> {
        let (task, binding) = (self.task, &mut Binding::of(&call.args));
        let Some(ground) = self.ground else {
            return task.preview(self.world, call).err().map(Obstacle::Refused);
        };
        let first = ground.operators.partition_point(|operator| operator.call < *call);
        let mut cases = ground.operators[first..].iter().take_while(|o| o.call == *call);
        if cases.any(|operator| can_apply(ground, operator)) {
            return None;
        }
        let action = &task.actions[call.action];
        if self.is_never_defined(&action.cost, binding) {
            return Some(Obstacle::Refused(Refusal::UndefinedCost(&action.cost)));
        }
        if let ControlFlow::Break(effect) = self.undefined_effect(&action.effects, binding) {
            return Some(Obstacle::Refused(Refusal::UndefinedEffect(effect)));
        }
        Some(match task.changes(&action.effects, self.world, binding) {
            Err(conflict @ Refusal::Conflict(_)) => Obstacle::Refused(conflict),
            _ => Obstacle::Contradiction,
        })
    }

    /// Breaks at an assignment that always takes place, and is never defined.
    fn undefined_effect(
        &self,
        effects: &'a [Effect],
        binding: &mut Binding,
    ) -> ControlFlow<&'a Assignment> {
        effects.iter().try_for_each(|effect| match effect {
            Effect::Assign(effect)
                if self.task.symbols[effect.symbol].sort != Sort::Truth
                    && operands(effect).iter().any(|e| self.is_never_defined(e, binding)) =>
            {
                ControlFlow::Break(effect)
            }
            Effect::When(condition, inner)
                if !self.allows(&BoundCondition::new(condition, binding).wanting(false)) =>
            {
                self.undefined_effect(inner, binding)
            }
            Effect::ForAll(params, inner) => {
                self.task
                    .for_each_binding(params, binding, &mut |b| self.undefined_effect(inner, b))
            }
            _ => ControlFlow::Continue(()),
        })
    }

    /// A defined value is either below 0 or not, so one that can be neither is never defined.
    fn is_never_defined(&self, value: &Expr, binding: &Binding) -> bool {
        let sides = Box::new([value.clone(), Expr::new(ExprKind::Number(0.0), &value.span)]);
        let test = Expr::new(ExprKind::Compare(Comparison::Less, sides), &value.span);
        let test = BoundCondition::new(&test, binding);
        !self.allows(&test) && !self.allows(&test.wanting(false))
    }
}
