//! What a game implements to connect an agent: sensors and an executor.

use std::sync::Arc;

use super::mind::{
    ActiveStep, Body, PerceptionContext, SensorReading, SensorReports, StepProgress,
};
use crate::model::GroundAction;
use crate::source::Error;
use crate::{Action, Cost, Value, Variable, model};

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
    /// Asked before a goal's search, once about each action that can matter to the goal. A cost
    /// that it gives is used as it is, with no learned correction.
    fn planning_cost(&mut self, game: &G, action: Action<'_>) -> Cost {
        let _ = (game, action);
        Cost::AsWritten
    }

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

/// Takes a sensor's reports. A number outside its variable's range is clamped, with an
/// [event](super::Event::OutOfRange). A value of the wrong kind, or an unknown name, makes
/// [`Agent::tick`](super::Agent::tick) fail.
pub struct Percepts<'a> {
    task: &'a Arc<model::Task>,
    reports: &'a mut SensorReports,
    error: &'a mut Option<Error>,
    out_of_range: &'a mut Vec<OutOfRange>,
}

/// A variable, the number reported for it, and the one taken instead, if any.
pub(super) type OutOfRange = (model::Variable, f64, Option<f64>);

impl Percepts<'_> {
    /// Reports a value that holds until another is reported.
    pub fn set<'v>(&mut self, variable: &Variable, value: impl Into<Value<'v>>) {
        self.set_for(variable, value, f64::INFINITY);
    }

    /// Reports a value that goes stale. Unless it is reported again within so many seconds, the
    /// variable goes back to what the scenario starts it at.
    pub fn set_for<'v>(&mut self, variable: &Variable, value: impl Into<Value<'v>>, seconds: f64) {
        let mut value = value.into();
        if let Value::Number(reported) = value
            && let Some(nearest) = variable.nearest_if_out_of_range(self.task, reported)
        {
            let clamped = nearest.is_finite().then_some(nearest);
            self.out_of_range.push((variable.variable.clone(), reported, clamped));
            let Some(clamped) = clamped else { return };
            value = Value::Number(clamped);
        }
        match variable.accept(self.task, value) {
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
    pub out_of_range: Vec<OutOfRange>,
}

impl<G: ?Sized> Body for GameBody<'_, G> {
    fn sense(&mut self, _: &PerceptionContext, reports: &mut SensorReports) {
        let (error, out_of_range) = (&mut self.error, &mut self.out_of_range);
        let mut percepts = Percepts { task: self.task, reports, error, out_of_range };
        self.sensors.iter_mut().for_each(|sensor| sensor.sense(self.game, &mut percepts));
    }

    fn planning_cost(&mut self, call: &GroundAction) -> Option<f64> {
        let action = Action { task: self.task, call };
        self.executor.planning_cost(self.game, action).checked(action, &mut self.error)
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
