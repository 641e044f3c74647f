//! `hff-steps`: the length of a relaxed plan, whatever its actions cost.
//!
//! Counting steps guides a greedy search far better than adding costs, which hides cheap but
//! necessary actions behind expensive ones (Richter and Westphal, 2010).

mod network;
mod numbers;
mod plan;

use std::sync::Arc;

use self::network::{Costs, MOST_STEPS, Network, UNREACHED};
use self::numbers::{Changes, Levels, comparison};
use self::plan::RelaxedPlan;
use super::task::{ALWAYS, GOAL, RelaxedTask};
use crate::ground::{NumberId, OperatorId, StateReader};
use crate::heuristics::{Explanation, Given, Guarantee, Heuristic};
use crate::limits::Limit;
use crate::source::text::{number, plural};
use crate::space::ForwardSpace;

pub struct RelaxedSteps {
    relaxation: Relaxation,
    reading: Reading,
    plan: RelaxedPlan,
}

struct Relaxation {
    task: Arc<RelaxedTask>,
    network: Network,
    /// The owners whose changes depend on the state.
    varying: Vec<u32>,
}

/// What has been worked out of one state. Without numeric conditions, only the costs.
#[derive(Clone)]
struct Reading {
    costs: Costs,
    initially_true: Vec<u32>,
    numbers: Vec<f64>,
    /// For each owner.
    changes: Vec<Changes>,
    /// For each unary operator.
    repeats: Vec<f64>,
}

impl RelaxedSteps {
    pub fn new(space: &ForwardSpace) -> Result<Self, Limit> {
        Self::over(Arc::new(RelaxedTask::new(space)?))
    }

    pub fn over(task: Arc<RelaxedTask>) -> Result<Self, Limit> {
        let network = Network::new(&task)?;
        let (initially_true, numbers, changes, repeats) = Default::default();
        let mut reading =
            Reading { costs: network.costs(), initially_true, numbers, changes, repeats };
        if !task.numeric_achievers.is_empty() {
            reading.changes =
                (0..task.costs.len() as u32).map(|it| Changes::of(&task, it)).collect();
            reading.repeats = vec![1.0; task.preconditions.len()];
            reading.numbers = task.space.ground().initial.numbers.clone();
        }
        let varying =
            (0..).zip(&reading.changes).filter(|it| it.1.varies()).map(|it| it.0).collect();
        let relaxation = Relaxation { task, network, varying };
        Ok(Self { relaxation, reading, plan: RelaxedPlan::default() })
    }

    /// The propositions that hold in the state estimated last.
    pub(super) fn holding(&self) -> &[u32] {
        &self.reading.initially_true
    }

    /// h-add in steps, of the state estimated last.
    pub(super) fn added_steps(&self) -> f64 {
        self.reading.costs.steps[GOAL as usize].into()
    }
}

impl Relaxation {
    fn estimate(&self, state: &[u64], reading: &mut Reading, plan: &mut RelaxedPlan) -> f64 {
        let Self { task, network, .. } = self;
        network.reset(&mut reading.costs);
        reading.initially_true.clear();
        reading.initially_true.push(ALWAYS);
        let literals = task.literals.iter().filter(|(bits, wanted, _)| bits.test(state) == *wanted);
        reading.initially_true.extend(literals.map(|literal| literal.2));
        let is_numeric = !task.numeric_achievers.is_empty();
        if is_numeric {
            self.read_numbers(state, reading);
        }
        network.explore(&mut reading.costs, &reading.initially_true, is_numeric);
        match reading.costs.steps[GOAL as usize] {
            UNREACHED => f64::INFINITY,
            _ => plan.trace((self, reading, state)),
        }
    }

    /// Lists the numeric conditions that hold, and prices the achievers of the others.
    fn read_numbers(&self, state: &[u64], reading: &mut Reading) {
        let Self { task, network, varying } = self;
        let Reading { costs, initially_true, numbers, changes, repeats } = reading;
        let view = task.space.layout().view(state);
        NumberId::all(numbers.len()).for_each(|number| numbers[number] = view.number(number));
        varying.iter().for_each(|&owner| changes[owner as usize].read(&view));
        let levels = Levels { task, state, numbers, shift: (&[], 0.0) };
        for numeric in &task.numeric_achievers {
            let Some(test) = comparison(task, numeric.prop) else { continue };
            if test.holds(&view) {
                initially_true.push(numeric.prop);
                continue;
            }
            let slack = levels.slack(test);
            for &(unary, most) in &numeric.unaries {
                let changes = &changes[task.operator_of[unary as usize] as usize];
                let gain = match !changes.varies() && most.step.is_finite() {
                    true => most.step,
                    false => levels.after(&changes.amounts, 1.0).slack(test) - slack,
                };
                let count = match numbers::repeats(test, slack, gain) {
                    _ if gain.is_nan() => 1.0,
                    count if gain > 0.0 && (count <= 1.0 || changes.assigned.is_empty()) => count,
                    // Something else has to make it gain enough, which takes a step at least.
                    _ => numbers::repeats(test, slack + gain, 1.0) + 1.0,
                };
                let count = count.clamp(1.0, MOST_STEPS.into());
                repeats[unary as usize] = count;
                network.charge(costs, unary, count as u32);
            }
        }
    }
}

impl Heuristic for RelaxedSteps {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        self.relaxation.estimate(state, &mut self.reading, &mut self.plan)
    }

    fn work(&self) -> usize {
        self.relaxation.task.work()
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let (mut reading, mut plan) = (self.reading.clone(), RelaxedPlan::default());
        let (task, steps) =
            (&self.relaxation.task, self.relaxation.estimate(state, &mut reading, &mut plan));
        if steps.is_infinite() {
            let cost = |&steps| if steps == UNREACHED { f64::INFINITY } else { 0.0 };
            let costs: Vec<_> = reading.costs.steps.iter().map(cost).collect();
            return Explanation::new(super::rounds::dead_end(task, &costs));
        }
        let row = |&owner: &u32| {
            let purposes = plan.purposes.iter().filter(|purpose| purpose.1 == owner);
            let mut purposes: Vec<_> = purposes.filter_map(|it| task.show_prop(it.0)).collect();
            purposes.dedup();
            vec![task.show_repeated(owner, plan.repeats[owner as usize]), purposes.join(", ")]
        };
        let length = plural((steps - plan.unmet) as usize, "step");
        let summary = match plan.unmet {
            0.0 => format!("{}, a relaxed plan of {length}", number(steps)),
            unmet => format!(
                "{}: a relaxed plan of {length}, and {} for what it uses up and cannot replace",
                number(steps),
                number(unmet)
            ),
        };
        let rows = plan.owners.iter().rev().map(row).collect();
        Explanation::new(summary)
            .with_table(&["Relaxed plan", "For"], rows)
            .with_given(Given::FirstColumns(0))
    }

    fn preferred(&mut self, _: &[u64], operators: &mut Vec<OperatorId>) {
        let all = self.relaxation.task.space.operators();
        operators.extend(self.plan.owners.iter().map(|&owner| all[owner as usize - 1]));
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }

    fn is_costly(&self) -> bool {
        true
    }
}
