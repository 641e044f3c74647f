//! Saturated cost partitioning (Seipp, Keller and Helmert, 2020): each pattern in turn takes only
//! as much of each cost as its distances need, so that they can all be added up.
//!
//! The order matters, and no order suits every state. So one is chosen greedily for each of some
//! sample states, and kept if it beats the others at any of them.

use super::projection::{INFINITE, Projection};
use super::{Builder, Cost, FAR, deduct};
use crate::limits::Limit;
use crate::sort::StableSort;
use crate::space::Space;

const MAX_PARTITIONS: usize = 24;
const MAX_TRIES: usize = 100;
const SAMPLES: usize = 300;

/// For each projection, its distances under its share of the costs.
pub type Partition = Vec<Vec<u32>>;

impl Builder<'_> {
    pub(super) fn saturate(
        &mut self,
        all: &[Projection],
        order: &[usize],
    ) -> Result<Partition, Limit> {
        let (mut left, mut partition) = (self.costs.clone(), vec![Vec::new(); all.len()]);
        for &at in order {
            partition[at] = self.distances(&all[at], &left)?;
            deduct(&mut left, &all[at].saturated_costs(&partition[at]));
        }
        Ok(partition)
    }

    pub(super) fn diversify(
        &mut self,
        all: &[Projection],
        budget: usize,
    ) -> Result<Vec<Partition>, Limit> {
        let (task, last) = (self.task, self.work + budget);
        let locate =
            |state: &[u64]| Vec::from_iter(all.iter().map(|it| it.state_of(&task.domains, state)));
        let (costs, mut alone) = (self.costs.clone(), Vec::new());
        for projection in all {
            alone.push(self.distances(projection, &costs)?);
        }
        let stolen = stolen_costs(all, &alone, &costs);
        let greedy = |at: &[Option<usize>], noise: &mut dyn FnMut() -> f64| {
            let score =
                |it: usize| at[it].map_or(0.0, |state| f64::from(alone[it][state])) / stolen[it];
            let scores: Vec<_> = (0..all.len()).map(|it| score(it) * noise()).collect();
            let mut order: Vec<_> = (0..all.len()).collect();
            order.stable_sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
            order
        };
        let start = locate(task.space.start());
        let mut kept = vec![self.saturate(all, &greedy(&start, &mut || 1.0))?];
        let h = total(&kept[0], &start) as f64 / self.scale;
        let mut is_dead = |state: &[u64]| total(&kept[0], &locate(state)) >= INFINITE.into();
        let count = SAMPLES.min(budget / 5_000);
        let samples = self.sampler.states(task, h, count, &mut is_dead)?;
        let samples: Vec<_> = samples.iter().map(|state| locate(state)).collect();
        let mut best: Vec<_> = samples.iter().map(|at| total(&kept[0], at)).collect();
        for attempt in 0..MAX_TRIES.min(2 * all.len()) {
            if self.work > last || kept.len() == MAX_PARTITIONS {
                break;
            }
            let sample = &samples[self.sampler.below(samples.len())];
            let order = match attempt {
                // The goal's variables first, which is never worse than they are alone.
                0 => (0..all.len()).collect(),
                _ if attempt % 2 == 1 => greedy(sample, &mut || 1.0),
                _ => greedy(sample, &mut || 1.0 + self.sampler.below(1000) as f64 / 250.0),
            };
            let (partition, mut is_better) = (self.saturate(all, &order)?, false);
            self.work += samples.len() * all.len() / 2;
            for (at, best) in samples.iter().zip(&mut best) {
                let h = total(&partition, at);
                (is_better, *best) = (is_better || h > *best, h.max(*best));
            }
            kept.extend(is_better.then_some(partition));
        }
        Ok(kept)
    }
}

fn total(partition: &Partition, states: &[Option<usize>]) -> u64 {
    partition.iter().zip(states).filter_map(|(table, at)| Some(u64::from(table[(*at)?]))).sum()
}

/// For each projection, how much of what it wants the others want too. At least 1.
fn stolen_costs(all: &[Projection], alone: &[Vec<u32>], costs: &[Cost]) -> Vec<f64> {
    let wants: Vec<_> =
        all.iter().zip(alone).map(|(it, distances)| it.saturated_costs(distances)).collect();
    let mut surplus: Vec<_> = costs.iter().map(|&cost| i64::from(cost)).collect();
    wants.iter().flatten().for_each(|&(case, want)| surplus[case as usize] -= i64::from(want));
    let stolen = |&(case, want): &(u32, Cost)| match (i64::from(want), surplus[case as usize]) {
        _ if want == -FAR => 0,
        (want, surplus) if surplus + want >= 0 => (-surplus).max(0),
        (want, surplus) => want.max(surplus + want),
    };
    wants.iter().map(|wants| wants.iter().map(stolen).sum::<i64>().max(1) as f64).collect()
}
