//! Takes one step of a plan, or says with its values why it cannot be taken.

use super::PlanReading;
use crate::analysis::obstacle::{Horizon, Need, show_refusal};
use crate::model::{Binding, Expr, GroundAction, Refusal, Task, World, exact};
use crate::source::{Diagnostic, Span};

/// Takes a step and returns its cost, or else any unmet condition and what to say.
pub(super) fn take(
    task: &Task,
    call: &GroundAction,
    step: &Span,
    PlanReading { world, calls, cost: total, .. }: &mut PlanReading,
) -> Result<f64, Box<(Option<String>, Diagnostic)>> {
    let flaw = |condition, diagnostic| Box::new((condition, diagnostic));
    let error =
        |what: String| Diagnostic::error(format!("{} {what}", task.show_call(call))).at(step);
    if task.no_repeats && calls.last() == Some(call) {
        return Err(flaw(None, error("may not follow itself in this scenario".into())));
    }
    let refusal = match task.apply(world, call) {
        Ok(cost) => {
            calls.push(call.clone());
            *total = exact::add(*total, cost);
            return Ok(cost);
        }
        Err(refusal) => refusal,
    };
    let binding = Binding::of(&call.args);
    let (condition, what, span) = match refusal {
        Refusal::Unmet(precondition) => {
            let (condition, details) = unmet(task, world, precondition, &binding);
            (Some(condition.clone()), format!("needs {condition}{details}"), &precondition.span)
        }
        refusal => {
            let (what, span) = show_refusal(task, world, &binding, refusal);
            (None, what, span)
        }
    };
    Err(flaw(condition, error(what).with_label(span, "written here")))
}

/// A condition, and the part and values that make it fail.
pub fn unmet(task: &Task, world: &World, condition: &Expr, binding: &Binding) -> (String, String) {
    let need = Need::new(condition, binding);
    let (whole, culprit) = (need.show(task), Horizon::now(task, world).culprit(need));
    let part = culprit.show(task);
    let values = culprit.show_values(task, world);
    let details = match values {
        Some(values) if part == whole => format!(", but {values}"),
        Some(values) => format!(", which fails for want of {part}: {values}"),
        None if part == whole => String::new(),
        None => format!(", which fails for want of {part}"),
    };
    (whole, details)
}
