//! A condition that a what-if does without.

use crate::model::{Action, Binding, Expr, ExprKind, Task, Timing};

/// A top-level condition of an action, or else of the goal, as [`Task::show_expr`] shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Removal {
    pub action: Option<String>,
    pub condition: String,
}

impl Removal {
    pub fn apply(&self, task: &mut Task) {
        let without = |task: &Task, whole: &Expr| {
            let is_kept = |it: &&Expr| task.show_expr(it, &Binding::default()) != self.condition;
            let kept = whole.conjuncts().into_iter().filter(is_kept).cloned().collect();
            Expr::new(ExprKind::And(kept), &whole.span)
        };
        let Some(name) = &self.action else {
            let goal = without(task, &task.goal);
            super::what_if::distrust_heuristics(task);
            return task.goal = goal;
        };
        for id in task.action_ids() {
            if task.actions[id].name == *name {
                let kept = without(task, &task.actions[id].precondition);
                let Action { precondition, timing, .. } = &mut task.actions[id];
                // A durative action's one step has each condition at the place where it is written.
                let has = |whole: &Expr, part: &Expr| {
                    whole.conjuncts().iter().any(|it| it.span.bytes() == part.span.bytes())
                };
                for Timing { start, invariant, end, .. } in timing.iter_mut().map(|it| &mut **it) {
                    for whole in [&mut start.condition, invariant, &mut end.condition] {
                        let is_kept = |it: &&Expr| has(&kept, it) || !has(precondition, it);
                        whole.kind = ExprKind::And(
                            whole.conjuncts().into_iter().filter(is_kept).cloned().collect(),
                        );
                    }
                }
                *precondition = kept;
            }
        }
    }
}
