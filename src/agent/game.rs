//! What a game implements to connect an agent: sensors and an executor.

use std::sync::Arc;

use super::mind::{
    ActiveStep, Body, PerceptionContext, SensorReading, SensorReports, StepProgress,
};
use crate::source::Error;
use crate::{Action, Value, Variable, model};

/// Tells an agent something about a game of type `G`. A closure with these arguments is one.
pub trait Sensor<G: ?Sized> {
    /// Called at the start of every tick.
    fn sense(&mut self, game: &G, percepts: &mut Percepts<'_>);
}

impl<G: ?Sized, F: FnMut(&G, &mut Percepts<'_>)> Sensor<G> for F {
    fn sense(&mut self, game: &G, percepts: &mut Percepts<'_>) {
        self(game, percepts);
    }
}

/// Carries out an agent's steps in a game of type `G`.
pub trait Executor<G: ?Sized> {
    /// Asked in every tick, before [`execute`](Self::execute). On `false` the plan is dropped,
    /// and plans leave the step out for a while.
    fn can_execute(&mut self, game: &G, step: &Step<'_>) -> bool {
        let _ = (game, step);
        true
    }

    /// Does one tick's worth of a step.
    fn execute(&mut self, game: &mut G, step: &Step<'_>) -> Status;

    /// The plan was dropped while this step was [`Status::Running`].
    fn cancel(&mut self, game: &mut G, step: &Step<'_>) {
        let _ = (game, step);
    }
}

/// How a step stands at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It needs more ticks.
    Running,
    /// It is finished. The agent believes in its effects until a sensor says otherwise.
    Done,
    /// It cannot be finished. The plan is dropped, and plans leave the step out for a while.
    Failed,
}

/// The step of the plan that is being carried out.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    action: Action<'a>,
    is_new: bool,
    elapsed: f64,
}

impl<'a> Step<'a> {
    fn new(task: &'a model::Task, step: &ActiveStep<'a>) -> Self {
        let ActiveStep { call, is_new, elapsed, .. } = *step;
        Self { action: Action { task, call }, is_new, elapsed }
    }

    /// What to do.
    pub fn action(&self) -> Action<'a> {
        self.action
    }

    /// Whether this is its first tick.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// The seconds that it has had, this tick's included.
    pub fn elapsed(&self) -> f64 {
        self.elapsed
    }
}

/// Takes a sensor's reports. One that does not fit its variable is left out, and makes
/// [`Agent::tick`](super::Agent::tick) fail.
pub struct Percepts<'a> {
    task: &'a Arc<model::Task>,
    reports: &'a mut SensorReports,
    error: &'a mut Option<Error>,
}

impl Percepts<'_> {
    /// Reports a value that holds until another is reported.
    pub fn set<'v>(&mut self, variable: &Variable, value: impl Into<Value<'v>>) {
        self.set_for(variable, value, f64::INFINITY);
    }

    /// Reports a value that goes stale. Unless it is reported again within so many seconds, the
    /// variable goes back to what the scenario starts it at.
    pub fn set_for<'v>(&mut self, variable: &Variable, value: impl Into<Value<'v>>, seconds: f64) {
        match variable.accept(self.task, value.into()) {
            Ok(value) => {
                let variable = variable.variable.clone();
                self.reports.readings.push(SensorReading { variable, value, lifetime: seconds });
            }
            Err(error) => drop(self.error.get_or_insert(error)),
        }
    }
}

/// A game with its sensors and its executor, for the length of one tick.
pub(super) struct GameBody<'a, G: ?Sized> {
    pub task: &'a Arc<model::Task>,
    pub game: &'a mut G,
    pub sensors: &'a mut [Box<dyn Sensor<G> + Send>],
    pub executor: &'a mut (dyn Executor<G> + Send),
    pub error: Option<Error>,
}

impl<G: ?Sized> Body for GameBody<'_, G> {
    fn sense(&mut self, _: &PerceptionContext, reports: &mut SensorReports) {
        let mut percepts = Percepts { task: self.task, reports, error: &mut self.error };
        self.sensors.iter_mut().for_each(|sensor| sensor.sense(self.game, &mut percepts));
    }

    fn can_execute(&mut self, step: &ActiveStep<'_>) -> bool {
        self.executor.can_execute(self.game, &Step::new(self.task, step))
    }

    fn act(&mut self, step: &ActiveStep<'_>) -> StepProgress {
        match self.executor.execute(self.game, &Step::new(self.task, step)) {
            Status::Running => StepProgress::Running,
            Status::Done => StepProgress::Done(step.elapsed),
            Status::Failed => StepProgress::Failed,
        }
    }

    fn cancel(&mut self, step: &ActiveStep<'_>) {
        self.executor.cancel(self.game, &Step::new(self.task, step));
    }
}
