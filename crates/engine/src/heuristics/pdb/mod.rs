//! Pattern databases (Culberson and Schaeffer, 1998; Edelkamp, 2001): the true distances in tasks
//! that keep only a few variables, added up under saturated cost partitioning.
//!
//! [`systematic`] and [`refinement`] choose the patterns, and [`partition`] shares the costs out.
//! Each has a budget of counted work, so the result is the same on every machine.

mod labels;
mod named;
mod partition;
mod projection;
mod refinement;
mod systematic;
mod tables;
#[cfg(test)]
mod tests;
mod working;

use std::sync::Arc;

pub use named::NamedPatterns;

use self::projection::Projection;
use self::tables::{Scratch, Tables};
use super::relaxed::Queue;
use super::{Explanation, Guarantee, Heuristic};
use crate::ground::Starts;
use crate::limits::{self, Limit};
use crate::model::exact;
use crate::space::ForwardSpace;
use crate::space::factored::{FactoredTask, Sampler};

/// Costs are scaled to whole numbers, so that sharing them out is exact.
type Cost = i32;
/// No cost or distance is higher. Cutting one short keeps it admissible and consistent.
const FAR: Cost = 1 << 29;

/// A task that is worth more effort than this is first searched for dead pairs.
const LARGE: usize = 12_000_000;

/// Cheap to clone.
#[derive(Clone)]
pub struct PatternDatabases {
    task: Arc<FactoredTask>,
    tables: Arc<Tables>,
    scale: f64,
    /// Whether someone named the patterns, and will want to see all of their states.
    is_named: bool,
    scratch: Scratch,
}

impl PatternDatabases {
    pub fn new(space: &ForwardSpace) -> Result<Self, Limit> {
        Self::of(Arc::new(FactoredTask::new(space)?))
    }

    pub fn of(task: Arc<FactoredTask>) -> Result<Self, Limit> {
        let budget = task.effort();
        let pruned = if budget > LARGE { task.without_dead_ends()? } else { None };
        Self::within(pruned.map_or(task, Arc::new), budget)
    }

    /// For a backward search, which reads through whole tables at each node.
    pub fn small(space: &ForwardSpace) -> Result<Self, Limit> {
        Self::within(Arc::new(FactoredTask::new(space)?), 100_000)
    }

    fn within(task: Arc<FactoredTask>, budget: usize) -> Result<Self, Limit> {
        let mut builder = Builder::new(&task, task.space.ground().starts == Starts::Any);
        let mut all = builder.systematic(budget / 4)?;
        builder.refine(&mut all, budget / 5 * 2)?;
        let partitions = builder.diversify(&all, budget / 3)?;
        let (tables, scale) = (Arc::new(Tables::new(all, &partitions, false)), builder.scale);
        Ok(Self { task, tables, scale, is_named: false, scratch: Scratch::default() })
    }

    pub fn is_zero(&self) -> bool {
        self.tables.tables.is_empty()
    }

    #[inline]
    fn as_cost(&self, distance: u32) -> f64 {
        if self.scale == 1.0 { distance.into() } else { exact::divide(distance.into(), self.scale) }
    }
}

impl Heuristic for PatternDatabases {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        let FactoredTask { domains, dead_pairs, .. } = &*self.task;
        if dead_pairs.find(domains, state, &mut self.scratch.held).is_some() {
            return f64::INFINITY;
        }
        let highest = self.tables.highest(&self.task.domains, state, &mut self.scratch);
        highest.map_or(f64::INFINITY, |distance| self.as_cost(distance))
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        self.working(state)
    }

    fn work(&self) -> usize {
        (self.tables.work() + self.task.dead_pairs.work(&self.task.domains)) / 2
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// What the stages of building share.
struct Builder<'a> {
    task: &'a FactoredTask,
    /// Abstract states are found from the task's own start, unless any state may be asked about.
    origin: Vec<u64>,
    from_any_state: bool,
    /// For each variable, the cases that can change it.
    changers: Vec<Vec<u32>>,
    /// Each case's cost, times `scale`.
    costs: Vec<Cost>,
    scale: f64,
    queue: Queue,
    sampler: Sampler,
    work: usize,
}

impl<'a> Builder<'a> {
    fn new(task: &'a FactoredTask, from_any_state: bool) -> Self {
        let mut changers = vec![Vec::new(); task.domains.ids().len()];
        for (id, case) in (0..).zip(&task.cases) {
            let changed =
                case.by_variable().filter(|moves| moves.iter().any(|it| it.from != it.to));
            changed.for_each(|moves| changers[moves[0].variable as usize].push(id));
        }
        let scale = scale(task);
        let costs = task.cases.iter().map(|case| exact::multiply(case.cost, scale).floor() as Cost);
        Self {
            task,
            origin: task.space.layout().pack(&task.space.ground().initial),
            from_any_state,
            changers,
            costs: costs.map(|cost| cost.min(FAR)).collect(),
            scale,
            queue: Queue::new(true),
            sampler: Sampler::default(),
            work: 0,
        }
    }

    fn charge(&mut self, projection: &Projection) -> Result<(), Limit> {
        self.work += projection.work();
        limits::spend(projection.work() / 8)
    }

    fn distances(&mut self, projection: &Projection, costs: &[Cost]) -> Result<Vec<u32>, Limit> {
        self.charge(projection)?;
        Ok(projection.distances(costs, &mut self.queue, |_, _, _| {}))
    }
}

/// A factor that makes every cost whole, or else one at which rounding down loses little.
fn scale(task: &FactoredTask) -> f64 {
    let room = f64::from(FAR >> 8) / task.highest_cost();
    let is_exact = |&scale: &f64| {
        scale <= room * 8.0
            && task.cases.iter().all(|it| exact::multiply(it.cost, scale).fract() == 0.0)
    };
    let inexact = || std::iter::successors(Some(1e9), |it| Some(it / 10.0)).find(|&it| it <= room);
    [1.0, 2.0, 10.0, 60.0, 100.0, 1000.0, 2520.0]
        .into_iter()
        .find(is_exact)
        .or_else(inexact)
        .unwrap_or(1.0)
}

fn deduct(costs: &mut [Cost], taken: &[(u32, Cost)]) {
    for &(case, share) in taken {
        costs[case as usize] = (costs[case as usize] - share).min(FAR);
    }
}
