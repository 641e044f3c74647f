//! The actions that did not apply in a state, and why not.
//!
//! A large task has millions of such calls, so each action shows only its near misses: those that
//! got furthest through its preconditions. They come from the task as written, which also knows
//! the actions that grounding and pruning dropped.

use std::ops::ControlFlow;

use crate::explain::{Phrase, Tone};
use crate::model::{
    Action, ActionId, Binding, Expr, ExprKind, GroundAction, Param, Refusal, Sort, Task, World,
};
use crate::source::Span;
use crate::source::text::Precision;

/// An action with no more calls than this lists every one.
const FEW_CALLS: usize = 8;
const NEAR_MISSES: usize = 3;
/// Conditions to test for each action, which keeps a step inside a frame on any task.
const BUDGET: usize = 4000;

/// A call that the search did not try.
#[derive(Clone, Debug)]
pub struct Miss {
    /// A parameter that was never bound keeps its name.
    pub call: String,
    pub reason: Phrase,
    /// Where the cause is written.
    pub span: Span,
}

/// `tried` is sorted, and `changing` says which symbols some action writes.
pub fn misses(task: &Task, world: &World, changing: &[bool], tried: &[&GroundAction]) -> Vec<Miss> {
    let of_action = |id: ActionId| {
        let action = &task.actions[id];
        let mut conditions: Vec<_> = action.precondition.conjuncts();
        let sizes = action.params.iter().map(|param| task.types[param.ty].members.len());
        let is_small = sizes.fold(1, usize::saturating_mul) <= FEW_CALLS;
        let fixed = conditions
            .extract_if(.., |c| !action.params.is_empty() && c.is_fixed(changing))
            .collect();
        let mut probe = Probe {
            task,
            world,
            id,
            action,
            conditions,
            fixed,
            tried,
            is_small,
            budget: BUDGET,
            found: Vec::new(),
        };
        let _ = probe.descend(0, &mut Binding::default());
        probe.into_misses()
    };
    ActionId::all(task.actions.len()).flat_map(of_action).collect()
}

/// `needs health ≥ 50, but it is 35`.
fn unmet(task: &Task, world: &World, condition: &Expr, binding: &Binding) -> Phrase {
    let needs = Tone::Faint.of("needs ") + task.show_expr(condition, binding);
    let ExprKind::Compare(_, sides) = &condition.kind else { return needs };
    let value = |side: &Expr| task.eval(side, world, &mut binding.clone());
    let is_varying = |side: &&Expr| !side.symbols().is_empty();
    let precision = Precision::keeping_order(|precision| {
        sides.each_ref().map(|s| if is_varying(&s) { precision.round(value(s)) } else { value(s) })
    });
    let show = |side: &Expr| match task.sort_of(side) {
        Some(Sort::Number) => precision.show(value(side)),
        sort => task.show_value(sort, value(side)),
    };
    let varying: Vec<_> = sides.iter().filter(is_varying).map(show).collect();
    match varying.len() {
        0 => needs,
        1 => needs + Tone::Faint.of(", but it is ") + Tone::Bad.of(&varying[0]),
        _ => needs + Tone::Faint.of(", but they are ") + Tone::Bad.of(varying.join(" and ")),
    }
}

/// Binds one action's parameters condition by condition, as a person would.
struct Probe<'a> {
    task: &'a Task,
    world: &'a World,
    id: ActionId,
    action: &'a Action,
    conditions: Vec<&'a Expr>,
    /// Conditions that are the same in every state. A call that fails one is no call at all.
    fixed: Vec<&'a Expr>,
    tried: &'a [&'a GroundAction],
    is_small: bool,
    budget: usize,
    /// Each with the number of conditions that it met.
    found: Vec<(usize, Binding)>,
}

impl<'a> Probe<'a> {
    fn descend(&mut self, met: usize, binding: &mut Binding) -> ControlFlow<()> {
        let (task, condition) = (self.task, self.conditions.get(met).copied());
        let is_wanted =
            |param: &Param| self.is_small || condition.is_none_or(|c| c.reads_param(param));
        let unbound = |param: &&Param| binding.get(param.slot).is_none();
        if let Some(param) = self.action.params.iter().filter(unbound).find(|p| is_wanted(p)) {
            return task.for_each_binding(std::slice::from_ref(param), binding, &mut |binding| {
                self.budget = self
                    .budget
                    .checked_sub(1)
                    .map_or(ControlFlow::Break(()), ControlFlow::Continue)?;
                // A condition on a parameter that is not yet bound comes out undefined, not false.
                let is_ruled_out =
                    self.fixed.iter().any(|fixed| task.eval(fixed, self.world, binding) == 0.0);
                if is_ruled_out { ControlFlow::Continue(()) } else { self.descend(met, binding) }
            });
        }
        match condition {
            Some(condition) if task.holds(condition, self.world, binding) => {
                return self.descend(met + 1, binding);
            }
            None if self
                .task
                .bound_call(self.id, binding)
                .is_some_and(|call| self.tried.binary_search(&&call).is_ok()) => {}
            _ => self.found.push((met, binding.clone())),
        }
        ControlFlow::Continue(())
    }

    fn into_misses(mut self) -> Vec<Miss> {
        let applies = self.tried.iter().any(|call| call.action == self.id);
        if self.found.is_empty() && !applies {
            let reason = Tone::Faint.of("no objects were found that fit its conditions");
            let call = self.task.show_bound(self.id, &Binding::default());
            return vec![Miss { call, reason, span: self.action.precondition.span.clone() }];
        }
        if !self.is_small {
            self.found.sort_by_key(|&(met, _)| std::cmp::Reverse(met));
            let is_near = |(met, binding): &&(usize, Binding)| {
                *met > 0 && self.task.bound_call(self.id, binding).is_some()
            };
            let near = self.found.iter().take(NEAR_MISSES).take_while(is_near).count();
            self.found.truncate(near.max(usize::from(!applies)));
        }
        self.found.iter().map(|(met, binding)| self.miss(*met, binding)).collect()
    }

    fn miss(&self, met: usize, binding: &Binding) -> Miss {
        let (task, world) = (self.task, self.world);
        let refusal = match (self.conditions.get(met), self.task.bound_call(self.id, binding)) {
            (Some(condition), _) => Some(Refusal::Unmet(condition)),
            (None, call) => call.and_then(|call| task.preview(world, &call).err()),
        };
        let (reason, span) = match refusal {
            Some(Refusal::Unmet(condition)) => {
                (unmet(task, world, condition, binding), &condition.span)
            }
            Some(Refusal::UndefinedCost(cost)) => ("its cost is undefined".into(), &cost.span),
            Some(Refusal::UndefinedEffect(effect)) => {
                ("an effect is undefined".into(), &effect.span)
            }
            Some(Refusal::Conflict(effect)) => ("two effects write one value".into(), &effect.span),
            None if task.no_repeats => {
                (Tone::Faint.of("would follow itself, or cannot help the goal"), &self.action.span)
            }
            None => (Tone::Faint.of("applies, but cannot help the goal"), &self.action.span),
        };
        Miss { call: self.task.show_bound(self.id, binding), reason, span: span.clone() }
    }
}
