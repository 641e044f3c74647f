//! The task as seen through a pattern: its abstract states, and their distances to the goal.

use smallvec::SmallVec;

use super::labels::{Label, Labels};
use super::{Builder, Cost, FAR};
use crate::heuristics::relaxed::Queue;
use crate::limits::{self, Limit};
use crate::space::factored::Domains;

/// In a [`Ranking`]: a state that the start does not lead to, and one from which nothing does.
pub const UNSEEN: u32 = 0;
pub const DEAD: u32 = 1;
/// What a ranking adds to the number of any other state.
pub const FIRST: u32 = 2;
/// The distance of a dead end.
pub const INFINITE: u32 = u32::MAX;
/// The most combinations of values that a pattern may have.
pub const MAX_RANKS: usize = 1 << 21;

/// Finds an abstract state by its rank: its values' positions, read as one number.
pub struct Ranking {
    /// Each variable, and what a step in its position adds to the rank.
    pub strides: Vec<(u32, u32)>,
    pub entries: Vec<u32>,
}

impl Ranking {
    #[inline(always)]
    pub fn entry(&self, position: impl Fn(u32) -> u32) -> u32 {
        self.entries[self.rank(position) as usize]
    }

    #[inline(always)]
    fn rank(&self, position: impl Fn(u32) -> u32) -> u32 {
        self.strides.iter().map(|&(variable, stride)| position(variable) * stride).sum()
    }

    pub fn variables(&self) -> impl Iterator<Item = u32> {
        self.strides.iter().map(|&(variable, _)| variable)
    }

    pub fn values(&self, domains: &Domains, mut rank: u32) -> SmallVec<[u32; 24]> {
        let value = |variable| {
            let domain = domains.values(variable);
            let (size, position) = (domain.len() as u32, rank);
            rank /= size;
            domain.start + position % size
        };
        self.variables().map(value).collect()
    }
}

pub struct Projection {
    pub ranking: Ranking,
    pub labels: Labels,
    goals: Vec<u32>,
    /// The edges into each state, as a source and a label, and where each state's begin.
    edges: Vec<(u32, u32)>,
    starts: Vec<u32>,
}

