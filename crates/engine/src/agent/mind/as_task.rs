//! A planning call as a task of its own, which any other part of the program can search.

use super::{CostModel, PlanningCall};
use crate::model::{
    ActionId, Binary, Expr, ExprKind, NamedExpr, Role, SHORTFALL, Sort, Symbol, SymbolId, Task,
    Variable,
};

impl PlanningCall {
    /// The agent's task with its beliefs as the start, and one goal, at the costs that it used.
    pub fn as_task(&self, original: &Task, goal: usize) -> Task {
        let (mut task, goal) = (original.clone(), &original.behaviour.goals[goal]);
        task.initial = self.belief.clone();
        task.goal = goal.is_met.clone();
        let about = Some("the satisfaction that is missing, as the agent weighs it".into());
        let shortfall = NamedExpr { name: SHORTFALL.into(), expr: goal.shortfall.clone(), about };
        task.heuristics.insert(0, shortfall);
        task.presentation.default_heuristic = Some(SHORTFALL.into());
        task.presentation.configs =
            vec![SHORTFALL.into(), format!("{}zero", crate::goap::BUILT_IN_PREFIX)];
        task.presentation.lessons.clear();
        for id in task.action_ids() {
            task.actions[id].cost = corrected(&task.actions[id].cost, self.cost_models[id]);
            self.forbid_blocked_steps(&mut task, id);
        }
        task
    }

    /// Forbids them with a table and a precondition, so that the explorer can explain their absence.
    fn forbid_blocked_steps(&self, task: &mut Task, id: ActionId) {
        let mut calls = self.blocked_steps.iter().filter(|call| call.action == id).peekable();
        if calls.peek().is_none() {
            return;
        }
        let (table, action) = (SymbolId::new(task.symbols.len()), &mut task.actions[id]);
        let expr = |kind| Expr::new(kind, &action.span);
        let types = action.params.iter().map(|param| param.ty).collect();
        let symbol =
            Symbol::new(format!("{}_just_failed", action.name), types, Sort::Truth, &action.span);
        task.symbols.push(Symbol { role: Role::Constant, ..symbol });
        calls.for_each(|call| _ = task.initial.insert(Variable::new(table, &call.args), 1.0));
        let args = action.params.iter().map(|param| expr(ExprKind::Param(param.slot))).collect();
        let is_free = expr(ExprKind::Read(table, args)).negated();
        action.precondition = expr(ExprKind::And(vec![action.precondition.clone(), is_free]));
    }
}

/// [`CostModel::of`], as a formula.
fn corrected(written: &Expr, model: CostModel) -> Expr {
    let number = |value| Expr::new(ExprKind::Number(value), &written.span);
    let fold = |op, left, right| Expr::new(ExprKind::Fold(op, vec![left, right]), &written.span);
    let with = |op, value| fold(op, written.clone(), number(value));
    match (&written.kind, model.measured) {
        (&ExprKind::Number(base), _) | (_, Some(base)) => number(model.of(base)),
        _ if model.correction == 0.0 => written.clone(),
        _ => fold(
            Binary::Max,
            with(Binary::Add, model.correction),
            with(Binary::Multiply, model.floor),
        ),
    }
}
