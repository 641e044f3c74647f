//! The Monte Carlo gate: simulates a plan under noise, to estimate how well it meets its goal.

use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use super::choice::satisfaction;
use super::{CandidatePlan, PlanningCall};
use crate::model::{GroundAction, Task, Variable, World, exact};

impl PlanningCall {
    /// Without a gate there is one rollout, free of noise, to say what the plan should reach.
    pub(super) fn roll_out(
        &self,
        task: &Task,
        goal: usize,
        steps: Vec<(GroundAction, f64)>,
    ) -> CandidatePlan {
        let (agent_goal, gate) = (&task.behaviour.goals[goal], task.behaviour.gate.as_ref());
        let (count, noisy) = gate.map_or((1, &[][..]), |gate| (gate.rollouts, &gate.noisy));
        let score = |rollout: usize| {
            let mut rng = ChaCha8Rng::seed_from_u64(self.noise_seed);
            rng.set_stream(rollout as u64);
            let mut world = self.belief.clone();
            for (call, _) in &steps {
                if task.apply(&mut world, call).is_err() {
                    return 0.0;
                }
                for (variable, &sigma) in noisy.iter().zip(&self.sigmas) {
                    scatter(task, &mut world, variable, sigma, &mut rng);
                }
            }
            satisfaction(task, agent_goal, &world)
        };
        let scores: Vec<_> = (0..count).map(score).collect();
        let satisfaction = exact::approximate(scores.iter().sum::<f64>() / count as f64);
        let cost = exact::sum(steps.iter().map(|step| step.1));
        CandidatePlan { steps, cost, scores, satisfaction }
    }
}

/// Adds Gaussian noise to a number, which stays within its range.
pub fn scatter(task: &Task, world: &mut World, number: &Variable, sigma: f64, rng: &mut impl Rng) {
    let noisy = task.value_of(world, number) + sigma * rng.sample::<f64, _>(StandardNormal);
    task.assign(world, number.clone(), exact::approximate(noisy));
}
