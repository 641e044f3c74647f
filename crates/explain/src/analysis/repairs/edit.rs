//! One change to a task.

use crate::goap::{SettingKey, SettingValue};
use crate::load::{Addition, Override, Removal, WhatIf};
use crate::model::{ActionId, Binding, Expr, Sort, SymbolId, Task, Variable};

/// A variable, and the value that it is to start with.
pub type Setting = (Variable, f64);

#[derive(Clone)]
pub enum Edit {
    Start(Vec<Setting>),
    /// Removes a top-level condition from an action, or else from the goal.
    Remove(Option<ActionId>, Expr),
    /// Gives an action one more effect, on this symbol.
    Add(ActionId, SymbolId, Addition),
}

impl Edit {
    pub fn size(&self) -> usize {
        if let Self::Start(settings) = self { settings.len() } else { 1 }
    }

    pub fn apply(&self, original: &Task) -> Task {
        let mut task = original.clone();
        match self {
            Self::Start(settings) => {
                settings.iter().for_each(|(it, value)| task.set_initial(it.clone(), *value));
            }
            Self::Remove(action, condition) => {
                removal(original, *action, condition).apply(&mut task)
            }
            Self::Add(.., addition) => addition.apply(&mut task),
        }
        task
    }

    pub fn as_what_if(&self, task: &Task) -> WhatIf {
        let chosen = |(variable, value): &Setting| {
            let symbol = &task.symbols[variable.symbol];
            let args = variable.args.iter().map(|&arg| task.objects[arg].name.clone()).collect();
            let value = match symbol.sort {
                Sort::Truth => SettingValue::Truth(*value == 1.0),
                Sort::Number => SettingValue::Number(*value),
                sort => SettingValue::Name(task.show_value(Some(sort), *value)),
            };
            Override::Chosen(SettingKey { name: symbol.name.clone(), args }, value)
        };
        let mut changes = WhatIf::default();
        match self {
            Self::Start(settings) => changes.settings.extend(settings.iter().map(chosen)),
            Self::Remove(action, it) => changes.removals.push(removal(task, *action, it)),
            Self::Add(.., addition) => changes.additions.push(addition.clone()),
        }
        changes
    }
}

fn removal(task: &Task, action: Option<ActionId>, condition: &Expr) -> Removal {
    let action = action.map(|id| task.actions[id].name.clone());
    Removal { action, condition: task.show_expr(condition, &Binding::default()) }
}
