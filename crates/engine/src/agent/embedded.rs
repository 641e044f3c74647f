//! The public agent, which a game embeds and ticks.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::game::{Executor, GameBody, OutOfRange, Sensor};
use super::mind::{Allowance, Mind};
use super::{Event, learned_file, shared};
use crate::limits::Halt;
use crate::source::{Diagnostic, Error};
use crate::{Action, Budget, Task};

/// A living agent in a game of type `G`.
///
/// The game is its world, so the scenario's `sensor`, `map`, `event` and `takes` go unused.
pub struct Agent<G: ?Sized> {
    mind: Mind,
    sensors: Vec<Box<dyn Sensor<G> + Send>>,
    executor: Box<dyn Executor<G> + Send>,
    /// What the sensors got wrong in the last tick.
    out_of_range: Vec<OutOfRange>,
}

/// A random seed, different in every call.
#[doc(hidden)]
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

impl<G: ?Sized> Agent<G> {
    /// An agent for a task whose goals have a `satisfaction`. It believes in the task's start.
    ///
    /// The first compiles the task. All that are made from it, or from its clones, share that work.
    pub fn new(task: &Task, executor: impl Executor<G> + Send + 'static) -> Result<Self, Error> {
        Self::given(task, None, Box::new(executor))
    }

    /// Plans for every goal with whatever `-H` takes, such as `hff`, in place of the scenario's choice.
    pub fn with_heuristic(
        task: &Task,
        heuristic: &str,
        executor: impl Executor<G> + Send + 'static,
    ) -> Result<Self, Error> {
        Self::given(task, Some(heuristic), Box::new(executor))
    }

    fn given(
        task: &Task,
        heuristic: Option<&str>,
        executor: Box<dyn Executor<G> + Send>,
    ) -> Result<Self, Error> {
        let compiled = shared::compiled(&task.0, heuristic).map_err(Halt::into_error)?;
        let mut mind = Mind::new(compiled, fresh_seed());
        mind.uses_time_budget = true;
        Ok(Self { mind, sensors: Vec::new(), executor, out_of_range: Vec::new() })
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
        self.tick_within(game, seconds, Budget::default())
    }

    /// One tick, in which a search that outlasts the budget is paused until the next.
    ///
    /// With no time or no iterations, the agent senses and acts but does not search. So a crowd
    /// can share a frame's budget: give each agent the time that is left of it.
    pub fn tick_within(
        &mut self,
        game: &mut G,
        seconds: f64,
        budget: Budget,
    ) -> Result<Vec<Event>, Error> {
        if !(seconds.is_finite() && seconds >= 0.0) {
            let message = format!("a tick cannot be {seconds} seconds long");
            return Err(Diagnostic::error(message).into());
        }
        let compiled = self.mind.compiled.clone();
        let (sensors, executor) = (&mut self.sensors[..], &mut *self.executor);
        let mut body = GameBody {
            task: &compiled.task,
            game,
            sensors,
            executor,
            error: None,
            out_of_range: Vec::new(),
        };
        self.mind.allowance = Allowance::starting_now(budget.limits(0));
        let end = self.mind.position + compiled.stages.len() as u64;
        while self.mind.position < end {
            let halt = self.mind.run_stage(&mut body, seconds).err();
            if let Some(error) = body.error.take().or(halt.map(Halt::into_error)) {
                self.mind.position = end;
                return Err(error);
            }
        }
        let before = std::mem::replace(&mut self.out_of_range, body.out_of_range);
        let news = self.out_of_range.iter().filter(|new| before.iter().all(|old| old.0 != new.0));
        let reports = news.map(|&(ref variable, reported, clamped)| Event::OutOfRange {
            variable: compiled.task.show_variable(variable),
            reported,
            clamped,
        });
        Ok(reports.chain(self.mind.events.drain(..)).collect())
    }

    /// From now on, appends each goal's search to a capture, for `goapscope watch`. Agents may share
    /// a file, each under its own `name`. A task that a capture cannot express is refused.
    ///
    /// If the file later fails, that tick returns the error, and the recording stops.
    pub fn record_to(&mut self, path: impl AsRef<Path>, name: &str) -> Result<(), Error> {
        self.mind.record_to(path.as_ref(), name)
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
