//! The checklist, and the mode that switches parts of it off.

use super::{CompiledAgent, Mind};
use crate::model::{Expr, SymbolId, Variable};

impl Mind {
    pub fn believes(&self, condition: &Expr) -> bool {
        self.compiled.task.value(condition, &self.belief) == 1.0
    }

    pub fn mode_name(&self) -> Option<&str> {
        let task = &self.compiled.task;
        Some(&task.objects[task.behaviour.modes[self.mode?].object].name)
    }

    /// Evaluates every item, even those that the previous mode switched off: the next mode reads them.
    pub(super) fn run_checklist(&mut self, compiled: &CompiledAgent) {
        self.check_results = self.derive_checks(compiled, &[]);
    }

    pub(super) fn enter_mode(&mut self, compiled: &CompiledAgent) {
        let behaviour = compiled.behaviour();
        let mut modes = behaviour.modes.iter();
        let fitting =
            modes.position(|mode| mode.condition.as_ref().is_none_or(|test| self.believes(test)));
        self.last_mode = std::mem::replace(&mut self.mode, fitting);
        if let (Some(index), Some(symbol)) = (fitting, behaviour.mode) {
            let mode = &behaviour.modes[index];
            compiled.task.assign(&mut self.belief, Variable::new(symbol, &[]), mode.object.value());
            self.derive_checks(compiled, &mode.off);
        }
    }

    fn derive_checks(&mut self, compiled: &CompiledAgent, off: &[SymbolId]) -> Vec<bool> {
        let checks = compiled.behaviour().checks.iter().map(|check| {
            let holds = !off.contains(&check.symbol) && self.believes(&check.condition);
            compiled.task.assign(&mut self.belief, Variable::new(check.symbol, &[]), holds.into());
            holds
        });
        checks.collect()
    }
}
