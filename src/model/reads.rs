//! Every expression in an action or a task, for asking what is read.

use super::{Action, Effect, Expr, Task};

impl Action {
    /// Its precondition, the conditions, arguments and values of its effects, and its cost.
    pub fn expressions(&self) -> Vec<&Expr> {
        let mut exprs = vec![&self.precondition];
        let mut effects: Vec<_> = self.effects.iter().rev().collect();
        while let Some(effect) = effects.pop() {
            match effect {
                Effect::Assign(assignment) => {
                    exprs.extend(assignment.args.iter().chain([&assignment.value]));
                }
                Effect::ForAll(_, inner) => effects.extend(inner.iter().rev()),
                Effect::When(condition, inner) => {
                    exprs.push(condition);
                    effects.extend(inner.iter().rev());
                }
            }
        }
        exprs.push(&self.cost);
        exprs
    }
}

impl Task {
    /// Those that decide which plans exist and what they cost: of actions, rules and the goal.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let rules = self.strata.iter().flatten().map(|rule| &rule.body);
        self.actions.iter().flat_map(Action::expressions).chain(rules).chain([&self.goal])
    }
}
