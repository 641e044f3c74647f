//! What a likely repair shows to be missing: the first thing that its plan lacks without it.

use super::edit::Edit;
use super::wording::place;
use crate::analysis::Cause;
use crate::explain::obstacle::{BoundCondition, StateSet};
use crate::explain::{Phrase, Tone};
use crate::limits;
use crate::model::{Binding, GroundAction, Refusal, Sort, Task};

#[derive(Clone, Debug)]
pub struct Omission {
    pub cause: Cause,
    /// The atom or number that is missing, as it is shown.
    pub name: String,
}

/// `plan` solves the `changed` task. `None` if its first failure is not the change's own doing.
pub fn find(task: &Task, changed: &Task, edit: &Edit, plan: &[GroundAction]) -> Option<Omission> {
    let (mut world, mut meant, mut done) = (task.start(), changed.start(), 0);
    let (need, asker) = loop {
        limits::poll().ok()?;
        let Some(call) = plan.get(done) else {
            break (BoundCondition::new(&task.goal, &Binding::default()), "the goal".into());
        };
        match task.apply(&mut world, call) {
            Ok(_) => done += 1,
            Err(Refusal::Unmet(unmet)) => {
                break (BoundCondition::new(unmet, &Binding::of(&call.args)), task.show_call(call));
            }
            Err(_) => return None,
        }
        changed.apply(&mut meant, call).ok()?;
    };
    let read = StateSet::single(task, &world).culprit(need).variables(task, &world);
    let value = |world, variable| task.value_of(world, variable).to_bits();
    let variable = read.iter().find(|it| value(&world, it) != value(&meant, it))?;
    let name = task.show_variable(variable);
    let shown = Tone::Bad.of(&name);
    let cause = match edit {
        Edit::Start(settings)
            if let [only] = &settings[..]
                && only.0 == *variable =>
        {
            let fault = match task.symbols[variable.symbol].sort {
                Sort::Truth if only.1 == 1.0 => "is false at the start",
                Sort::Number if task.value_of(&task.initial, variable).is_nan() => {
                    "starts undefined"
                }
                _ => return None,
            };
            let text = Phrase::from(format!("{asker} needs "))
                + shown
                + format!(", which {fault}; with it there would be a plan");
            Cause::new(text, &place(task, only))
        }
        Edit::Add(id, symbol, addition) if *symbol == variable.symbol => {
            let action = &task.actions[*id];
            let text = Phrase::from(format!("{} does not make ", action.name))
                + shown
                + format!(
                    " {}, which {asker} needs; if it did, there would be a plan",
                    addition.holds
                );
            Cause::new(text, action.assignments().first().map_or(&action.span, |it| &it.span))
        }
        _ => return None,
    };
    Some(Omission { cause, name })
}
