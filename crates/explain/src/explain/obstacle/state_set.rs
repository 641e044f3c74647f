//! Decides whether a condition can hold in some states, and if not, which part is at fault.

use std::cell::Cell;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::BoundCondition;
use crate::ground::{Cond, Grounding, Interval, Num, VariableSlot};
use crate::model::{Aggregate, Binding, Expr, ExprKind, Role, SymbolId, Task, Variable, World};
use crate::sort::StableSort;

/// The most steps of work for one explanation. Past it, less is explained.
const BUDGET: usize = 300_000;
/// Rules are followed this deep, since they may be recursive.
const MOST_RULES: usize = 4;

/// One state, or an over-approximation of all reachable states.
pub struct StateSet<'a> {
    pub task: &'a Task,
    /// The state in question, or else the start.
    pub world: &'a World,
    /// Present if this stands for all reachable states.
    pub(super) ground: Option<&'a Grounding>,
    /// For each symbol, whether an action or a rule writes it.
    changing: Vec<bool>,
    /// Each predicate with each truth that an action may give it. Only for all reachable states.
    given: FxHashSet<(SymbolId, bool)>,
    pub(super) budget: Cell<usize>,
}

impl<'a> StateSet<'a> {
    pub fn single(task: &'a Task, world: &'a World) -> Self {
        let changing = task.changing_symbols();
        let given = FxHashSet::default();
        Self { task, world, ground: None, changing, given, budget: Cell::new(BUDGET) }
    }

    pub fn reachable(ground: &'a Grounding, start: &'a World) -> Self {
        let effects = ground.task.actions.iter().flat_map(|action| action.assignments());
        let given = effects.flat_map(|effect| match effect.value.kind {
            ExprKind::Truth(value) => [(effect.symbol, value); 2],
            _ => [(effect.symbol, true), (effect.symbol, false)],
        });
        Self { ground: Some(ground), given: given.collect(), ..Self::single(&ground.task, start) }
    }

    pub(super) fn is_all_reachable(&self) -> bool {
        self.ground.is_some()
    }

    pub fn spend(&self) -> ControlFlow<()> {
        self.budget.update(|left| left.saturating_sub(1));
        if self.is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn is_spent(&self) -> bool {
        self.budget.get() == 0
    }

    /// Whether an expression has the same value in every state.
    pub fn is_fixed(&self, expr: &Expr) -> bool {
        expr.is_fixed(&self.changing)
    }

    /// The predicate of a literal that no action makes true, so that only the start can supply it.
    pub fn start_only(&self, literal: &Expr) -> Option<SymbolId> {
        let (atom, wanted) = match &literal.kind {
            ExprKind::Not(atom) => (&**atom, false),
            _ => (literal, true),
        };
        let ExprKind::Read(symbol, _) = atom.kind else { return None };
        let is_given = self.given.contains(&(symbol, wanted))
            || self.task.symbols[symbol].role == Role::Derived;
        (self.is_all_reachable() && !is_given).then_some(symbol)
    }

    /// False only if none of the states satisfies the condition.
    pub fn allows(&self, need: &BoundCondition<'_>) -> bool {
        let Some(ground) = self.ground.filter(|_| !self.is_fixed(need.expr)) else {
            return need.is_met(self.task, self.world);
        };
        need.ground(ground) != Some(Cond::FALSE)
    }

    /// The values that a number can take.
    pub fn range(&self, variable: &Variable) -> Interval {
        let slot = self.ground.and_then(|g| g.variables.slot(variable.symbol, &variable.args));
        match (self.ground, slot) {
            (Some(ground), Some(VariableSlot::Number(id))) => ground.bounds.interval(&Num::Var(id)),
            (_, Some(_)) => Interval::ALL,
            _ => Interval::point(self.task.value_of(self.world, variable)),
        }
    }

    /// The atom or comparison to blame for a condition that cannot hold.
    pub fn culprit(&self, need: BoundCondition<'a>) -> BoundCondition<'a> {
        self.narrow(need, MOST_RULES)
    }

    /// The conditions of which any one would satisfy this one, if it is such a choice.
    pub fn alternatives(&self, need: &BoundCondition<'a>) -> Vec<BoundCondition<'a>> {
        if let ExprKind::Not(inner) = &need.expr.kind {
            let opposite = BoundCondition { expr: inner, wanted: !need.wanted, ..need.clone() };
            return self.alternatives(&opposite);
        }
        match self.parts(need) {
            (is_conjunction, parts) if is_conjunction != need.wanted => parts,
            _ => Vec::new(),
        }
    }

    fn narrow(&self, need: BoundCondition<'a>, rules_left: usize) -> BoundCondition<'a> {
        if let ExprKind::Not(inner) = &need.expr.kind {
            let opposite = BoundCondition { expr: inner, wanted: !need.wanted, ..need };
            return self.narrow(opposite, rules_left);
        }
        let is_derived = matches!(need.expr.kind, ExprKind::Read(..));
        let Some(rules_left) = rules_left.checked_sub(usize::from(is_derived)) else { return need };
        let (is_conjunction, mut parts) = self.parts(&need);
        parts.retain(|part| self.spend().is_continue() && !self.allows(part));
        if is_conjunction == need.wanted {
            // Every part must hold, so a static one that fails is the decisive one.
            parts.stable_sort_by_key(|part| !self.is_fixed(part.expr));
            return parts.into_iter().next().map_or(need, |part| self.narrow(part, rules_left));
        }
        // Any part would do, so the one to follow is one that is not static.
        let is_single = parts.len() == 1;
        let mut culprits = parts.into_iter().map(|part| self.narrow(part, rules_left));
        culprits.find(|culprit| is_single || !self.is_fixed(culprit.expr)).unwrap_or(need)
    }

    /// Whether a condition is true when all its parts are, rather than any; and those parts.
    fn parts(&self, need: &BoundCondition<'a>) -> (bool, Vec<BoundCondition<'a>>) {
        let (task, mut binding) = (self.task, need.binding.clone());
        let part =
            |expr, binding: &Binding| BoundCondition::new(expr, binding).wanting(need.wanted);
        let is_decided = |test: &Expr| !self.is_all_reachable() || self.is_fixed(test);
        match &need.expr.kind {
            ExprKind::And(parts) => (true, parts.iter().map(|p| part(p, &binding)).collect()),
            ExprKind::Or(parts) => (false, parts.iter().map(|p| part(p, &binding)).collect()),
            ExprKind::Over { aggregate, params, filter, body }
                if filter.as_deref().is_none_or(is_decided) =>
            {
                let mut parts = Vec::new();
                let _ = task.for_each_binding(params, &mut binding, &mut |binding| {
                    if filter.as_ref().is_none_or(|test| task.holds(test, self.world, binding)) {
                        parts.push(part(body, binding));
                    }
                    self.spend()
                });
                (*aggregate == Aggregate::All, parts)
            }
            ExprKind::Read(symbol, args) => {
                let args = task.eval_args(args, self.world, &mut binding).unwrap_or_default();
                let rules = task.strata.iter().flatten().filter(|rule| {
                    let mut pairs = rule.params.iter().zip(&args);
                    rule.head == *symbol && pairs.all(|(p, &arg)| task.types[p.ty].contains(arg))
                });
                (false, rules.map(|rule| part(&rule.body, &Binding::of(&args))).collect())
            }
            _ => (true, Vec::new()),
        }
    }
}
