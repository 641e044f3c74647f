//! Finds the calls of an action that come nearest to applying, and what stops each.

use std::ops::ControlFlow;

use super::achiever::Achiever;
use super::{BoundCondition, StateSet};
use crate::model::{ActionId, Binding, Expr, Param, Refusal, Task};
use crate::sort::StableSort;

/// How many equally near calls of one action are kept.
const MOST_KEPT: usize = 6;

/// A call, perhaps with unbound parameters, and what blocks it.
pub struct BlockedCall<'a> {
    pub action: ActionId,
    pub binding: Binding,
    pub by: Obstacle<'a>,
}

pub enum Obstacle<'a> {
    /// A precondition that fails.
    Condition(BoundCondition<'a>),
    /// A static precondition that no objects for its unbound parameters satisfy.
    NoMatch(BoundCondition<'a>),
    /// A parameter whose type has no objects.
    NoObjects(&'a Param),
    /// Its cost or an effect is undefined, or two effects conflict.
    Refused(Refusal<'a>),
    /// Each precondition can hold, but no state meets them all and defines its cost and effects.
    Contradiction,
    /// Nothing: the call applies.
    Nothing,
}

impl BlockedCall<'_> {
    pub fn name(&self, task: &Task) -> String {
        task.show_bound(self.action, &self.binding)
    }
}

impl<'a> StateSet<'a> {
    /// The calls that could achieve a condition. Those that a static fact blocks come last.
    pub fn blocked_achievers(&self, need: &BoundCondition<'a>) -> Vec<BlockedCall<'a>> {
        let achievers = self.achievers(need).into_iter();
        let mut blocked: Vec<_> = achievers.flat_map(|s| self.probe(s, true)).collect();
        blocked.stable_sort_by_key(|blocked| match &blocked.by {
            Obstacle::Nothing | Obstacle::Refused(_) => 0,
            Obstacle::Condition(need) if !self.is_fixed(need.expr) => 1,
            _ => 2,
        });
        blocked
    }

    /// The calls of an action, with the parameters that `binding` fixes, that come nearest to
    /// applying.
    pub fn blocked_calls(&self, action: ActionId, binding: Binding) -> Vec<BlockedCall<'a>> {
        self.probe(Achiever::new(action, &self.task.actions[action], binding), true)
    }

    /// The calls that meet the most preconditions. With `fixed_first`, static ones are tested first,
    /// and next those that only the start can supply, so that these choose the arguments.
    pub fn probe(&self, mut achiever: Achiever<'a>, fixed_first: bool) -> Vec<BlockedCall<'a>> {
        let mut binding = achiever.binding.clone();
        let params = &achiever.params;
        if let Some(empty) = params.iter().find(|p| self.task.types[p.ty].members.is_empty()) {
            let by = Obstacle::NoObjects(empty);
            return vec![BlockedCall { action: achiever.id, binding, by }];
        }
        let effects = self.task.actions[achiever.id].assignments();
        achiever.conditions.sort_by_cached_key(|condition| {
            let is_fixed = self.is_fixed(condition);
            let supply = self.start_only(condition).filter(|_| fixed_first && !is_fixed);
            // A supply that the action uses up is meant to be one. Another may lack its add.
            let is_used_up = supply.is_some_and(|it| effects.iter().any(|e| e.symbol == it));
            let open = open_in(Some(condition), params, &binding);
            (is_fixed != fixed_first, !is_used_up, supply.is_none(), open.len())
        });
        let (mut furthest, mut found) = (0, Vec::new());
        let admits = &|binding: &mut Binding| self.may_help(&achiever, binding);
        let probe = BindingSearch { states: self, achiever: &achiever, admits };
        let _ = probe.descend(0, &mut binding, &mut |met, blocked| {
            let applies = matches!(blocked.by, Obstacle::Nothing);
            if applies || met > furthest {
                furthest = met;
                found.clear();
            }
            if met == furthest && found.len() < MOST_KEPT {
                found.push(blocked);
            }
            if applies { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }
}

/// A backtracking search that binds an action's parameters one precondition at a time.
pub(super) struct BindingSearch<'p, 'a> {
    pub states: &'p StateSet<'a>,
    pub achiever: &'p Achiever<'a>,
    /// False for a binding, perhaps partial, whose calls are of no interest.
    pub admits: &'p dyn Fn(&mut Binding) -> bool,
}

impl<'a> BindingSearch<'_, 'a> {
    /// Visits each call with the number of preconditions that it meets, and what stops it.
    pub fn descend(
        &self,
        met: usize,
        binding: &mut Binding,
        visit: &mut dyn FnMut(usize, BlockedCall<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (Self { states, achiever, .. }, action) = (self, self.achiever.id);
        let blocked = |binding: &Binding, by| BlockedCall { action, binding: binding.clone(), by };
        let condition = achiever.conditions.get(met).copied();
        let open = open_in(condition, &achiever.params, binding);
        let needs_match = condition.is_some_and(|c| states.is_fixed(c)) && !open.is_empty();
        let (mut was_tried, mut was_met) = (false, false);
        self.bind(&open, binding, &mut |binding| {
            was_tried = true;
            match condition.map(|condition| BoundCondition::new(condition, binding)) {
                None => {
                    let call = states.task.bound_call(achiever.id, binding);
                    let by = call.and_then(|call| states.refusal(&call));
                    visit(met, blocked(binding, by.unwrap_or(Obstacle::Nothing)))
                }
                Some(need) if states.allows(&need) => {
                    was_met = true;
                    self.descend(met + 1, binding, visit)
                }
                Some(_) if needs_match => ControlFlow::Continue(()),
                Some(need) => visit(met, blocked(binding, Obstacle::Condition(need))),
            }
        })?;
        let unmatched = condition.filter(|_| needs_match && was_tried && !was_met);
        let Some(unmatched) = unmatched else { return ControlFlow::Continue(()) };
        visit(met, blocked(binding, Obstacle::NoMatch(BoundCondition::new(unmatched, binding))))
    }

    /// Visits each choice of objects for `params` that is admitted, while the budget lasts.
    pub fn bind(
        &self,
        params: &[Param],
        binding: &mut Binding,
        visit: &mut dyn FnMut(&mut Binding) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some((first, rest)) = params.split_at_checked(1) else { return visit(binding) };
        self.states.task.for_each_binding(first, binding, &mut |binding| {
            self.states.spend()?;
            let is_admitted = (self.admits)(binding);
            if is_admitted { self.bind(rest, binding, visit) } else { ControlFlow::Continue(()) }
        })
    }
}

/// The parameters without an object that a condition reads; with no condition, all of them.
fn open_in(condition: Option<&Expr>, params: &[&Param], binding: &Binding) -> Vec<Param> {
    let is_read = |param: &Param| condition.is_none_or(|condition| condition.reads_param(param));
    let open = params.iter().filter(|param| binding.get(param.slot).is_none() && is_read(param));
    open.map(|&param| param.clone()).collect()
}
