//! Takes one step of a plan, or says with its values why it cannot be taken.

use super::PlanReading;
use crate::explain::obstacle::{BoundCondition, show_refusal};
use crate::model::{Binding, GroundAction, Refusal, Task, exact};
use crate::source::{Diagnostic, Span};

/// Takes a step and returns its cost, or else any unmet condition and what to say.
pub(super) fn take(
    task: &Task,
    call: &GroundAction,
    step: &Span,
    PlanReading { world, calls, cost: total, errors, .. }: &mut PlanReading,
) -> Result<f64, Box<(Option<String>, Diagnostic)>> {
    let flaw = |condition, diagnostic| Box::new((condition, diagnostic));
    let error = |what: String| step.error(format!("{} {what}", task.show_call(call)));
    if task.no_repeats && calls.last() == Some(call) {
        return Err(flaw(None, error("may not follow itself in this scenario".into())));
    }
    let action = &task.actions[call.action];
    errors.take(task, world, &action.precondition, &action.effects, &mut Binding::of(&call.args));
    let refusal = match task.apply(world, call) {
        Ok(cost) => {
            calls.push(call.clone());
            *total = exact::add(*total, cost);
            return Ok(cost);
        }
        Err(refusal) => refusal,
    };
    let binding = Binding::of(&call.args);
    let condition = match refusal {
        Refusal::Unmet(unmet) => Some(BoundCondition::new(unmet, &binding).show(task)),
        _ => None,
    };
    let (what, span) = show_refusal(task, world, &binding, refusal);
    Err(flaw(condition, error(what).with_label(span, "written here")))
}
