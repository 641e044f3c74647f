//! Chooses the objects with which an action comes nearest to applying, and finds what stops it.

use std::ops::ControlFlow;

use super::supplier::Supplier;
use super::{Horizon, Need};
use crate::model::{ActionId, Binding, Expr, Param, Refusal, Task};

/// How many equally near calls of one action are kept.
const MOST_KEPT: usize = 6;

pub struct Blocked<'a> {
    pub action: ActionId,
    pub binding: Binding,
    pub by: Block<'a>,
}

pub enum Block<'a> {
    Condition(Need<'a>),
    /// A condition that never changes, and that no objects for its open parameters satisfy.
    NoMatch(Need<'a>),
    /// A parameter whose type has no objects.
    NoObjects(&'a Param),
    /// Its cost or an effect is undefined, or two effects conflict.
    Refused(Refusal<'a>),
    /// Each precondition can hold, but no state meets them all and defines its cost and effects.
    Contradiction,
    /// Nothing: the call applies.
    Nothing,
}

impl Blocked<'_> {
    pub fn name(&self, task: &Task) -> String {
        task.show_bound(self.action, &self.binding)
    }
}

impl<'a> Horizon<'a> {
    /// The calls that could meet a need and what blocks each, those that could be unblocked first.
    pub fn blocked_suppliers(&self, need: &Need<'a>) -> Vec<Blocked<'a>> {
        let suppliers = self.suppliers(need).into_iter();
        let mut blocked: Vec<_> = suppliers.flat_map(|s| self.probe(s, true)).collect();
        blocked.sort_by_key(|blocked| match &blocked.by {
            Block::Nothing | Block::Refused(_) => 0,
            Block::Condition(need) if !self.is_fixed(need.expr) => 1,
            _ => 2,
        });
        blocked
    }

    /// With `fixed_first`, only calls that the unchanging facts permit are blamed for the rest.
    pub(super) fn probe(&self, mut supplier: Supplier<'a>, fixed_first: bool) -> Vec<Blocked<'a>> {
        let mut binding = supplier.binding.clone();
        if let Some(empty) =
            supplier.params.iter().find(|p| self.task.types[p.ty].members.is_empty())
        {
            return vec![Blocked { action: supplier.id, binding, by: Block::NoObjects(empty) }];
        }
        let params = &supplier.params;
        supplier.conditions.sort_by_cached_key(|condition| {
            (
                self.is_fixed(condition) != fixed_first,
                open_in(Some(condition), params, &binding).len(),
            )
        });
        let mut probe =
            Probe { horizon: self, supplier: &supplier, furthest: 0, found: Vec::new() };
        let _ = probe.descend(0, &mut binding);
        probe.found
    }
}

struct Probe<'p, 'a> {
    horizon: &'p Horizon<'a>,
    supplier: &'p Supplier<'a>,
    /// How many conditions the calls in `found` met.
    furthest: usize,
    found: Vec<Blocked<'a>>,
}

impl<'a> Probe<'_, 'a> {
    /// Chooses objects for the next condition. Past the last, it chooses all that remain.
    fn descend(&mut self, met: usize, binding: &mut Binding) -> ControlFlow<()> {
        let (horizon, supplier) = (self.horizon, self.supplier);
        let condition = supplier.conditions.get(met).copied();
        let open = open_in(condition, &supplier.params, binding);
        let needs_match = condition.is_some_and(|c| horizon.is_fixed(c)) && !open.is_empty();
        let (mut was_tried, mut was_met) = (false, false);
        horizon.task.for_each_binding(&open, binding, &mut |binding| {
            horizon.spend()?;
            if !horizon.may_help(supplier, binding) {
                return ControlFlow::Continue(());
            }
            was_tried = true;
            let Some(condition) = condition else { return self.arrive(met, binding) };
            let need = Need::new(condition, binding);
            if horizon.allows(&need) {
                was_met = true;
                return self.descend(met + 1, binding);
            }
            if !needs_match {
                self.record(met, binding, Block::Condition(need));
            }
            ControlFlow::Continue(())
        })?;
        if let Some(condition) = condition.filter(|_| needs_match && was_tried && !was_met) {
            self.record(met, binding, Block::NoMatch(Need::new(condition, binding)));
        }
        ControlFlow::Continue(())
    }

    fn arrive(&mut self, met: usize, binding: &Binding) -> ControlFlow<()> {
        let call = self.horizon.task.bound_call(self.supplier.id, binding);
        let Some(block) = call.and_then(|call| self.horizon.refusal(&call)) else {
            self.record(met + 1, binding, Block::Nothing);
            return ControlFlow::Break(());
        };
        self.record(met, binding, block);
        ControlFlow::Continue(())
    }

    fn record(&mut self, met: usize, binding: &Binding, by: Block<'a>) {
        if met > self.furthest {
            self.furthest = met;
            self.found.clear();
        }
        if met == self.furthest && self.found.len() < MOST_KEPT {
            self.found.push(Blocked { action: self.supplier.id, binding: binding.clone(), by });
        }
    }
}

/// The parameters without an object that a condition reads; with no condition, all of them.
fn open_in(condition: Option<&Expr>, params: &[&Param], binding: &Binding) -> Vec<Param> {
    let is_read = |param: &Param| condition.is_none_or(|condition| condition.reads_param(param));
    let open = params.iter().filter(|param| binding.get(param.slot).is_none() && is_read(param));
    open.map(|&param| param.clone()).collect()
}
