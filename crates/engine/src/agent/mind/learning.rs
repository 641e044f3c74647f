//! How long actions really take, and how far their results differ from their planned effects.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CompiledAgent, Mind};
use crate::model::{ActionId, Task, Variable, exact};

/// The first guess at a sigma counts as this many observations.
const PRIOR_WEIGHT: f64 = 2.0;

/// Kept by name, so that it outlasts edits to the scenario.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LearnedStats {
    pub actions: BTreeMap<String, Timing>,
    pub variables: BTreeMap<String, PredictionErrors>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timing {
    /// The runs that went into `calibration_mean`, which come before any observation.
    pub calibration_runs: u64,
    pub calibration_mean: f64,
    pub observations: u64,
    /// The moving average of the actual seconds less the base cost.
    pub ema: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PredictionErrors {
    pub observations: u64,
    pub sum_of_squares: f64,
}

/// How the learned statistics adjust an action's written cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CostModel {
    /// The calibrated cost, which replaces the written one.
    pub measured: Option<f64>,
    pub correction: f64,
    pub floor: f64,
}

impl CostModel {
    pub fn base(self, written: f64) -> f64 {
        self.measured.unwrap_or(written)
    }

    pub fn of(self, written: f64) -> f64 {
        let base = self.base(written);
        exact::add(base, self.correction).max(exact::multiply(base, self.floor))
    }
}

/// A step that has just ended.
#[derive(Clone)]
pub struct Observation {
    pub action: ActionId,
    pub written_cost: f64,
    pub seconds: f64,
    /// What each noisy variable should now be.
    pub(super) expected: Vec<f64>,
}

/// The variables on which the gate puts noise.
pub(super) fn noisy(task: &Task) -> impl Iterator<Item = &Variable> {
    task.behaviour.gate.iter().flat_map(|gate| &gate.noisy)
}

impl LearnedStats {
    pub fn timing(&self, task: &Task, action: ActionId) -> Timing {
        self.actions.get(&task.actions[action].name).copied().unwrap_or_default()
    }

    pub fn cost_model(&self, task: &Task, action: ActionId) -> CostModel {
        let (timing, calibrate) =
            (self.timing(task, action), task.behaviour.execution(action).calibrate);
        let measured =
            (1..=timing.calibration_runs).contains(&calibrate).then_some(timing.calibration_mean);
        match task.behaviour.learning.filter(|learning| timing.observations >= learning.after) {
            Some(learning) => CostModel { measured, correction: timing.ema, floor: learning.floor },
            None => CostModel { measured, ..CostModel::default() },
        }
    }

    pub fn observe(&mut self, task: &Task, action: ActionId, written_cost: f64, seconds: f64) {
        let base = self.cost_model(task, action).base(written_cost);
        let mut timing = self.timing(task, action);
        if timing.calibration_runs < task.behaviour.execution(action).calibrate {
            timing.calibration_runs += 1;
            let shift = (seconds - timing.calibration_mean) / timing.calibration_runs as f64;
            timing.calibration_mean = exact::approximate(timing.calibration_mean + shift);
        } else if let Some(learning) = task.behaviour.learning {
            timing.observations = timing.observations.saturating_add(1);
            let (rate, error) = (learning.rate, seconds - base);
            timing.ema = exact::approximate((1.0 - rate) * timing.ema + rate * error);
        } else {
            return;
        }
        self.actions.insert(task.actions[action].name.clone(), timing);
    }

    /// The standard deviation of each of the gate's noisy variables.
    pub fn sigmas(&self, task: &Task) -> Vec<f64> {
        let Some(gate) = &task.behaviour.gate else { return Vec::new() };
        let sigma = |variable| {
            let seen =
                self.variables.get(&task.show_variable(variable)).copied().unwrap_or_default();
            let squares = PRIOR_WEIGHT * gate.sigma.powi(2) + seen.sum_of_squares;
            let (low, high) = gate.sigma_range;
            (squares / (PRIOR_WEIGHT + seen.observations as f64)).sqrt().clamp(low, high)
        };
        gate.noisy.iter().map(sigma).collect()
    }

    pub fn record_prediction_error(&mut self, name: String, surprise: f64) {
        let seen = self.variables.entry(name).or_default();
        seen.observations = seen.observations.saturating_add(1);
        seen.sum_of_squares =
            exact::approximate(seen.sum_of_squares + surprise * surprise).min(f64::MAX);
    }
}

impl Mind {
    pub(super) fn learn(&mut self, compiled: &CompiledAgent) {
        if let Some(Observation { action, written_cost, seconds, .. }) = self.observation {
            self.knowledge.observe(&compiled.task, action, written_cost, seconds);
        }
    }

    /// What a step really did is known only once the next tick has been perceived.
    pub(super) fn record_prediction_errors(&mut self, compiled: &CompiledAgent) {
        let (task, Some(observation)) = (&compiled.task, self.observation.take()) else { return };
        for (variable, expected) in noisy(task).zip(observation.expected) {
            let found = task.value_of(&self.belief, variable);
            self.knowledge.record_prediction_error(task.show_variable(variable), found - expected);
        }
    }
}
