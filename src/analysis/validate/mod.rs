//! Replays a plan on the task as written. Nothing here is grounded, so it can judge the grounder.

mod plan_file;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::obstacle::{Lens, Need};
use crate::model::{Binding, Call, Expr, ExprKind, Refusal, Task, World, round};
use crate::source::text::{number, plural};
use crate::source::{Diagnostic, Error, Source, Span};
use plan_file::{Directory, Step};

/// How far a plan got.
#[derive(Debug)]
pub struct Validation {
    /// The steps that applied, and what they cost.
    pub calls: Vec<Call>,
    pub cost: f64,
    /// `None` for a valid plan.
    pub flaw: Option<Flaw>,
}

#[derive(Debug)]
pub struct Flaw {
    /// The failing step as written; `None` if all applied and the goal is not met.
    pub step: Option<Span>,
    /// The precondition or goal that is not satisfied, if that is the cause.
    pub condition: Option<String>,
    pub diagnostic: Diagnostic,
}

/// An error means that the file is no plan file; a plan that does not work has a [`Flaw`].
pub fn validate(task: &Task, plan: &Arc<Source>) -> Result<Validation, Error> {
    let (steps, directory) = (plan_file::steps(plan)?, Directory::of(task));
    let mut world = task.start();
    let mut done = Validation { calls: Vec::new(), cost: 0.0, flaw: None };
    for step in &steps {
        match take(task, &directory, step, &mut world, done.calls.last()) {
            Ok((call, cost)) if cost < 0.0 => return Err(negative_cost(task, &call, cost).into()),
            Ok((call, cost)) => {
                done.calls.push(call);
                done.cost = round(done.cost + cost);
            }
            Err(mut flaw) => {
                let message = &mut flaw.diagnostic.message;
                *message = format!("step {} fails: {message}", done.calls.len() + 1);
                return Ok(Validation { flaw: Some(*flaw), ..done });
            }
        }
    }
    let mut goals = task.goal.conjuncts().into_iter();
    done.flaw = goals.find(|goal| task.value(goal, &world) != 1.0).map(|goal| {
        let (condition, details) = unmet(task, &world, goal, &Binding::default());
        let message = format!(
            "after {}, the goal still needs {condition}{details}",
            plural(steps.len(), "step")
        );
        let diagnostic = Diagnostic::error(message).at(&goal.span);
        Flaw { step: None, condition: Some(condition), diagnostic }
    });
    Ok(done)
}

fn take(
    task: &Task,
    directory: &Directory<'_>,
    step: &Step,
    world: &mut World,
    previous: Option<&Call>,
) -> Result<(Call, f64), Box<Flaw>> {
    let flaw = |condition, diagnostic| {
        Box::new(Flaw { step: Some(step.span.clone()), condition, diagnostic })
    };
    let mut calls = directory.calls(step).map_err(|unknown| flaw(None, unknown))?;
    // Of actions that share a name, the cheapest that applies is meant.
    if calls.len() > 1 {
        let cost = |call: &Call| task.preview(world, call).map_or(f64::INFINITY, |(cost, _)| cost);
        calls.sort_by_cached_key(|call| ordered_float::OrderedFloat(cost(call)));
    }
    let call = calls.swap_remove(0);
    let error = |what: String| {
        Diagnostic::error(format!("{} {what}", task.show_call(&call))).at(&step.span)
    };
    if task.no_repeats && previous == Some(&call) {
        return Err(flaw(None, error("may not follow itself in this scenario".into())));
    }
    let refusal = match task.apply(world, &call) {
        Ok(cost) => return Ok((call, cost)),
        Err(refusal) => refusal,
    };
    let binding = Binding::of(&call.args);
    let values = |expr: &Expr| {
        let values = Need::new(expr, &binding).show_values(task, world);
        values.map(|values| format!(", where {values}")).unwrap_or_default()
    };
    let (condition, what, span) = match refusal {
        Refusal::Unmet(precondition) => {
            let (condition, details) = unmet(task, world, precondition, &binding);
            (Some(condition.clone()), format!("needs {condition}{details}"), &precondition.span)
        }
        Refusal::UndefinedCost(cost) => {
            (None, format!("has an undefined cost{}", values(cost)), &cost.span)
        }
        Refusal::UndefinedEffect(effect) => {
            let target =
                Expr::new(ExprKind::Read(effect.symbol, effect.args.clone()), &effect.span);
            let both = Expr::new(ExprKind::And(vec![target, effect.value.clone()]), &effect.span);
            (None, format!("has an undefined effect{}", values(&both)), &effect.span)
        }
        Refusal::Conflict(effect) => {
            let name = &task.symbols[effect.symbol].name;
            (None, format!("assigns `{name}` beside another effect on it"), &effect.span)
        }
    };
    Err(flaw(condition, error(what).with_label(span, "written here")))
}

/// A condition, and the part and values that make it fail.
fn unmet(task: &Task, world: &World, condition: &Expr, binding: &Binding) -> (String, String) {
    let need = Need::new(condition, binding);
    let (whole, culprit) = (need.show(task), Lens::now(task, world).culprit(need));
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

fn negative_cost(task: &Task, call: &Call, cost: f64) -> Diagnostic {
    let message =
        format!("the action {} has a negative cost, {}", task.show_call(call), number(cost));
    Diagnostic::error(message).at(&task.actions[call.action].span)
}