impl Projection {
    /// `None` if it would take more than `most` work, which is counted either way.
    pub fn new(
        builder: &mut Builder<'_>,
        pattern: &[u32],
        most: usize,
    ) -> Result<Option<Self>, Limit> {
        let (task, mut strides, mut size) = (builder.task, Vec::new(), 1_usize);
        let domains = &task.domains;
        for &variable in pattern {
            strides.push((variable, size as u32));
            size = size.saturating_mul(domains.values(variable).len());
        }
        if size > MAX_RANKS || size / 4 > most {
            return Ok(None);
        }
        let last = builder.work.saturating_add(most);
        let mut ranking = Ranking { strides, entries: vec![UNSEEN; size] };
        let labels = Labels::new(builder, &ranking)?;
        builder.work += 300 + size / 4;

        let start = ranking.rank(|variable| domains.position(variable, &builder.origin));
        let is_possible = |&rank: &u32| {
            let values = ranking.values(domains, rank);
            let mut pairs = values.iter().flat_map(|a| values.iter().map(move |b| (*a, *b)));
            !pairs.any(|(a, b)| task.mutexes.holds(a, b))
        };
        let mut ranks = match builder.from_any_state {
            true => (0..size as u32).filter(is_possible).collect(),
            false => vec![start],
        };
        (FIRST..).zip(&ranks).for_each(|(entry, &rank)| ranking.entries[rank as usize] = entry);
        let (mut goals, mut found, mut source) = (Vec::new(), Vec::new(), 0);
        while let Some(&rank) = ranks.get(source as usize) {
            let (values, before) = (ranking.values(domains, rank), found.len());
            goals.extend(values.iter().all(|&it| task.in_goal[it as usize]).then_some(source));
            let tried = labels.applicable(domains, &values, |label: &Label| {
                let next = label.apply(rank, domains, &ranking, &values);
                if ranking.entries[next as usize] == UNSEEN {
                    let after = ranking.values(domains, next);
                    let mut changed = after.iter().zip(&values).filter(|(new, old)| new != old);
                    let is_mutex = |&a| after.iter().any(|&b| task.mutexes.holds(a, b));
                    ranking.entries[next as usize] = match changed.any(|(new, _)| is_mutex(new)) {
                        true => DEAD,
                        false => FIRST + ranks.len() as u32,
                    };
                    ranks.extend((ranking.entries[next as usize] != DEAD).then_some(next));
                }
                if let Some(target) = ranking.entries[next as usize].checked_sub(FIRST) {
                    found.push((target, source, label.id));
                }
            });
            let work = 3 * values.len() + tried / 2 + 4 * (found.len() - before);
            builder.work += work;
            limits::spend(work / 8)?;
            if builder.work > last {
                return Ok(None);
            }
            source += 1;
        }

        let mut starts = vec![0; ranks.len() + 1];
        found.iter().for_each(|&(target, ..)| starts[target as usize] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut edges = vec![(0, 0); found.len()];
        for (target, source, label) in found {
            starts[target as usize] -= 1;
            edges[starts[target as usize] as usize] = (source, label);
        }
        Ok(Some(Self { ranking, labels, goals, edges, starts }))
    }

    pub fn state_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// What it takes to find the distances and their saturated costs.
    pub fn work(&self) -> usize {
        40 + 3 * self.state_count() + self.edges.len() + self.labels.members.len()
    }

    pub fn state_of(&self, domains: &Domains, state: &[u64]) -> Option<usize> {
        let entry = self.ranking.entry(|variable| domains.position(variable, state));
        entry.checked_sub(FIRST).map(|id| id as usize)
    }

    fn edges_into(&self, state: usize) -> &[(u32, u32)] {
        &self.edges[self.starts[state] as usize..self.starts[state + 1] as usize]
    }

    /// Dijkstra's algorithm, back from the goals. `improved` hears of each better way on from a
    /// state: that state, the label and the next state.
    #[inline]
    pub fn distances(
        &self,
        costs: &[Cost],
        queue: &mut Queue,
        mut improved: impl FnMut(u32, u32, u32),
    ) -> Vec<u32> {
        let (costs, mut distances) = (self.labels.costs(costs), vec![INFINITE; self.state_count()]);
        for &goal in &self.goals {
            distances[goal as usize] = 0;
            queue.push(0.0, goal);
        }
        while let Some((queued, state)) = queue.pop() {
            let distance = distances[state as usize];
            if queued > distance.into() {
                continue;
            }
            for &(source, label) in self.edges_into(state as usize) {
                let through = (distance + costs[label as usize]).min(FAR as u32);
                if through < distances[source as usize] {
                    distances[source as usize] = through;
                    queue.push(through.into(), source);
                    improved(source, label, state);
                }
            }
        }
        distances
    }

    /// The least that each case could cost without changing the distances. It is negative for a
    /// case that only leads away from the goal, and 0 for one that is not listed.
    pub fn saturated_costs(&self, distances: &[u32]) -> Vec<(u32, Cost)> {
        let mut needs = self.labels.least_needs();
        for (state, &distance) in distances.iter().enumerate().filter(|it| *it.1 != INFINITE) {
            for &(source, label) in self.edges_into(state) {
                let need = &mut needs[label as usize];
                *need = (distances[source as usize] as Cost - distance as Cost).max(*need);
            }
        }
        let by_case = self.labels.members.chunk_by(|a, b| a.0 == b.0);
        let need =
            |them: &[(u32, u32)]| them.iter().map(|it| needs[it.1 as usize]).fold(-FAR, Cost::max);
        by_case.map(|them| (them[0].0, need(them))).filter(|it| it.1 != 0).collect()
    }
}
