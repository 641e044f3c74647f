//! Restates a task as Datalog rules whose fixpoint is its relaxed reachability (Helmert, 2009).
//!
//! There is a relation for each symbol, then one for each action, then helpers for `or` and
//! `exists`. A predicate's relation holds the atoms that can be true; any other symbol's holds the
//! variables that can be written.

use super::join::{Atom, EarlyTest, Query};
use crate::model::{ActionId, Aggregate, Effect, Expr, ExprKind, Param, Sort, SymbolId, Task};
use crate::source::Span;

pub struct DatalogRule<'t> {
    pub heads: Vec<Atom>,
    pub query: Query<'t>,
    /// What to blame if the rule has too many matches.
    pub span: &'t Span,
}

pub struct Program<'t> {
    task: &'t Task,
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
        let mut program =
            Self { task, rules: Vec::new(), relation_count, written_anywhere: Vec::new() };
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
        self.rules.push(DatalogRule { heads: vec![head], query, span });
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
