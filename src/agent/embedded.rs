//! The public agent, which a game embeds and ticks.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::game::{Executor, GameBody, Sensor};
use super::mind::{CompiledAgent, Mind, PlanningOptions};
use super::{Event, learned_file};
use crate::limits::Halt;
use crate::source::{Diagnostic, Error};
use crate::{Action, Task};

/// A living agent in a game of type `G`.
///
/// The game is its world, so the scenario's `sensor`, `map`, `event` and `takes` go unused.
pub struct Agent<G: ?Sized> {
    mind: Mind,
    sensors: Vec<Box<dyn Sensor<G> + Send>>,
    executor: Box<dyn Executor<G> + Send>,
}

/// A random seed, different in every call.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

impl<G: ?Sized> Agent<G> {
    /// Compiles a scenario whose goals have a `satisfaction`. The agent believes in its start.
    pub fn new(task: &Task, executor: impl Executor<G> + Send + 'static) -> Result<Self, Error> {
        let compiled = CompiledAgent::new(task.0.clone(), &PlanningOptions::default())
            .map_err(Halt::into_error)?;
        let mut mind = Mind::new(compiled, fresh_seed());
        mind.uses_time_budget = true;
        Ok(Self { mind, sensors: Vec::new(), executor: Box::new(executor) })
    }

    /// Adds a sensor. Where two report one variable, the later wins.
    #[must_use]
    pub fn with_sensor(mut self, sensor: impl Sensor<G> + Send + 'static) -> Self {
        self.sensors.push(Box::new(sensor));
        self
    }

    /// Makes its decisions repeatable: the gate's noise follows from the seed, and only the node
    /// budget ends a search, not the clock.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.mind.reseed(seed);
        self.mind.uses_time_budget = false;
        self
    }

    /// Runs the loop once, for a tick that is `seconds` of the game's time long, and returns what
    /// happened. An error cuts the tick short, and the agent can tick again.
    pub fn tick(&mut self, game: &mut G, seconds: f64) -> Result<Vec<Event>, Error> {
        if !(seconds.is_finite() && seconds >= 0.0) {
            let message = format!("a tick cannot be {seconds} seconds long");
            return Err(Diagnostic::error(message).into());
        }
        let compiled = self.mind.compiled.clone();
        let (sensors, executor) = (&mut self.sensors[..], &mut *self.executor);
        let mut body = GameBody { task: &compiled.task, game, sensors, executor, error: None };
        let end = self.mind.position + compiled.stages.len() as u64;
        while self.mind.position < end {
            let halt = self.mind.run_stage(&mut body, seconds).err();
            if let Some(error) = body.error.take().or(halt.map(Halt::into_error)) {
                self.mind.position = end;
                return Err(error);
            }
        }
        Ok(std::mem::take(&mut self.mind.events))
    }

    /// Has the next tick drop the plan and choose again.
    pub fn interrupt(&mut self) {
        self.mind.is_interrupted = true;
    }

    /// The mode that it is in, if its scenario has modes and it has ticked.
    pub fn mode(&self) -> Option<&str> {
        self.mind.mode_name()
    }

    /// The goal that it has a plan for.
    pub fn goal(&self) -> Option<&str> {
        Some(&self.mind.compiled.behaviour().goals[self.mind.active_plan.as_ref()?.goal].name)
    }

    /// The steps that are left of its plan, the current one first.
    pub fn plan(&self) -> impl Iterator<Item = Action<'_>> {
        let steps =
            self.mind.active_plan.iter().flat_map(|plan| &plan.steps[plan.durations.len()..]);
        steps.map(|(call, _)| Action { task: &self.mind.compiled.task, call })
    }

    /// Replaces what it has learned with a file's. One that does not exist yet holds nothing.
    pub fn load_learned(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.mind.knowledge = learned_file::load(path.as_ref(), &self.mind.compiled.task)?;
        Ok(())
    }

    /// Replaces a file, atomically, with what it has learned.
    pub fn save_learned(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        learned_file::save(path.as_ref(), &self.mind.compiled.task, &self.mind.knowledge)
    }
}
