//! Whether the rest of a plan can still work. It is tried again only when a belief that it read changes.

use std::cell::RefCell;

use super::ActivePlan;
use crate::model::{Binding, ObjectId, Refusal, Role, SymbolId, Task, Values, Variable, World};

/// The beliefs under which the rest of a plan was last found to work.
#[derive(Clone)]
pub struct Outlook(Vec<(Variable, Option<f64>)>);

/// The beliefs, with the effects of the steps so far, and a note of each belief that is read.
struct Imagined<'a> {
    belief: &'a World,
    changes: World,
    read: RefCell<Vec<(Variable, Option<f64>)>>,
}

impl Values for Imagined<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        self.changes.read(symbol, args).or_else(|| {
            let value = self.belief.read(symbol, args);
            self.read.borrow_mut().push((Variable::new(symbol, args), value));
            value
        })
    }
}

impl ActivePlan {
    /// What the first step that can no longer work lacks, if there is one.
    pub(super) fn obstacle(&mut self, task: &Task, belief: &World) -> Option<String> {
        let is_same = |(it, value): &(Variable, _)| belief.read(it.symbol, &it.args) == *value;
        if self.outlook.as_ref().is_some_and(|outlook| outlook.0.iter().all(is_same)) {
            return None;
        }
        let mut world = Imagined { belief, changes: World::default(), read: RefCell::default() };
        // A sensor may already show a part of what the running step does, which must not count twice.
        let mut promised = self.in_progress.as_ref().map(|step| step.changes.clone());
        for (call, _) in &self.steps[self.durations.len()..] {
            let changes = match task.preview(&world, call) {
                Ok((_, changes)) => promised.take().unwrap_or(changes),
                Err(Refusal::Unmet(test)) => {
                    let test = task.show_expr(test, &Binding::of(&call.args));
                    return Some(format!("{} needs {test}", task.show_call(call)));
                }
                Err(_) => return Some(format!("{} is undefined here", task.show_call(call))),
            };
            changes
                .into_iter()
                .for_each(|(variable, value)| _ = world.changes.insert(variable, value));
        }
        let mut read = world.read.into_inner();
        read.retain(|(variable, _)| task.symbols[variable.symbol].role != Role::Constant);
        self.outlook = Some(Outlook(read));
        None
    }
}
