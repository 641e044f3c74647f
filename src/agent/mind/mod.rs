//! The loop, one stage at a time. It meets the world only through a [`Body`].
//!
//! A mind is plain data, so a copy of it is a moment that can be returned to.

mod as_task;
mod attempt;
mod checklist;
mod choice;
mod deliberation;
mod detours;
mod execution;
mod gate;
mod learning;
mod perception;
mod script;

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Event;
use crate::limits::Halt;
use crate::model::{GroundAction, World};
pub use choice::Appraisal;
pub use deliberation::{Candidate, Deliberation, Verdict};
pub use execution::{ActiveStep, Intention, Report};
pub use gate::scatter;
pub use learning::{Knowledge, Observation, Price, Surprises, Timing};
pub use perception::{Context, Inbox, Reading, Survey, Trace};
pub use script::{Method, SHORTFALL, Script};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Sense,
    Perceive,
    Checklist,
    Mode,
    Choose,
    Plan,
    Gate,
    Act,
    Learn,
}

impl Stage {
    const ALL: [Self; 9] = {
        use Stage::*;
        [Sense, Perceive, Checklist, Mode, Choose, Plan, Gate, Act, Learn]
    };
}

/// The senses and the limbs: the simulated world's, or a game's.
pub trait Body {
    fn sense(&mut self, context: &Context, inbox: &mut Inbox);

    fn can_execute(&mut self, _effort: &ActiveStep<'_>) -> bool {
        true
    }

    fn act(&mut self, effort: &ActiveStep<'_>) -> Report;

    /// The step was begun, and will not be finished.
    fn cancel(&mut self, _effort: &ActiveStep<'_>) {}
}

#[derive(Clone)]
pub struct Mind {
    pub script: Arc<Script>,
    /// How many stages have run.
    pub position: u64,
    /// The seconds from the start to the start of this tick.
    pub now: f64,
    /// Whether the real clock may end a search. A run that must repeat itself says no.
    pub heeds_the_clock: bool,
    /// A planning call that takes longer is undone, and its stage ends in [`Halt::Stopped`].
    pub time_to_plan: Option<Duration>,
    pub inbox: Inbox,
    pub context: Context,
    /// The state that it plans from.
    pub belief: World,
    /// The checklist before the mode switched any of it off.
    pub findings: Vec<bool>,
    /// Places among the scenario's modes: this tick's and the last's.
    pub mode: Option<usize>,
    pub last_mode: Option<usize>,
    /// By desire.
    pub appraisals: Vec<Appraisal>,
    /// The last time that it planned.
    pub deliberation: Option<Arc<Deliberation>>,
    pub intention: Option<Intention>,
    /// The plan before it, as far as it got.
    pub last_intention: Option<Intention>,
    /// The step that ended in this tick.
    pub observation: Option<Observation>,
    pub knowledge: Knowledge,
    /// Steps that failed, each with the time until which plans leave it out.
    pub set_aside: Vec<(GroundAction, f64)>,
    /// Someone outside wants the plan dropped.
    pub is_interrupted: bool,
    /// For the caller to take.
    pub events: Vec<Event>,
    /// Whether each emergency held in the last tick.
    alarms: Vec<bool>,
    /// The length of this tick.
    seconds: f64,
    rng: ChaCha8Rng,
}

impl Mind {
    pub fn new(script: Arc<Script>, seed: u64) -> Self {
        let behaviour = script.behaviour();
        Self {
            position: 0,
            now: 0.0,
            heeds_the_clock: false,
            time_to_plan: None,
            inbox: Inbox::default(),
            context: Context::default(),
            belief: script.task.start(),
            findings: Vec::new(),
            mode: None,
            last_mode: None,
            appraisals: Vec::new(),
            deliberation: None,
            intention: None,
            last_intention: None,
            observation: None,
            knowledge: Knowledge::default(),
            set_aside: Vec::new(),
            is_interrupted: false,
            events: Vec::new(),
            alarms: vec![false; behaviour.emergencies.len()],
            seconds: 0.0,
            rng: ChaCha8Rng::seed_from_u64(seed),
            script,
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.rng = ChaCha8Rng::seed_from_u64(seed);
    }

    /// The tick that is running or has just run, counted from 1.
    pub fn tick(&self) -> u64 {
        self.position.div_ceil(self.script.stages.len() as u64)
    }

    pub fn next_stage(&self) -> Stage {
        self.script.stages[(self.position % self.script.stages.len() as u64) as usize]
    }

    pub fn last_stage(&self) -> Option<Stage> {
        let stages = &self.script.stages;
        Some(stages[(self.position.checked_sub(1)? % stages.len() as u64) as usize])
    }

    /// Runs the next stage of a tick that is `seconds` long.
    pub fn run_stage(&mut self, body: &mut impl Body, seconds: f64) -> Result<(), Halt> {
        let (stage, script) = (self.next_stage(), &self.script.clone());
        self.position += 1;
        match stage {
            Stage::Sense => {
                self.now += std::mem::replace(&mut self.seconds, seconds);
                self.inbox.clear();
                body.sense(&self.context, &mut self.inbox);
            }
            Stage::Perceive => {
                self.context.absorb(&script.task, &self.inbox, self.now, &mut self.belief);
                self.note_surprises(script);
            }
            Stage::Checklist => self.run_checklist(script),
            Stage::Mode => self.enter_mode(script),
            Stage::Choose => {
                self.appraise(script);
                self.review_plan(script, body);
            }
            Stage::Plan if script.behaviour().gate.is_some() => self.deliberate(script)?,
            Stage::Plan => self.deliberate(script).map(|()| self.adopt(script))?,
            Stage::Gate => self.adopt(script),
            Stage::Act => self.act(script, body),
            Stage::Learn => self.learn(script),
        }
        Ok(())
    }
}
