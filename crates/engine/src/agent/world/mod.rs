//! The world that a scenario describes, simulated a second at a time, as a body for its agent.

mod events;
mod execution;
mod senses;
mod terrain;

use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::mind::{
    ActiveStep, Body, CompiledAgent, LoopStage, Mind, PerceptionContext, SensorReports,
    StepProgress,
};
use crate::limits::Halt;
use crate::model::{Disturbance, World};
use execution::StepExecution;
pub use terrain::Terrain;

pub const TICK_SECONDS: f64 = 1.0;

/// An agent in its world. The same seed gives the same run.
#[derive(Clone)]
pub struct Simulation {
    pub mind: Mind,
    pub world: Environment,
}

#[derive(Clone)]
pub struct Environment {
    compiled: Arc<CompiledAgent>,
    /// The true state, whatever the agent believes.
    pub truth: World,
    pub terrain: Option<Terrain>,
    /// Whether each sensor is switched off.
    pub is_switched_off: Vec<bool>,
    /// The world events with a description that have fired since the caller last drained them.
    pub news: Vec<usize>,
    step_execution: StepExecution,
    rng: ChaCha8Rng,
}

impl Simulation {
    pub fn new(compiled: Arc<CompiledAgent>, seed: u64) -> Self {
        // A stream of its own, so that the gate's rollouts do not change what the world does.
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(1);
        let world = Environment {
            compiled: compiled.clone(),
            truth: compiled.task.start(),
            terrain: compiled.behaviour().map.as_ref().map(Terrain::new),
            is_switched_off: vec![false; compiled.behaviour().sensors.len()],
            news: Vec::new(),
            step_execution: StepExecution::default(),
            rng,
        };
        Self { mind: Mind::new(compiled, seed), world }
    }

    /// Runs one stage. The events and the news are then those of that stage.
    pub fn run_stage(&mut self) -> Result<(), Halt> {
        self.mind.events.clear();
        self.world.news.clear();
        self.advance()
    }

    /// Runs to the end of a tick. The events and the news are then those on the way.
    pub fn run_tick(&mut self) -> Result<(), Halt> {
        self.run_stage()?;
        while self.mind.next_stage() != LoopStage::Sense {
            self.advance()?;
        }
        Ok(())
    }

    /// It takes effect at once, and is sensed in the next tick. Returns a sentence on it.
    pub fn disturb(&mut self, disturbance: &Disturbance) -> String {
        let Self { mind, world } = self;
        let task = &mind.compiled.task;
        match *disturbance {
            Disturbance::Event(index) => {
                world.trigger_event(index, &mind.belief);
                let event = &task.behaviour.events[index];
                event.about.as_ref().unwrap_or(&event.name).clone()
            }
            Disturbance::Set(ref variable, value) => {
                task.assign(&mut world.truth, variable.clone(), value);
                let shown = task.show_value(Some(task.symbols[variable.symbol].sort), value);
                format!("Set {} to {shown}", task.show_variable(variable))
            }
            Disturbance::Switch(index) => {
                world.is_switched_off[index] ^= true;
                let way = if world.is_switched_off[index] { "off" } else { "on" };
                format!("Switch {} {way}", task.behaviour.sensors[index].name)
            }
            Disturbance::Interrupt => {
                mind.is_interrupted = true;
                "Interrupt the plan".into()
            }
        }
    }

    fn advance(&mut self) -> Result<(), Halt> {
        if self.mind.next_stage() == LoopStage::Sense && self.mind.position > 0 {
            self.world.pass_time(&self.mind.belief);
        }
        self.mind.run_stage(&mut self.world, TICK_SECONDS)
    }
}

impl Body for Environment {
    fn sense(&mut self, context: &PerceptionContext, reports: &mut SensorReports) {
        self.read_variables(reports);
        reports.scan = self.scan(context);
    }

    fn act(&mut self, step: &ActiveStep<'_>) -> StepProgress {
        self.work(step)
    }

    fn cancel(&mut self, _: &ActiveStep<'_>) {
        self.step_execution = StepExecution::default();
    }
}
