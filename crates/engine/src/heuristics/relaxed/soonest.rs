//! A relaxed plan that prefers what is free soonest, for a search that improves a schedule.

use super::explore::NONE;
use super::queue::Queue;
use super::task::{GOAL, NO_OPERATOR, Proposition, RelaxedTask};
use crate::ground::FactId;
use crate::limits::Limit;
use crate::sort::StableSort;
use crate::space::ForwardSpace;

pub struct SoonestPlan {
    task: RelaxedTask,
    /// For each of the space's operators, by position.
    pub costs: Vec<f64>,
    /// From 0, where only the latest precondition counts, to 1, where all are added up.
    pub additivity: f64,
    /// The positions of the plan's operators, in the order of their starts.
    pub steps: Vec<usize>,
    times: Vec<f64>,
    achievers: Vec<u32>,
    /// For each unary operator: the preconditions that it lacks, and the sum of the others' times.
    waiting: Vec<(u32, f64)>,
    fresh: Vec<(u32, f64)>,
    repeats: Vec<f64>,
    holding: Vec<u32>,
    queue: Queue,
}

impl SoonestPlan {
    pub fn new(space: &ForwardSpace) -> Result<Self, Limit> {
        let task = RelaxedTask::new(space)?;
        let fresh = Vec::from_iter(
            task.preconditions.ids().map(|id| (task.preconditions[id].len() as u32, 0.0)),
        );
        Ok(Self {
            costs: task.costs[1..].to_vec(),
            additivity: 1.0,
            steps: Vec::new(),
            times: vec![0.0; task.props.len()],
            achievers: vec![NONE; task.props.len()],
            repeats: vec![1.0; fresh.len()],
            waiting: fresh.clone(),
            holding: Vec::new(),
            queue: Queue::new(false),
            fresh,
            task,
        })
    }

    pub fn work(&self) -> usize {
        self.task.work()
    }

    /// Returns how many steps the plan has, repeats included. `ready` says since when a fact holds.
    pub fn find(&mut self, state: &[u64], ready: impl Fn(FactId) -> f64) -> Option<f64> {
        self.explore(state, ready).then(|| self.trace())
    }

    fn explore(&mut self, state: &[u64], ready: impl Fn(FactId) -> f64) -> bool {
        let Self { task, times, achievers, waiting, repeats, queue, .. } = self;
        task.read(state, &mut self.holding, repeats);
        times.fill(f64::INFINITY);
        achievers.fill(0);
        waiting.copy_from_slice(&self.fresh);
        queue.clear();
        for &prop in &self.holding {
            let time = if let Proposition::Literal(fact, _) = task.props[prop as usize] {
                ready(fact)
            } else {
                0.0
            };
            (times[prop as usize], achievers[prop as usize]) = (time, NONE);
            queue.push(time, prop);
        }
        while let Some((time, prop)) = queue.pop() {
            if prop == GOAL {
                return true;
            } else if time > times[prop as usize] {
                continue;
            }
            for &id in &task.precondition_of[prop] {
                let (lacking, sum) = &mut waiting[id as usize];
                (*lacking, *sum) = (*lacking - 1, *sum + time);
                if *lacking > 0 {
                    continue;
                }
                let cost = (task.operator_of[id as usize] as usize)
                    .checked_sub(1)
                    .map_or(0.0, |it| self.costs[it]);
                let end =
                    time + self.additivity * (*sum - time).max(0.0) + cost * repeats[id as usize];
                for &effect in &task.effects[id] {
                    if end < times[effect as usize] && achievers[effect as usize] != NONE {
                        (times[effect as usize], achievers[effect as usize]) = (end, id);
                        queue.push(end, effect);
                    }
                }
            }
        }
        false
    }

    fn trace(&mut self) -> f64 {
        let (task, mut wanted, mut used, mut length) = (&self.task, vec![GOAL], Vec::new(), 0.0);
        while let Some(prop) = wanted.pop() {
            let unary = std::mem::replace(&mut self.achievers[prop as usize], NONE);
            if unary == NONE {
                continue;
            }
            let (owner, needs) = (task.operator_of[unary as usize], &task.preconditions[unary]);
            wanted.extend(needs);
            if owner != NO_OPERATOR && used.iter().all(|&(_, it)| it != owner) {
                length += self.repeats[unary as usize].ceil();
                used.push((
                    needs.iter().map(|&it| self.times[it as usize]).fold(0.0, f64::max),
                    owner,
                ));
            }
        }
        used.stable_sort_by(|a, b| a.0.total_cmp(&b.0));
        self.steps.clear();
        self.steps.extend(used.iter().map(|it| it.1 as usize - 1));
        length
    }
}
