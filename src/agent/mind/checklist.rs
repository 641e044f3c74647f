//! The checklist, and the mode that switches parts of it off.

use super::{Mind, Script};
use crate::model::{Expr, SymbolId, Variable};

impl Mind {
    pub fn believes(&self, condition: &Expr) -> bool {
        self.script.task.value(condition, &self.belief) == 1.0
    }

    pub fn mode_name(&self) -> Option<&str> {
        let task = &self.script.task;
        Some(&task.objects[task.behaviour.modes[self.mode?].object].name)
    }

    /// Works out every item, since the choice of a mode must not be blinded by the last one.
    pub(super) fn run_checklist(&mut self, script: &Script) {
        self.findings = self.derive_checks(script, &[]);
    }

    pub(super) fn enter_mode(&mut self, script: &Script) {
        let behaviour = script.behaviour();
        let mut modes = behaviour.modes.iter();
        let fitting =
            modes.position(|mode| mode.condition.as_ref().is_none_or(|test| self.believes(test)));
        self.last_mode = std::mem::replace(&mut self.mode, fitting);
        if let (Some(index), Some(symbol)) = (fitting, behaviour.mode) {
            let mode = &behaviour.modes[index];
            script.task.assign(&mut self.belief, Variable::new(symbol, &[]), mode.object.value());
            self.derive_checks(script, &mode.off);
        }
    }

    fn derive_checks(&mut self, script: &Script, off: &[SymbolId]) -> Vec<bool> {
        let checks = script.behaviour().checks.iter().map(|check| {
            let holds = !off.contains(&check.symbol) && self.believes(&check.condition);
            script.task.assign(&mut self.belief, Variable::new(check.symbol, &[]), holds.into());
            holds
        });
        checks.collect()
    }
}
