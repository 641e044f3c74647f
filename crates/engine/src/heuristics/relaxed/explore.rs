//! The h-max or h-add cost of each proposition, by a generalised Dijkstra's algorithm (Liu, Koenig
//! and Furcy, 2002).

use super::queue::Queue;
use super::task::{GOAL, RelaxedTask, times};
use crate::model::exact;

pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct UnaryOperator {
    pub cost: f64,
    /// How many of its preconditions have not been reached.
    pub unreached: u32,
    /// Its most expensive precondition, or [`NONE`] until all are reached.
    pub supporter: u32,
}

/// h-max, h-add or h-FF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Max,
    Add,
    /// The cost of a relaxed plan, traced back through h-add's cheapest achievers.
    Plan,
}

/// How the preconditions' costs are combined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Combine {
    Max,
    Sum,
}

/// Buffers that are reused from state to state.
#[derive(Clone, Debug)]
pub struct Exploration {
    /// For each proposition.
    pub costs: Vec<f64>,
    /// For each proposition, its cheapest achiever, or [`NONE`] if it already holds.
    pub best_achievers: Vec<u32>,
    pub unaries: Vec<UnaryOperator>,
    /// For each unary operator. Always 1, except for an achiever of a numeric condition.
    pub repeats: Vec<f64>,
    pub initially_true: Vec<u32>,
    pub queue: Queue,
    fresh_unaries: Vec<UnaryOperator>,
    costs_are_whole: bool,
}

impl Exploration {
    pub fn new(task: &RelaxedTask) -> Self {
        let fresh = |unary: u32| UnaryOperator {
            cost: task.costs[task.operator_of[unary as usize] as usize],
            unreached: task.preconditions[unary].len() as u32,
            supporter: NONE,
        };
        let unaries: Vec<_> = task.preconditions.ids().map(fresh).collect();
        Self {
            costs: vec![f64::INFINITY; task.props.len()],
            best_achievers: vec![NONE; task.props.len()],
            repeats: vec![1.0; unaries.len()],
            initially_true: Vec::new(),
            queue: Queue::new(task.costs_are_whole()),
            costs_are_whole: task.costs_are_whole(),
            fresh_unaries: unaries.clone(),
            unaries,
        }
    }

    /// Reads a state, and costs each numeric achiever as if it met its condition alone.
    pub fn reset(&mut self, task: &RelaxedTask, state: &[u64]) {
        self.unaries.copy_from_slice(&self.fresh_unaries);
        task.read(state, &mut self.initially_true, &mut self.repeats);
        for &(unary, _) in task.numeric_achievers.iter().flat_map(|numeric| &numeric.unaries) {
            let cost = &mut self.unaries[unary as usize].cost;
            *cost = times(self.repeats[unary as usize], *cost);
        }
    }

    /// A real plan may start on a numeric condition with whichever action it can reach first, and
    /// go on with the best. So to stay admissible, every achiever gets the best one's cost.
    pub fn share_best_rates(&mut self, task: &RelaxedTask) {
        for unaries in task.numeric_achievers.iter().map(|numeric| &numeric.unaries) {
            let costs = unaries.iter().map(|&(unary, _)| self.unaries[unary as usize].cost);
            let best = costs.fold(f64::INFINITY, f64::min);
            for unary in unaries.iter().map(|&(unary, _)| unary as usize) {
                if self.unaries[unary].cost.is_finite() {
                    self.unaries[unary].cost = best.max(self.fresh_unaries[unary].cost);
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
        for &prop in &self.initially_true {
            self.costs[prop as usize] = 0.0;
            self.best_achievers[prop as usize] = NONE;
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
            for &id in &task.precondition_of[prop] {
                let unary = &mut self.unaries[id as usize];
                unary.unreached -= 1;
                if combine == Combine::Sum {
                    unary.cost = add(unary.cost, cost);
                }
                if unary.unreached == 0 {
                    unary.supporter = prop;
                    let total =
                        if combine == Combine::Sum { unary.cost } else { add(unary.cost, cost) };
                    self.offer(task, id, total);
                }
            }
        }
        self.costs[GOAL as usize]
    }

    /// Lowers the cost of a unary operator's effects to `cost`.
    #[inline(always)]
    pub fn offer(&mut self, task: &RelaxedTask, unary: u32, cost: f64) {
        for &prop in &task.effects[unary] {
            if cost < self.costs[prop as usize] {
                self.costs[prop as usize] = cost;
                self.best_achievers[prop as usize] = unary;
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
