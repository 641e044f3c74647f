//! One step of a timed plan: its times as written, and what it remembers while it runs.

use super::plan_file::{NameIndex, PlanStep};
use crate::model::{
    Binding, Comparison, DeferredEffect, Effect, Expr, ExprKind, Snap, Task, TimedStep, Timing,
    World, on_the_clock,
};
use crate::source::text::{number, numbers_apart};
use crate::source::{Diagnostic, Span};

/// How far a duration may miss its bound: VAL's default.
const TOLERANCE: f64 = 0.01;
/// Planners print three decimals.
const ROUNDING: f64 = 0.001;

pub struct Fault {
    /// Of the step to blame.
    pub position: usize,
    pub condition: Option<String>,
    pub mistake: Diagnostic,
}

pub fn resolve(
    task: &Task,
    names: &NameIndex<'_>,
    step: &PlanStep,
) -> Result<TimedStep, Diagnostic> {
    // Those of one name differ only in the duration that the search gives them.
    let call = names.calls(step)?.swap_remove(0);
    let (name, is_durative) = (task.show_call(&call), task.actions[call.action].timing.is_some());
    let lacks = |what: &str| {
        let example = format!("0.000: {name}{}", if is_durative { " [5.000]" } else { "" });
        let error = step.span.error(format!("{name} has no {what}"));
        error.with_help(format!("a step of a timed plan is written as in `{example}`"))
    };
    let start = on_the_clock(step.time.ok_or_else(|| lacks("start time"))?);
    let duration = is_durative.then(|| step.duration.ok_or_else(|| lacks("duration")));
    Ok(TimedStep { call, start, duration: duration.transpose()? })
}

pub struct Running {
    /// The value of `?duration`, which has been written into `timing`.
    pub duration: f64,
    pub timing: Timing,
    binding: Binding,
    /// The deferred effects that are still to happen, each with what must go on holding.
    pub pending: Vec<(Expr, Vec<Effect>)>,
}

impl Running {
    /// `None` for an instant action.
    pub fn new(task: &Task, step: &TimedStep, world: &World) -> Option<Self> {
        let (action, written) = (&task.actions[step.call.action], step.duration?);
        let (timing, binding) = (action.timing.as_ref()?, Binding::of(&step.call.args));
        // A duration such as 1/3 can only be written rounded, and is taken for what it stands for.
        let is_fixed = timing.start.bounds.iter().any(|bound| bound.0 == Comparison::Equal);
        let rounding = if is_fixed { ROUNDING } else { 1e-6 };
        let namesakes = task.actions.iter().filter(|it| it.name == action.name);
        let tried = namesakes.filter_map(|it| Some(&it.timing.as_ref()?.duration));
        let mut tried = tried.map(|duration| task.eval(duration, world, &mut binding.clone()));
        let duration = tried.find(|it| (it - written).abs() <= rounding).unwrap_or(written);
        let timing = timing.lasting(&Expr::new(ExprKind::Number(duration), &action.span));
        Some(Self { duration, timing, binding, pending: Vec::new() })
    }

    pub fn defer(&mut self, deferred: &DeferredEffect, binding: &Binding) {
        let mut effects = deferred.effects.clone();
        effects.iter_mut().for_each(|effect| effect.rewrite(&mut |part| bind(part, binding)));
        self.pending.push((Self::bound(&deferred.over_all, binding), effects));
    }

    /// An expression with objects in place of the parameters that are bound.
    pub fn bound(expr: &Expr, binding: &Binding) -> Expr {
        let mut bound = expr.clone();
        bound.rewrite(&mut |part| bind(part, binding));
        bound
    }

    /// Ends a sentence about the step with the first bound that its duration breaks.
    pub fn broken_bound<'s>(
        &self,
        task: &Task,
        snap: &'s Snap,
        world: &World,
    ) -> Option<(String, &'s Span)> {
        snap.bounds.iter().find_map(|(test, bound)| {
            let limit = task.eval(bound, world, &mut self.binding.clone());
            let [given, wanted] = numbers_apart(self.duration, limit);
            let what = match (test.test(self.duration, limit), test) {
                (Some(true), _) => return None,
                _ if on_the_clock((self.duration - limit).abs()) <= TOLERANCE => return None,
                (None, _) => {
                    let bound = task.show_expr(bound, &self.binding);
                    format!("lasts {}, but its bound {bound} is undefined", number(self.duration))
                }
                (_, Comparison::AtLeast) => {
                    format!("lasts {given}, but must last at least {wanted}")
                }
                (_, Comparison::AtMost) => format!("lasts {given}, but may last at most {wanted}"),
                _ => format!("lasts {given}, but must last {wanted}"),
            };
            Some((what, &bound.span))
        })
    }
}

fn bind(part: &mut Expr, binding: &Binding) -> bool {
    if let ExprKind::Param(slot) = part.kind
        && let Some(object) = binding.get(slot)
    {
        part.kind = ExprKind::Object(object);
    }
    true
}
