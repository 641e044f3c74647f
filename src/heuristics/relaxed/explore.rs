//! Finds the cheapest way to each proposition, in the manner of Dijkstra's algorithm.

use super::queue::Queue;
use super::task::{GOAL, RelaxedTask, times};
use crate::model::exact;

pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub cost: f64,
    /// How many of its needs have not been reached.
    pub waiting: u32,
    /// Its dearest need, or [`NONE`] until all are reached.
    pub dearest: u32,
}

/// What to make of several needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Combine {
    Max,
    Sum,
}

/// Buffers that are reused from state to state.
#[derive(Clone, Debug)]
pub struct Exploration {
    /// By proposition.
    pub costs: Vec<f64>,
    /// By proposition: the step that gave it most cheaply, or [`NONE`] if it already holds.
    pub givers: Vec<u32>,
    pub steps: Vec<Step>,
    /// By step. Always 1, except towards a numeric condition.
    pub repeats: Vec<f64>,
    pub holding: Vec<u32>,
    pub queue: Queue,
    fresh_steps: Vec<Step>,
    costs_are_whole: bool,
}

impl Exploration {
    pub fn new(task: &RelaxedTask) -> Self {
        let fresh = |step: u32| Step {
            cost: task.costs[task.owners[step as usize] as usize],
            waiting: task.needs[step].len() as u32,
            dearest: NONE,
        };
        let steps: Vec<_> = task.needs.ids().map(fresh).collect();
        Self {
            costs: vec![f64::INFINITY; task.props.len()],
            givers: vec![NONE; task.props.len()],
            repeats: vec![1.0; steps.len()],
            holding: Vec::new(),
            queue: Queue::new(task.costs_are_whole()),
            costs_are_whole: task.costs_are_whole(),
            fresh_steps: steps.clone(),
            steps,
        }
    }

    /// Reads a state, and prices each step as if it had to do its whole job alone.
    pub fn reset(&mut self, task: &RelaxedTask, state: &[u64]) {
        self.steps.copy_from_slice(&self.fresh_steps);
        task.read(state, &mut self.holding, &mut self.repeats);
        for &(step, _) in task.repeatables.iter().flat_map(|repeatable| &repeatable.steps) {
            let cost = &mut self.steps[step as usize].cost;
            *cost = times(self.repeats[step as usize], *cost);
        }
    }

    /// A real plan may start on a numeric condition with whichever action it can reach first, and
    /// go on with the best. So to stay admissible, every step gets the best one's price.
    pub fn share_best_rates(&mut self, task: &RelaxedTask) {
        for steps in task.repeatables.iter().map(|repeatable| &repeatable.steps) {
            let costs = steps.iter().map(|&(step, _)| self.steps[step as usize].cost);
            let best = costs.fold(f64::INFINITY, f64::min);
            for step in steps.iter().map(|&(step, _)| step as usize) {
                if self.steps[step].cost.is_finite() {
                    self.steps[step].cost = best.max(self.fresh_steps[step].cost);
                }
            }
        }
    }

    /// Returns the goal's cost. Stops there unless every proposition's cost is wanted.
    #[inline(always)]
    pub fn run(&mut self, task: &RelaxedTask, combine: Combine, past_goal: bool) -> f64 {
        let is_whole = self.costs_are_whole;
        let add = |a: f64, b: f64| if is_whole { a + b } else { exact::add(a, b) };
        self.costs.fill(f64::INFINITY);
        for &prop in &self.holding {
            self.costs[prop as usize] = 0.0;
            self.givers[prop as usize] = NONE;
            self.queue.push(0.0, prop);
        }
        while let Some((cost, prop)) = self.queue.pop() {
            if cost > self.costs[prop as usize] {
                continue;
            }
            if prop == GOAL && !past_goal {
                self.queue.clear();
                break;
            }
            for &id in &task.needed_by[prop] {
                let step = &mut self.steps[id as usize];
                step.waiting -= 1;
                if combine == Combine::Sum {
                    step.cost = add(step.cost, cost);
                }
                if step.waiting == 0 {
                    step.dearest = prop;
                    let total =
                        if combine == Combine::Sum { step.cost } else { add(step.cost, cost) };
                    self.offer(task, id, total);
                }
            }
        }
        self.costs[GOAL as usize]
    }

    /// Lowers to `cost` whatever a step gives.
    #[inline(always)]
    pub fn offer(&mut self, task: &RelaxedTask, step: u32, cost: f64) {
        for &prop in &task.gives[step] {
            if cost < self.costs[prop as usize] {
                self.costs[prop as usize] = cost;
                self.givers[prop as usize] = step;
                self.queue.push(cost, prop);
            }
        }
    }

    pub fn hmax(&mut self, task: &RelaxedTask, state: &[u64]) -> f64 {
        self.reset(task, state);
        self.share_best_rates(task);
        self.run(task, Combine::Max, false)
    }
}
