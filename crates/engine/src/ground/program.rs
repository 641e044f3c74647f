//! Restates a task as Datalog rules whose fixpoint is its relaxed reachability (Helmert, 2009).
//!
//! There is a relation for each symbol, then one for each action, then helpers for `or` and
//! `exists`. A predicate's relation holds the atoms that can be true; any other symbol's holds the
//! variables that can be written.

use super::join::{Atom, EarlyTest, Query};
use crate::model::{ActionId, Aggregate, Effect, Expr, ExprKind, Param, Sort, SymbolId, Task};
use crate::source::Span;

/// Each case repeats the rest of the join.
const MOST_CASES: usize = 8;

pub struct DatalogRule<'t> {
    pub heads: Vec<Atom>,
    pub query: Query<'t>,
    /// What to blame if the rule has too many matches.
    pub span: &'t Span,
}

pub struct Program<'t> {
    task: &'t Task,
    /// For each symbol, whether an action or a rule writes it.
    changing: Vec<bool>,
    pub rules: Vec<DatalogRule<'t>>,
    pub relation_count: usize,
    /// Symbols written at arguments that depend on the state, so possibly at any.
    pub written_anywhere: Vec<SymbolId>,
}

pub fn action_relation(task: &Task, action: ActionId) -> usize {
    task.symbols.len() + action.index()
}

impl<'t> Program<'t> {
    pub fn new(task: &'t Task) -> Self {
        let relation_count = task.symbols.len() + task.actions.len();
        let (changing, (rules, written_anywhere)) = (task.changing_symbols(), Default::default());
        let mut program = Self { task, changing, rules, relation_count, written_anywhere };
        for (id, action) in task.action_ids().zip(&task.actions) {
            let call = Atom::over(action_relation(task, id), 0..action.params.len());
            program.add_rule(call.clone(), &action.params, &action.precondition, &action.span);
            let scope: Vec<_> = action.params.iter().collect();
            program.add_effects(&action.effects, &scope, &[call], &action.span);
        }
        for rule in task.strata.iter().flatten() {
            let head = Atom::over(rule.head.index(), 0..rule.params.len());
            program.add_rule(head, &rule.params, &rule.body, &rule.body.span);
        }
        program
    }

    fn add_rule(&mut self, head: Atom, params: &'t [Param], body: &'t Expr, span: &'t Span) {
        let scope: Vec<_> = params.iter().collect();
        let mut query = Query::new(params, self.atoms(body, &scope));
        query.filters = body.conjuncts().into_iter().filter_map(filter).collect();
        let Some(cases) = self.fixed_cases(body) else {
            return self.rules.push(DatalogRule { heads: vec![head], query, span });
        };
        for parts in cases.iter().map(Expr::conjuncts) {
            let mut query = query.clone();
            query.atoms.extend(parts.iter().filter_map(|part| positive_atom(self.task, part)));
            query.filters.extend(parts.into_iter().filter_map(filter));
            self.rules.push(DatalogRule { heads: vec![head.clone()], query, span });
        }
    }

