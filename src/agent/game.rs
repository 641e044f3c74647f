//! What a game implements to give an agent senses and limbs.

use std::sync::Arc;

use super::mind::{ActiveStep, Body, Context, Inbox, Reading, Report};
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
    fn new(task: &'a model::Task, effort: &ActiveStep<'a>) -> Self {
        Self {
            action: Action { task, call: effort.call },
            is_new: effort.is_new,
            elapsed: effort.elapsed,
        }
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
    inbox: &'a mut Inbox,
    mistake: &'a mut Option<Error>,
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
                self.inbox.readings.push(Reading {
                    variable: variable.variable.clone(),
                    value,
                    keeps: seconds,
                });
            }
            Err(mistake) => drop(self.mistake.get_or_insert(mistake)),
        }
    }
}

/// A game with its sensors and its executor, for the length of one tick.
pub(super) struct Embodied<'a, G: ?Sized> {
    pub task: &'a Arc<model::Task>,
    pub game: &'a mut G,
    pub sensors: &'a mut [Box<dyn Sensor<G> + Send>],
    pub executor: &'a mut (dyn Executor<G> + Send),
    pub mistake: Option<Error>,
}

impl<G: ?Sized> Body for Embodied<'_, G> {
    fn sense(&mut self, _: &Context, inbox: &mut Inbox) {
        let mut percepts = Percepts { task: self.task, inbox, mistake: &mut self.mistake };
        self.sensors.iter_mut().for_each(|sensor| sensor.sense(self.game, &mut percepts));
    }

    fn can_execute(&mut self, effort: &ActiveStep<'_>) -> bool {
        self.executor.can_execute(self.game, &Step::new(self.task, effort))
    }

    fn act(&mut self, effort: &ActiveStep<'_>) -> Report {
        match self.executor.execute(self.game, &Step::new(self.task, effort)) {
            Status::Running => Report::Running,
            Status::Done => Report::Done(effort.elapsed),
            Status::Failed => Report::Failed,
        }
    }

    fn cancel(&mut self, effort: &ActiveStep<'_>) {
        self.executor.cancel(self.game, &Step::new(self.task, effort));
    }
}
