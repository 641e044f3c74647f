//! Replays a plan on the task as written. Nothing here is grounded, so it can judge the grounder.

mod interference;
mod markup;
mod plan_file;
mod planner_log;
mod step;
#[cfg(test)]
mod tests;
mod timed;
mod timed_step;

use std::iter::repeat_n;
use std::sync::Arc;

use crate::explain::obstacle::show_unmet;
use crate::limits;
use crate::model::{Accesses, Binding, GroundAction, RoundingErrors, Task, World};
use crate::sort::StableSort;
use crate::source::text::plural;
use crate::source::{Diagnostic, Error, Source, Span};
use interference::Happening;
use plan_file::{NameIndex, PlanStep};
use step::take;

/// How far a plan got.
#[derive(Debug)]
pub struct Validation {
    /// The steps that applied, and what they cost.
    pub calls: Vec<GroundAction>,
    pub cost: f64,
    /// Where the task has them, and every step applied.
    pub metric: Option<f64>,
    pub makespan: Option<f64>,
    /// `None` for a valid plan.
    pub flaw: Option<Flaw>,
    /// A number whose rounding could change the verdict. The rest is then only what `f64`s give.
    pub undecided: Option<String>,
}

#[derive(Debug)]
pub struct Flaw {
    /// The failing step as written; `None` if all applied and the goal is not met.
    pub step: Option<Span>,
    /// The precondition or goal that is not satisfied, if that is the cause.
    pub condition: Option<String>,
    pub diagnostic: Diagnostic,
}

/// Where actions share a name, a plan is ambiguous. At most this many readings are followed.
const MOST_READINGS: usize = 64;

/// One interpretation of the steps so far.
#[derive(Clone, Default)]
struct PlanReading {
    world: World,
    calls: Vec<GroundAction>,
    cost: f64,
    happening: Happening,
    errors: RoundingErrors,
}

/// An error means that the file is no plan file; a plan that does not work has a [`Flaw`].
pub fn validate(task: &Task, plan: &Arc<Source>) -> Result<Validation, Error> {
    let (steps, names) = (plan_file::steps(plan, task)?, NameIndex::of(task));
    let has_times = steps.iter().any(|step| step.time.or(step.duration).is_some());
    if task.is_durative() && has_times || task.has_timed_literals() {
        return Ok(timed::replay(task, &steps));
    }
    let mut undecided = None;
    let validation = replay(task, &steps, &names, &mut undecided)?;
    Ok(Validation { undecided, ..validation })
}

fn replay(
    task: &Task,
    steps: &[PlanStep],
    names: &NameIndex,
    undecided: &mut Option<String>,
) -> Result<Validation, Error> {
    let mut readings = vec![PlanReading { world: task.start(), ..Default::default() }];
    for (index, step) in steps.iter().enumerate().take_while(|_| limits::spend(64).is_ok()) {
        let is_beside = |other: Option<&PlanStep>| {
            step.time.is_some() && other.is_some_and(|it| it.time == step.time)
        };
        let joins = is_beside(steps[..index].last());
        let is_simultaneous = joins || is_beside(steps.get(index + 1));
        let calls = match names.calls(step) {
            Ok(calls) => calls,
            Err(unknown) => return Ok(readings.swap_remove(0).failing(step, None, unknown)),
        };
        let (mut next, mut failure) = (Vec::new(), None);
        let copies = readings.into_iter().flat_map(|reading| repeat_n(reading, calls.len()));
        for (mut reading, call) in copies.zip(calls.iter().cycle()) {
            if !joins {
                reading.happening = Happening::default();
            }
            if is_simultaneous && let Err(why) = reading.join(task, call) {
                let mistake = step.span.error(why).with_help("give one of them a later time");
                failure.get_or_insert_with(|| reading.failing(step, None, mistake));
                continue;
            }
            let taken = take(task, call, &step.span, &mut reading);
            *undecided = undecided.take().or(reading.errors.undecided.take());
            match taken {
                Ok(cost) if cost < 0.0 && !task.allows_rewards() => {
                    return Err(task.negative_cost(call, cost));
                }
                Ok(_) => next.push(reading),
                Err(why) => _ = failure.get_or_insert_with(|| reading.failing(step, why.0, why.1)),
            }
        }
        if let Some(failure) = failure.filter(|_| next.is_empty()) {
            return Ok(failure);
        }
        readings = cheapest(next);
    }
    for PlanReading { world, errors, .. } in &mut readings {
        errors.check_goal(task, world);
        *undecided = undecided.take().or(errors.undecided.take());
    }
    let winner = readings.iter().position(|reading| task.is_goal(&reading.world));
    let PlanReading { world, calls, cost, .. } = readings.swap_remove(winner.unwrap_or(0));
    let makespan = task.schedule(&calls).map(|it| it.makespan());
    let metric = task.metric_after(&calls, makespan);
    let cost = makespan.map_or(cost, |time| task.timed_cost(&world, time));
    let flaw = unmet_goal(task, &world, steps.len());
    Ok(Validation { calls, cost, metric, makespan, flaw, undecided: None })
}

fn unmet_goal(task: &Task, world: &World, steps: usize) -> Option<Flaw> {
    let goal = task.goal.conjuncts().into_iter().find(|goal| task.value(goal, world) != 1.0)?;
    let (condition, details) = show_unmet(task, world, goal, &Binding::default());
    let steps = plural(steps, "step");
    let message = format!("after {steps}, the goal still needs {condition}{details}");
    Some(Flaw { step: None, condition: Some(condition), diagnostic: goal.span.error(message) })
}

impl Validation {
    /// For the step that comes after `calls`.
    fn failing(
        calls: Vec<GroundAction>,
        cost: f64,
        step: &PlanStep,
        condition: Option<String>,
        mut diagnostic: Diagnostic,
    ) -> Self {
        diagnostic.message = format!("step {} fails: {}", calls.len() + 1, diagnostic.message);
        let flaw = Some(Flaw { step: Some(step.span.clone()), condition, diagnostic });
        Self { calls, cost, metric: None, makespan: None, flaw, undecided: None }
    }
}

impl PlanReading {
    fn failing(self, step: &PlanStep, condition: Option<String>, why: Diagnostic) -> Validation {
        Validation::failing(self.calls, self.cost, step, condition, why)
    }

    fn join(&mut self, task: &Task, call: &GroundAction) -> Result<(), String> {
        let mut accesses = Accesses::new(task, &self.world, Binding::of(&call.args));
        accesses.action(&task.actions[call.action]);
        self.happening.join(task, (self.calls.len(), task.show_call(call)), accesses)
    }
}

/// Keeps the cheapest interpretation for each state, cheapest first.
fn cheapest(mut readings: Vec<PlanReading>) -> Vec<PlanReading> {
    readings.stable_sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut kept: Vec<PlanReading> = Vec::new();
    for reading in readings {
        if kept.len() < MOST_READINGS && kept.iter().all(|other| other.world != reading.world) {
            kept.push(reading);
        }
    }
    kept
}
