//! Carrying a plan out, and giving it up.

use super::learning::noisy;
use super::outlook::Outlook;
use super::{Body, CandidatePlan, CompiledAgent, Mind, Observation, PerceptionContext};
use crate::agent::Event;
use crate::agent::event::thousandths;
use crate::model::{Binding, GroundAction, Variable, World};
use crate::source::text::number;

/// A plan, and how far it has got. The current plan always has a step left.
#[derive(Clone)]
pub struct ActivePlan {
    pub goal: usize,
    /// Each action, with the seconds that the planner expected it to take.
    pub steps: Vec<(GroundAction, f64)>,
    /// The seconds that each finished step took.
    pub durations: Vec<f64>,
    pub in_progress: Option<StepInProgress>,
    pub(super) outlook: Option<Outlook>,
    /// The goals that have been reported as waiting for it.
    pub(super) keeps_waiting: Vec<usize>,
}

#[derive(Clone)]
pub struct StepInProgress {
    pub elapsed: f64,
    /// The step's written cost, and its written effects, as of its start.
    cost: f64,
    pub(super) changes: Vec<(Variable, f64)>,
}

/// A step, as the body that carries it out sees it.
pub struct ActiveStep<'a> {
    pub call: &'a GroundAction,
    pub is_new: bool,
    /// The seconds that it will have had by the end of this tick.
    pub elapsed: f64,
    /// The cost as the scenario gives it, with no learned correction.
    pub cost: f64,
    pub belief: &'a World,
    pub context: &'a PerceptionContext,
}

pub enum StepProgress {
    Running,
    /// With the seconds that it took, since it may have ended within the tick.
    Done(f64),
    Failed,
}

impl ActivePlan {
    pub fn new(goal: usize, plan: &CandidatePlan) -> Self {
        let (durations, in_progress, outlook, keeps_waiting) = Default::default();
        Self { goal, steps: plan.steps.clone(), durations, in_progress, outlook, keeps_waiting }
    }

    pub fn call(&self) -> &GroundAction {
        &self.steps[self.durations.len()].0
    }
}

impl Mind {
    /// Takes up the plan that this tick found, in place of any that it interrupts.
    pub(super) fn adopt(&mut self, compiled: &CompiledAgent, body: &mut impl Body) {
        let Some(record) = self.fresh_planning_call() else { return };
        let Some((goal, plan)) = record.outcome() else { return };
        let name = &compiled.behaviour().goals[goal].name;
        let event = Event::Planned {
            goal: name.clone(),
            steps: plan.steps.iter().map(|(call, _)| compiled.task.show_call(call)).collect(),
            cost: thousandths(plan.cost),
            satisfaction: thousandths(plan.satisfaction),
            plan_ms: thousandths(record.milliseconds),
        };
        let plan = ActivePlan::new(goal, plan);
        self.invalidate(body, "preempted".into(), format!("{name} insists more"));
        self.active_plan = Some(plan).filter(|plan| !plan.steps.is_empty());
        self.events.push(event);
    }

    pub(super) fn act(&mut self, compiled: &CompiledAgent, body: &mut impl Body) {
        let Some(plan) = &self.active_plan else { return };
        let (task, call) = (&compiled.task, plan.call());
        let execution = task.behaviour.execution(call.action);
        let mut progress = plan.in_progress.clone().unwrap_or_else(|| {
            let (cost, changes) = task.preview(&self.belief, call).unwrap_or_default();
            StepInProgress { elapsed: 0.0, cost, changes }
        });
        progress.elapsed += self.seconds;
        let step = self.active_step(plan, &progress);
        let holds = |test| task.holds(test, &self.belief, &mut Binding::of(&call.args));
        if !(execution.only_while.as_ref().is_none_or(holds) && body.can_execute(&step)) {
            return self.give_up(body, "cannot_execute", "cannot be done now");
        }
        let timeout = execution.timeout.filter(|&limit| progress.elapsed >= limit);
        match (body.act(&step), timeout) {
            (StepProgress::Done(seconds), _) => self.finish_step(compiled, progress, seconds),
            (StepProgress::Failed, _) => {
                self.set_in_progress(None);
                self.give_up(body, "step_failed", "failed");
            }
            (StepProgress::Running, None) => self.set_in_progress(Some(progress)),
            (StepProgress::Running, Some(limit)) => {
                self.set_in_progress(Some(progress));
                self.give_up(body, "timeout", &format!("was not done in {} s", number(limit)));
            }
        }
    }

    fn active_step<'a>(&'a self, plan: &'a ActivePlan, step: &StepInProgress) -> ActiveStep<'a> {
        let (call, is_new) = (plan.call(), plan.in_progress.is_none());
        let StepInProgress { elapsed, cost, .. } = *step;
        ActiveStep { call, is_new, elapsed, cost, belief: &self.belief, context: &self.context }
    }

    fn set_in_progress(&mut self, in_progress: Option<StepInProgress>) {
        if let Some(active_plan) = &mut self.active_plan {
            active_plan.in_progress = in_progress;
        }
    }

    fn finish_step(&mut self, compiled: &CompiledAgent, done: StepInProgress, seconds: f64) {
        let Some(mut plan) = self.active_plan.take() else { return };
        let (task, (call, estimate)) = (&compiled.task, plan.steps[plan.durations.len()].clone());
        let (estimated_s, actual_s) = (thousandths(estimate), thousandths(seconds));
        let (step, error_s) = (task.show_call(&call), thousandths(actual_s - estimated_s));
        self.events.push(Event::Stepped { step, estimated_s, actual_s, error_s });

        // Until a sensor says otherwise, the step did what it should.
        for (variable, value) in done.changes {
            if !task.behaviour.is_internal(variable.symbol) {
                task.assign(&mut self.belief, variable, value);
            }
        }
        let (action, expected) =
            (call.action, noisy(task).map(|it| task.value_of(&self.belief, it)).collect());
        self.observation =
            Some(Observation { action, written_cost: done.cost, seconds: actual_s, expected });

        plan.durations.push(actual_s);
        (plan.in_progress, plan.outlook) = (None, None);
        let (steps_total, steps_executed) = (plan.steps.len(), plan.durations.len());
        if steps_executed < steps_total {
            self.active_plan = Some(plan);
        } else {
            let goal = task.behaviour.goals[plan.goal].name.clone();
            self.events.push(Event::Completed { goal, steps_total, steps_executed });
            self.previous_plan = Some(plan);
        }
    }

    /// Drops the plan and blocks its step for a while, or replanning would find the same plan.
    fn give_up(&mut self, body: &mut impl Body, reason: &str, what_happened: &str) {
        let Some(call) = self.active_plan.as_ref().map(|plan| plan.call().clone()) else { return };
        let why = format!("{} {what_happened}", self.compiled.task.show_call(&call));
        self.blocked_steps.push((call, self.now + self.compiled.behaviour().planning.retry));
        self.invalidate(body, reason.into(), why);
    }

    pub(super) fn invalidate(&mut self, body: &mut impl Body, reason: String, why: String) {
        let Some(plan) = self.active_plan.take() else { return };
        if let Some(in_progress) = &plan.in_progress {
            body.cancel(&self.active_step(&plan, in_progress));
        }
        let goal = self.compiled.behaviour().goals[plan.goal].name.clone();
        let (step, steps_total) = (plan.durations.len() + 1, plan.steps.len());
        self.events.push(Event::Invalidated { goal, step, steps_total, reason, why });
        self.previous_plan = Some(plan);
    }
}
