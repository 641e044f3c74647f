//! The Monte Carlo gate's rehearsals of a plan.

use rand::{Rng, RngExt};
use rand_distr::StandardNormal;

use super::Deliberation;
use crate::model::{Call, Task, Variable, World};

/// Where each rollout ends, or `None` for one in which a step's precondition broke. Without a
/// gate there is one, free of noise.
pub fn rollouts(
    task: &Task,
    record: &Deliberation,
    steps: &[(Call, f64)],
    rng: &mut impl Rng,
) -> impl Iterator<Item = Option<World>> {
    let gate = task.behaviour.gate.as_ref();
    let (count, noisy) = gate.map_or((1, &[][..]), |gate| (gate.rollouts, &gate.noisy));
    (0..count).map(move |_| {
        let mut world = record.belief.clone();
        for (call, _) in steps {
            task.apply(&mut world, call).ok()?;
            for (variable, &sigma) in noisy.iter().zip(&record.sigmas) {
                scatter(task, &mut world, variable, sigma, rng);
            }
        }
        Some(world)
    })
}

/// Adds Gaussian noise to a number, which stays within its range.
pub fn scatter(
    task: &Task,
    world: &mut World,
    variable: &Variable,
    sigma: f64,
    rng: &mut impl Rng,
) {
    let value = task.read(world, variable.symbol, &variable.args);
    task.assign(world, variable.clone(), value + sigma * rng.sample::<f64, _>(StandardNormal));
}
