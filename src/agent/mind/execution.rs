//! Carrying a plan out, and giving it up.

use super::{Body, Candidate, Context, Mind, Observation, Script};
use crate::agent::Event;
use crate::agent::event::thousandths;
use crate::model::{Binding, GroundAction, Variable, World};
use crate::source::text::number;

/// A plan, and how far it has got. The one in hand always has a step left.
#[derive(Clone)]
pub struct Intention {
    pub goal: usize,
    /// Each with the seconds that the planner expected.
    pub steps: Vec<(GroundAction, f64)>,
    /// What the finished steps took.
    pub durations: Vec<f64>,
    pub underway: Option<Underway>,
}

#[derive(Clone)]
pub struct Underway {
    pub elapsed: f64,
    /// The step's written cost, and its written effects, as of its start.
    cost: f64,
    changes: Vec<(Variable, f64)>,
}

/// A step, as the body that carries it out sees it.
pub struct ActiveStep<'a> {
    pub call: &'a GroundAction,
    pub is_new: bool,
    /// The seconds that it will have had by the end of this tick.
    pub elapsed: f64,
    /// As written, with no correction.
    pub cost: f64,
    pub belief: &'a World,
    pub context: &'a Context,
}

pub enum Report {
    Running,
    /// With the seconds that it took, since it may have ended within the tick.
    Done(f64),
    Failed,
}

impl Intention {
    pub fn new(goal: usize, plan: &Candidate) -> Self {
        Self { goal, steps: plan.steps.clone(), durations: Vec::new(), underway: None }
    }

    pub fn call(&self) -> &GroundAction {
        &self.steps[self.durations.len()].0
    }
}

impl Mind {
    /// Takes up the plan that this tick found.
    pub(super) fn adopt(&mut self, script: &Script) {
        let Some(record) = self.fresh_deliberation() else { return };
        let Some((goal, plan)) = record.outcome() else { return };
        let event = Event::Planned {
            goal: script.behaviour().desires[goal].name.clone(),
            steps: plan.steps.iter().map(|(call, _)| script.task.show_call(call)).collect(),
            cost: thousandths(plan.cost),
            satisfaction: thousandths(plan.satisfaction),
            plan_ms: thousandths(record.milliseconds),
        };
        self.intention = Some(Intention::new(goal, plan)).filter(|plan| !plan.steps.is_empty());
        self.events.push(event);
    }

    pub(super) fn act(&mut self, script: &Script, body: &mut impl Body) {
        let Some(intention) = &self.intention else { return };
        let (task, call) = (&script.task, intention.call());
        let conduct = task.behaviour.conduct(call.action);
        let mut underway = intention.underway.clone().unwrap_or_else(|| {
            let (cost, changes) = task.preview(&self.belief, call).unwrap_or_default();
            Underway { elapsed: 0.0, cost, changes }
        });
        underway.elapsed += self.seconds;
        let effort = self.effort(intention, &underway);

        let holds = |test| task.holds(test, &self.belief, &mut Binding::of(&call.args));
        if !(conduct.only_while.as_ref().is_none_or(holds) && body.can_execute(&effort)) {
            return self.give_up(script, body, "cannot_execute", "cannot be done now".into());
        }
        let report = body.act(&effort);
        let timeout = conduct.timeout.filter(|&limit| underway.elapsed >= limit);
        match (report, timeout) {
            (Report::Done(seconds), _) => self.finish_step(script, underway, seconds),
            (Report::Failed, _) => {
                self.set_underway(None);
                self.give_up(script, body, "step_failed", "failed".into());
            }
            (Report::Running, None) => self.set_underway(Some(underway)),
            (Report::Running, Some(limit)) => {
                self.set_underway(Some(underway));
                self.give_up(
                    script,
                    body,
                    "timeout",
                    format!("was not done in {} s", number(limit)),
                );
            }
        }
    }

    fn effort<'a>(&'a self, intention: &'a Intention, underway: &Underway) -> ActiveStep<'a> {
        let (call, is_new) = (intention.call(), intention.underway.is_none());
        let Underway { elapsed, cost, .. } = *underway;
        ActiveStep { call, is_new, elapsed, cost, belief: &self.belief, context: &self.context }
    }

    fn set_underway(&mut self, underway: Option<Underway>) {
        if let Some(intention) = &mut self.intention {
            intention.underway = underway;
        }
    }

    fn finish_step(&mut self, script: &Script, underway: Underway, seconds: f64) {
        let Some(mut intention) = self.intention.take() else { return };
        let (task, (call, estimate)) =
            (&script.task, intention.steps[intention.durations.len()].clone());
        let (estimated_s, actual_s) = (thousandths(estimate), thousandths(seconds));
        let error_s = thousandths(actual_s - estimated_s);
        self.events.push(Event::Stepped {
            step: task.show_call(&call),
            estimated_s,
            actual_s,
            error_s,
        });

        // Until a sensor says otherwise, the step did what it should.
        for (variable, value) in underway.changes {
            if !task.behaviour.is_mental(variable.symbol) {
                task.assign(&mut self.belief, variable, value);
            }
        }
        self.observation =
            Some(Observation::new(task, call.action, underway.cost, actual_s, &self.belief));

        intention.durations.push(actual_s);
        intention.underway = None;
        let (steps_total, steps_executed) = (intention.steps.len(), intention.durations.len());
        if steps_executed < steps_total {
            self.intention = Some(intention);
        } else {
            let goal = task.behaviour.desires[intention.goal].name.clone();
            self.events.push(Event::Completed { goal, steps_total, steps_executed });
            self.last_intention = Some(intention);
        }
    }

    /// Sets the step aside too, or the next plan would be the same one.
    fn give_up(
        &mut self,
        script: &Script,
        body: &mut impl Body,
        reason: &str,
        what_happened: String,
    ) {
        let Some(call) = self.intention.as_ref().map(|intention| intention.call().clone()) else {
            return;
        };
        let why = format!("{} {what_happened}", script.task.show_call(&call));
        self.set_aside.push((call, self.now + script.behaviour().planning.retry));
        self.invalidate(script, body, reason.into(), why);
    }

    pub(super) fn invalidate(
        &mut self,
        script: &Script,
        body: &mut impl Body,
        reason: String,
        why: String,
    ) {
        let Some(intention) = self.intention.take() else { return };
        if let Some(underway) = &intention.underway {
            body.cancel(&self.effort(&intention, underway));
        }
        let goal = script.behaviour().desires[intention.goal].name.clone();
        let (step, steps_total) = (intention.durations.len() + 1, intention.steps.len());
        self.events.push(Event::Invalidated { goal, step, steps_total, reason, why });
        self.last_intention = Some(intention);
    }
}
