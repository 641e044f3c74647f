//! h-add with every action costing 1, built for speed.
//!
//! Ground actions share most of their preconditions with their neighbours. So a run of
//! preconditions that several have in common becomes one proposition, and is counted once.

use std::cmp::Reverse;
use std::ops::Range;

use crate::heuristics::relaxed::explore::NONE;
use crate::heuristics::relaxed::lists::Lists;
use crate::heuristics::relaxed::queue::Queue;
use crate::heuristics::relaxed::task::{GOAL, NO_OPERATOR, Proposition, RelaxedTask};
use crate::limits::{self, Limit};
use crate::sort::StableSort;

pub const UNREACHED: u32 = u32::MAX;
/// Sums stop growing here, so that they cannot overflow.
pub const MOST_STEPS: u32 = 1 << 30;
/// What one more proposition costs to explore, measured in preconditions.
const OVERHEAD: usize = 6;

/// A unary operator, or the conjunction that makes a shared proposition.
#[derive(Clone, Copy)]
struct Gate {
    cost: u32,
    unreached: u32,
}

/// The part that no state changes.
pub struct Network {
    gates: Vec<Gate>,
    /// For each proposition, the gates that wait for it.
    readers: Lists,
    /// For each gate.
    effects: Lists,
    unary_of: Vec<u32>,
    /// For each unary operator that is no mere copy of another.
    gate_of: Vec<u32>,
}

/// Buffers that are reused from state to state.
#[derive(Clone)]
pub struct Costs {
    /// For each proposition.
    pub steps: Vec<u32>,
    best_gates: Vec<u32>,
    gates: Vec<Gate>,
    queue: Queue,
}

impl Network {
    pub fn new(task: &RelaxedTask) -> Result<Self, Limit> {
        // With the commonest preconditions first, those that share a run sort side by side.
        let mut sorted = Lists::default();
        for unary in task.preconditions.ids() {
            let mut props = task.preconditions[unary].to_vec();
            props.sort_unstable_by_key(|&prop| (Reverse(task.precondition_of[prop].len()), prop));
            limits::spend(props.len())?;
            sorted.push(props);
        }
        let mut order: Vec<_> = sorted.ids().collect();
        order.stable_sort_by(|&a, &b| sorted[a].cmp(&sorted[b]));

        let (gates, readers, effects, unary_of) = Default::default();
        let mut network =
            Self { gates, readers, effects, unary_of, gate_of: vec![NONE; order.len()] };
        let (mut inputs, mut props) = (Lists::default(), task.props.len() as u32);
        // The last group of unary operators with equal preconditions to give each proposition.
        let mut given_by = vec![usize::MAX; task.props.len()];
        // Each range agrees on its first `depth` preconditions, for which `common` stands.
        let mut pending: Vec<(Range<usize>, usize, Vec<u32>)> = vec![(0..order.len(), 0, vec![])];
        while let Some((range, mut depth, mut common)) = pending.pop() {
            let group = &order[range.clone()];
            limits::spend(group.len())?;
            let (first, last) = (&sorted[group[0]], &sorted[group[group.len() - 1]]);
            while depth < first.len() && first.get(depth) == last.get(depth) {
                common.push(first[depth]);
                depth += 1;
            }
            if group.len() * common.len() > group.len() + common.len() + OVERHEAD {
                network.add_gate(NONE, 0, common.len(), [props]);
                inputs.push(std::mem::replace(&mut common, vec![props]));
                props += 1;
            }
            let complete = group.partition_point(|&unary| sorted[unary].len() == depth);
            for &unary in &group[..complete] {
                let mut is_new = |&prop: &u32| {
                    matches!(task.props[prop as usize], Proposition::Threshold(_))
                        || std::mem::replace(&mut given_by[prop as usize], range.start)
                            != range.start
                };
                let effects: Vec<_> =
                    task.effects[unary].iter().copied().filter(&mut is_new).collect();
                if !effects.is_empty() {
                    let cost = u32::from(task.operator_of[unary as usize] != NO_OPERATOR);
                    network.gate_of[unary as usize] = network.gates.len() as u32;
                    network.add_gate(unary, cost, common.len(), effects);
                    inputs.push(common.iter().copied());
                }
            }
            let mut end = range.end;
            for part in
                group[complete..].chunk_by(|&a, &b| sorted[a][depth] == sorted[b][depth]).rev()
            {
                pending.push((end - part.len()..end, depth, common.clone()));
                end -= part.len();
            }
        }
        network.readers = inputs.inverted(props as usize);
        Ok(network)
    }

    fn add_gate(
        &mut self,
        unary: u32,
        cost: u32,
        inputs: usize,
        effects: impl IntoIterator<Item = u32>,
    ) {
        self.gates.push(Gate { cost, unreached: inputs as u32 });
        self.effects.push(effects);
        self.unary_of.push(unary);
    }

    pub fn costs(&self) -> Costs {
        let props = self.readers.len();
        let (steps, best_gates) = (vec![UNREACHED; props], vec![NONE; props]);
        Costs { steps, best_gates, gates: self.gates.clone(), queue: Queue::new(true) }
    }

    pub fn reset(&self, costs: &mut Costs) {
        costs.gates.copy_from_slice(&self.gates);
        costs.steps.fill(UNREACHED);
    }

    /// Makes an achiever of a numeric condition cost more than one step.
    pub fn charge(&self, costs: &mut Costs, unary: u32, steps: u32) {
        costs.gates[self.gate_of[unary as usize] as usize].cost = steps;
    }

    /// A reached proposition's cheapest achiever, unless it holds already.
    pub fn best_achiever(&self, costs: &Costs, prop: u32) -> Option<u32> {
        self.unary_of.get(costs.best_gates[prop as usize] as usize).copied()
    }

    /// Stops at the goal, unless every proposition's cost is wanted.
    pub fn explore(&self, costs: &mut Costs, initially_true: &[u32], past_goal: bool) {
        let Costs { steps, best_gates, gates, queue } = costs;
        for &prop in initially_true {
            (steps[prop as usize], best_gates[prop as usize]) = (0, NONE);
            queue.push(0.0, prop);
        }
        while let Some((cost, prop)) = queue.pop() {
            let cost = cost as u32;
            if cost > steps[prop as usize] {
                continue;
            }
            if prop == GOAL && !past_goal {
                return queue.clear();
            }
            for &id in &self.readers[prop] {
                let gate = &mut gates[id as usize];
                *gate = Gate {
                    cost: (gate.cost + cost).min(MOST_STEPS),
                    unreached: gate.unreached - 1,
                };
                if gate.unreached == 0 {
                    for &effect in &self.effects[id] {
                        if gate.cost < steps[effect as usize] {
                            (steps[effect as usize], best_gates[effect as usize]) = (gate.cost, id);
                            queue.push(gate.cost.into(), effect);
                        }
                    }
                }
            }
        }
    }
}
