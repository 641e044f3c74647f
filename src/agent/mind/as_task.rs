//! A planning call as a task of its own, which any other part of the program can search.

use super::{CostModel, PlanningCall, SHORTFALL};
use crate::model::{
    ActionId, Binary, Expr, ExprKind, NamedExpr, Role, Sort, Symbol, SymbolId, Task, Variable,
};

impl PlanningCall {
    /// The agent's task with its beliefs as the start, and one goal, at the costs that it used.
    pub fn as_task(&self, original: &Task, goal: usize) -> Task {
        let (mut task, agent_goal) = (original.clone(), &original.behaviour.goals[goal]);
        task.initial = self.belief.clone();
        task.goal = agent_goal.is_met.clone();
        let about = Some("the satisfaction that is missing, as the agent weighs it".into());
        task.heuristics.insert(
            0,
            NamedExpr { name: SHORTFALL.into(), expr: agent_goal.heuristic.clone(), about },
        );
        task.presentation.default_heuristic = Some(SHORTFALL.into());
        task.presentation.configs = vec![SHORTFALL.into(), "zero".into()];
        task.presentation.lessons.clear();
        for id in ActionId::all(task.actions.len()) {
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
fn corrected(written: &Expr, cost_model: CostModel) -> Expr {
    let expr = |kind| Expr::new(kind, &written.span);
    let with = |op, number| {
        expr(ExprKind::Fold(op, vec![written.clone(), expr(ExprKind::Number(number))]))
    };
    match (&written.kind, cost_model.measured) {
        (&ExprKind::Number(base), _) | (_, Some(base)) => {
            expr(ExprKind::Number(cost_model.of(base)))
        }
        _ if cost_model.correction == 0.0 => written.clone(),
        _ => expr(ExprKind::Fold(
            Binary::Max,
            vec![
                with(Binary::Add, cost_model.correction),
                with(Binary::Multiply, cost_model.floor),
            ],
        )),
    }
}
