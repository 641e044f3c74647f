//! The world that a scenario describes, simulated a second at a time, as a body for its agent.

mod conduct;
mod happenings;
mod senses;
mod terrain;

use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::mind::{ActiveStep, Body, Context, Inbox, Mind, Report, Script, Stage};
use crate::limits::Halt;
use crate::model::World;
use conduct::Job;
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
    script: Arc<Script>,
    /// What is so, whatever the agent believes.
    pub truth: World,
    pub terrain: Option<Terrain>,
    /// By sensor.
    pub is_switched_off: Vec<bool>,
    /// The described events that have happened, for the caller to take.
    pub news: Vec<usize>,
    job: Job,
    rng: ChaCha8Rng,
}

impl Simulation {
    pub fn new(script: Arc<Script>, seed: u64) -> Self {
        // A stream of its own, so that the gate's rollouts do not change what the world does.
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(1);
        let world = Environment {
            script: script.clone(),
            truth: script.task.start(),
            terrain: script.behaviour().map.as_ref().map(Terrain::new),
            is_switched_off: vec![false; script.behaviour().sensors.len()],
            news: Vec::new(),
            job: Job::default(),
            rng,
        };
        Self { mind: Mind::new(script, seed), world }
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
        while self.mind.next_stage() != Stage::Sense {
            self.advance()?;
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<(), Halt> {
        if self.mind.next_stage() == Stage::Sense && self.mind.position > 0 {
            self.world.pass_time(&self.mind.belief);
        }
        self.mind.run_stage(&mut self.world, TICK_SECONDS)
    }
}

impl Body for Environment {
    fn sense(&mut self, context: &Context, inbox: &mut Inbox) {
        self.read_variables(inbox);
        inbox.survey = self.survey(context);
    }

    fn act(&mut self, effort: &ActiveStep<'_>) -> Report {
        self.work(effort)
    }

    fn cancel(&mut self, _: &ActiveStep<'_>) {
        self.job = Job::default();
    }
}
