//! An effect that a what-if adds to an action.

use crate::model::{
    Action, Assignment, Change, Dialect, Effect, Expr, ExprKind, Role, SymbolId, Task,
};

/// Makes an atom true or false. A durative action does so at its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Addition {
    pub action: String,
    pub predicate: String,
    /// The names of parameters of the action.
    pub args: Vec<String>,
    pub holds: bool,
}

impl Addition {
    /// Does nothing if an edit of the file has taken one of its names away.
    pub fn apply(&self, task: &mut Task) {
        let is_named = |&id: &SymbolId| {
            let symbol = &task.symbols[id];
            symbol.name == self.predicate && symbol.params.len() == self.args.len()
        };
        let Some(symbol) = SymbolId::all(task.symbols.len()).find(is_named) else { return };
        task.symbols[symbol].role = Role::State;
        for action in task.actions.iter_mut().filter(|it| it.name == self.action) {
            self.add_to(action, symbol);
        }
        super::what_if::distrust_heuristics(task);
    }

    fn add_to(&self, action: &mut Action, symbol: SymbolId) {
        let arg = |name: &String| {
            let param = action.params.iter().find(|param| param.name == *name)?;
            Some(Expr::new(ExprKind::Param(param.slot), &param.span))
        };
        let Some(args) = self.args.iter().map(arg).collect::<Option<Vec<_>>>() else { return };
        let slot =
            |arg: &Expr| if let ExprKind::Param(slot) = arg.kind { Some(slot) } else { None };
        // An effect of the end overrides one of the start.
        action.effects.retain(|effect| {
            !matches!(effect, Effect::Assign(it)
                if it.symbol == symbol && it.args.iter().map(slot).eq(args.iter().map(slot)))
        });
        let (value, span) =
            (Expr::new(ExprKind::Truth(self.holds), &action.span), action.span.clone());
        let effect = Effect::Assign(Assignment { symbol, args, change: Change::Set, value, span });
        if let Some(timing) = &mut action.timing {
            timing.end.effects.push(effect.clone());
        }
        action.effects.push(effect);
    }

    /// As it would be written in the file.
    pub fn written(&self, task: &Task) -> String {
        let atom = task.show_applied(&self.predicate, self.args.clone());
        let effect = match (self.holds, task.dialect) {
            (true, _) => atom,
            (false, Dialect::Pddl) => format!("(not {atom})"),
            (false, Dialect::Goap) => format!("not {atom}"),
        };
        let is_durative =
            task.actions.iter().any(|it| it.name == self.action && it.timing.is_some());
        if is_durative { format!("(at end {effect})") } else { effect }
    }

    pub(super) fn summary(&self) -> String {
        let verb = if self.holds { "adds" } else { "deletes" };
        format!("{} {verb} {}", self.action, self.predicate)
    }
}