    /// The branches of an `or` that never changes, such as the four ways to be next to a cell. With a
    /// rule for each, the join follows a branch instead of testing every pair of cells.
    fn fixed_cases(&self, body: &'t Expr) -> Option<&'t [Expr]> {
        let has_atom = |case: &Expr| {
            case.conjuncts().into_iter().any(|part| positive_atom(self.task, part).is_some())
        };
        body.conjuncts().into_iter().find_map(|part| match &part.kind {
            ExprKind::Or(cases) if (2..=MOST_CASES).contains(&cases.len()) => {
                (cases.iter().all(has_atom) && part.is_fixed(&self.changing)).then_some(&cases[..])
            }
            _ => None,
        })
    }

    fn add_effects(
        &mut self,
        effects: &'t [Effect],
        scope: &[&'t Param],
        body: &[Atom],
        span: &'t Span,
    ) {
        let mut heads = Vec::new();
        for effect in effects {
            match effect {
                Effect::Assign(delete) if matches!(delete.value.kind, ExprKind::Truth(false)) => {}
                Effect::Assign(write) => match Atom::new(write.symbol.index(), &write.args) {
                    Some(head) => heads.push(head),
                    None => self.written_anywhere.push(write.symbol),
                },
                Effect::When(condition, inner) => {
                    let body = [body, &self.atoms(condition, scope)].concat();
                    self.add_effects(inner, scope, &body, span);
                }
                Effect::ForAll(params, inner) => {
                    let scope: Vec<_> = scope.iter().copied().chain(params).collect();
                    self.add_effects(inner, &scope, body, span);
                }
            }
        }
        if !heads.is_empty() {
            self.add_projection(heads, body.to_vec(), scope, span);
        }
    }

    /// Adds a rule over just the parameters that its atoms mention.
    fn add_projection(
        &mut self,
        heads: Vec<Atom>,
        body: Vec<Atom>,
        scope: &[&Param],
        span: &'t Span,
    ) {
        let is_used = |p: &&Param| heads.iter().chain(&body).any(|atom| atom.mentions(p.slot));
        let params: Vec<_> = scope.iter().copied().filter(is_used).collect();
        self.rules.push(DatalogRule { heads, query: Query::new(params, body), span });
    }

    /// Atoms that must all hold for the condition to. Whatever they leave out is assumed true.
    fn atoms(&mut self, condition: &'t Expr, scope: &[&'t Param]) -> Vec<Atom> {
        match &condition.kind {
            ExprKind::And(parts) => parts.iter().flat_map(|part| self.atoms(part, scope)).collect(),
            ExprKind::Or(branches) => {
                let bodies = branches.iter().map(|branch| self.atoms(branch, scope)).collect();
                self.helper(bodies, scope, scope, &condition.span)
            }
            ExprKind::Over { aggregate: Aggregate::Any, params, body, .. } => {
                let is_visible = |outer: &&Param| params.iter().all(|p| p.slot != outer.slot);
                let outer: Vec<_> = scope.iter().copied().filter(is_visible).collect();
                let inner: Vec<_> = outer.iter().copied().chain(params).collect();
                let bodies = vec![self.atoms(body, &inner)];
                self.helper(bodies, &outer, &inner, &condition.span)
            }
            _ => positive_atom(self.task, condition).into_iter().collect(),
        }
    }

    /// The union of some bodies, over only those of `exported` that every body binds. Ranging
    /// over the others too could be far larger than the join that it serves.
    fn helper(
        &mut self,
        bodies: Vec<Vec<Atom>>,
        exported: &[&Param],
        scope: &[&Param],
        span: &'t Span,
    ) -> Vec<Atom> {
        if bodies.iter().any(Vec::is_empty) {
            return Vec::new();
        }
        let binds = |body: &Vec<Atom>, slot| body.iter().any(|atom| atom.mentions(slot));
        let slots = exported.iter().map(|param| param.slot);
        let shared = slots.filter(|&slot| bodies.iter().all(|body| binds(body, slot)));
        let head = Atom::over(self.relation_count, shared);
        self.relation_count += 1;
        for body in bodies {
            self.add_projection(vec![head.clone()], body, scope, span);
        }
        vec![head]
    }
}

pub fn positive_atom(task: &Task, condition: &Expr) -> Option<Atom> {
    match &condition.kind {
        ExprKind::Read(symbol, args) if task.symbols[*symbol].sort == Sort::Truth => {
            Atom::new(symbol.index(), args)
        }
        _ => None,
    }
}

/// A conjunct is a filter if it can be judged quickly with the state unknown.
fn filter(condition: &Expr) -> Option<EarlyTest<'_>> {
    let mut slots = Vec::new();
    let mut is_usable = !matches!(condition.kind, ExprKind::Read(..));
    condition.visit(&mut |expr| match expr.kind {
        ExprKind::Param(slot) => slots.push(slot),
        ExprKind::If(_) | ExprKind::Over { .. } => is_usable = false,
        _ => {}
    });
    is_usable.then_some(EarlyTest { condition, slots })
}
