//! What a task reads, and what it can change.

use super::{Action, Effect, Expr, Role, SymbolId, Task};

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

    pub fn reads_tally(&self, expr: &Expr) -> bool {
        expr.symbols().iter().any(|&symbol| self.symbols[symbol].role == Role::Tally)
    }

    /// The symbols that a derived symbol's rules read, directly or through other rules.
    pub fn basis_of(&self, derived: SymbolId) -> Vec<SymbolId> {
        let (mut found, mut next) = (vec![derived], 0);
        while let Some(&head) = found.get(next) {
            let rules = self.strata.iter().flatten().filter(|rule| rule.head == head);
            for symbol in rules.flat_map(|rule| rule.body.symbols()) {
                if !found.contains(&symbol) {
                    found.push(symbol);
                }
            }
            next += 1;
        }
        found
    }

    /// For each symbol, whether its value can differ between states.
    pub fn changing_symbols(&self) -> Vec<bool> {
        let mut changing: Vec<_> = self.symbols.iter().map(|s| s.role == Role::Derived).collect();
        for assignment in self.actions.iter().flat_map(|action| action.assignments()) {
            changing[assignment.symbol] = true;
        }
        changing
    }

    /// With those that change only while a durative action runs.
    pub fn ever_changing_symbols(&self) -> Vec<bool> {
        let mut changing = self.changing_symbols();
        for timing in self.actions.iter().filter_map(|action| action.timing.as_ref()) {
            Effect::assignments(&timing.start.effects)
                .iter()
                .for_each(|it| changing[it.symbol] = true);
        }
        changing
    }
}

impl Expr {
    /// Whether it has the same value in every state, given [`Task::changing_symbols`].
    pub fn is_fixed(&self, changing: &[bool]) -> bool {
        !self.symbols().iter().any(|&symbol| changing[symbol])
    }
}
