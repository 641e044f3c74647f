//! States like those that a search will meet, found by random walks (Haslum and others, 2007).

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::FactoredTask;
use crate::limits::{self, Limit};
use crate::space::{Space, Successors};

const MAX_STEPS: f64 = 300.0;
/// In words of successors.
const MAX_WORK: usize = 3_000_000;

/// Its seed is fixed, so that every machine builds the same heuristic.
pub struct Sampler(ChaCha8Rng);

impl Default for Sampler {
    fn default() -> Self {
        Self(ChaCha8Rng::seed_from_u64(0))
    }
}

impl Sampler {
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    /// The start, and then up to `count` states from walks twice as long as a plan of cost `h`.
    /// No walk enters a state that `is_dead`.
    pub fn states(
        &mut self,
        FactoredTask { space, cases, .. }: &FactoredTask,
        h: f64,
        count: usize,
        is_dead: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Result<Vec<Vec<u64>>, Limit> {
        let mean_cost = cases.iter().map(|case| case.cost).sum::<f64>() / cases.len() as f64;
        let steps = ((2.0 * h / mean_cost).min(MAX_STEPS) as usize).max(8);
        let (mut states, mut successors) = (vec![space.start().to_vec()], Successors::default());
        let mut work = 0;
        // A walk gives several samples, since most of its cost is in getting far.
        for _ in 0..count {
            let mut state = space.start().to_vec();
            for _ in 0..steps {
                if states.len() > count || work > MAX_WORK {
                    return Ok(states);
                }
                if space.successors(&state, &mut successors).is_err() || successors.len() == 0 {
                    break;
                }
                work += successors.len() * state.len() + cases.len() / 16;
                limits::spend(successors.len())?;
                let chosen = self.below(successors.len());
                let Some((_, next)) = successors.iter_mut().nth(chosen) else { break };
                space.complete(next);
                if !is_dead(next) {
                    state.copy_from_slice(next);
                    states.extend((self.below(steps) < 6).then(|| state.clone()));
                }
                if space.is_goal(&state) {
                    break;
                }
            }
        }
        Ok(states)
    }
}
