//! The agent's sense-plan-act loop, one stage at a time. It meets the world only through a [`Body`].
//!
//! A mind is plain data, so a clone is a snapshot that the interface can rewind to.

mod allowance;
mod as_task;
mod checklist;
mod choice;
mod compiled;
mod equal_cost_paths;
mod execution;
mod failure;
mod gate;
mod goal_search;
mod learning;
mod outlook;
mod perception;
mod planning;
mod planning_call;
mod recording;

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Event;
use crate::capture::Recorder;
use crate::limits::Halt;
use crate::model::{GroundAction, World};
pub use allowance::Allowance;
pub use choice::GoalScore;
pub use compiled::{CompiledAgent, PlanningOptions};
pub use execution::{ActivePlan, ActiveStep, StepProgress};
pub use gate::scatter;
pub use learning::{CostModel, LearnedStats, Observation, PredictionErrors, Timing};
pub use perception::*;
pub use planning_call::{CandidatePlan, GoalSearch, GoalSearchResult, PlanningCall};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LoopStage {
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

impl LoopStage {
    const ALL: [Self; 9] = {
        use LoopStage::*;
        [Sense, Perceive, Checklist, Mode, Choose, Plan, Gate, Act, Learn]
    };
}

/// The agent's sensors and actuators: the simulated world's, or a game's.
pub trait Body {
    fn sense(&mut self, context: &PerceptionContext, reports: &mut SensorReports);

    /// What plans must count for a step in place of its own cost. Infinity bars it.
    fn planning_cost(&mut self, _call: &GroundAction) -> Option<f64> {
        None
    }

    fn can_execute(&mut self, _step: &ActiveStep<'_>) -> bool {
        true
    }

    fn act(&mut self, step: &ActiveStep<'_>) -> StepProgress;

    /// The step was begun, and will not be finished.
    fn cancel(&mut self, _step: &ActiveStep<'_>) {}
}

#[derive(Clone)]
pub struct Mind {
    pub compiled: Arc<CompiledAgent>,
    /// How many stages have run.
    pub position: u64,
    /// The seconds from the start to the start of this tick.
    pub now: f64,
    /// Whether the real clock may end a search. False in a reproducible run.
    pub uses_time_budget: bool,
    /// A planning call that takes longer is undone, and its stage ends in [`Halt::Stopped`].
    pub time_to_plan: Option<Duration>,
    /// What this tick may still spend on searching.
    pub allowance: Allowance,
    pub reports: SensorReports,
    pub context: PerceptionContext,
    /// The state that it plans from.
    pub belief: World,
    /// The checklist before the mode switched any of it off.
    pub check_results: Vec<bool>,
    /// Indices into the scenario's modes, for this tick and the previous one.
    pub mode: Option<usize>,
    pub last_mode: Option<usize>,
    /// One for each of the scenario's goals.
    pub goal_scores: Vec<GoalScore>,
    /// The most recent planning call.
    pub planning_call: Option<Arc<PlanningCall>>,
    /// For each goal, its last search, if that found no plan and the goal has been wanted since.
    pub failures: Vec<Option<Arc<failure::Failure>>>,
    pub active_plan: Option<ActivePlan>,
    /// The last plan that was completed or dropped.
    pub previous_plan: Option<ActivePlan>,
    /// The step that ended in this tick.
    pub observation: Option<Observation>,
    pub knowledge: LearnedStats,
    /// Steps that failed, each with the time until which plans leave it out.
    pub blocked_steps: Vec<(GroundAction, f64)>,
    /// The game or the user has asked for the plan to be dropped.
    pub is_interrupted: bool,
    /// Events since the caller last drained them.
    pub events: Vec<Event>,
    recorder: Option<Recorder>,
    paused: planning::PausedCall,
    /// Whether each emergency held in the last tick.
    active_emergencies: Vec<bool>,
    /// The length of this tick.
    seconds: f64,
    rng: ChaCha8Rng,
}

impl Mind {
    pub fn new(compiled: Arc<CompiledAgent>, seed: u64) -> Self {
        let behaviour = compiled.behaviour();
        Self {
            position: 0,
            now: 0.0,
            uses_time_budget: false,
            time_to_plan: None,
            allowance: Allowance::default(),
            reports: SensorReports::default(),
            context: PerceptionContext::default(),
            belief: compiled.task.start(),
            check_results: Vec::new(),
            mode: None,
            last_mode: None,
            goal_scores: Vec::new(),
            planning_call: None,
            failures: vec![None; behaviour.goals.len()],
            active_plan: None,
            previous_plan: None,
            observation: None,
            knowledge: LearnedStats::default(),
            blocked_steps: Vec::new(),
            is_interrupted: false,
            events: Vec::new(),
            recorder: None,
            paused: Default::default(),
            active_emergencies: vec![false; behaviour.emergencies.len()],
            seconds: 0.0,
            rng: ChaCha8Rng::seed_from_u64(seed),
            compiled,
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.rng = ChaCha8Rng::seed_from_u64(seed);
    }

    /// The tick that is running or has just run, counted from 1.
    pub fn tick(&self) -> u64 {
        self.position.div_ceil(self.compiled.stages.len() as u64)
    }

    pub fn next_stage(&self) -> LoopStage {
        self.compiled.stages[(self.position % self.compiled.stages.len() as u64) as usize]
    }

    pub fn last_stage(&self) -> Option<LoopStage> {
        let stages = &self.compiled.stages;
        Some(stages[(self.position.checked_sub(1)? % stages.len() as u64) as usize])
    }

    /// Runs the next stage of a tick that is `seconds` long.
    pub fn run_stage(&mut self, body: &mut impl Body, seconds: f64) -> Result<(), Halt> {
        let (stage, compiled) = (self.next_stage(), &self.compiled.clone());
        self.position += 1;
        match stage {
            LoopStage::Sense => {
                self.now += std::mem::replace(&mut self.seconds, seconds);
                self.reports.readings.clear();
                self.reports.scan = None;
                body.sense(&self.context, &mut self.reports);
            }
            LoopStage::Perceive => {
                self.context.absorb(&compiled.task, &self.reports, self.now, &mut self.belief);
                self.record_prediction_errors(compiled);
            }
            LoopStage::Checklist => self.run_checklist(compiled),
            LoopStage::Mode => self.enter_mode(compiled),
            LoopStage::Choose => {
                self.score_goals(compiled);
                self.review_plan(compiled, body);
                self.report_waiting_goals(compiled);
            }
            LoopStage::Plan => {
                self.make_planning_call(compiled, body)?;
                if compiled.behaviour().gate.is_none() {
                    self.adopt(compiled, body);
                }
            }
            LoopStage::Gate => self.adopt(compiled, body),
            LoopStage::Act => self.act(compiled, body),
            LoopStage::Learn => self.learn(compiled),
        }
        Ok(())
    }
}
