//! h² (Haslum and Geffner, 2000): a set of facts costs as much as its most expensive pair. Unlike
//! h-max it sees deletes, since an action keeps a pair only if it leaves the other fact alone.

mod explore;
mod subgoals;
mod task;
#[cfg(test)]
mod tests;
mod working;

use self::explore::PairExploration;
pub use self::subgoals::SubgoalH2;
use self::task::PairTask;
use self::working::PairCosts;
use super::relaxed::task::GOAL;
use super::relaxed::{RelaxationHeuristic, Variant};
use super::{Explanation, Guarantee, Heuristic};
use crate::limits::{self, Limit};
use crate::space::ForwardSpace;

pub struct H2 {
    task: PairTask,
    exploration: PairExploration,
    /// Pairs count an action once, where h-max repeats it until a numeric condition is met.
    numeric_hmax: Option<RelaxationHeuristic>,
    /// The state whose evaluation a limit interrupted.
    paused: Option<Vec<u64>>,
}

impl H2 {
    pub fn new(space: &ForwardSpace) -> Result<Self, Limit> {
        Self::over(PairTask::new(space, task::MOST_PAIRED)?)
    }

    fn over(task: PairTask) -> Result<Self, Limit> {
        let has_numbers = !task.relaxed.numeric_achievers.is_empty();
        let hmax = has_numbers.then(|| RelaxationHeuristic::new(&task.relaxed.space, Variant::Max));
        let exploration = PairExploration::new(&task);
        Ok(Self { task, exploration, numeric_hmax: hmax.transpose()?, paused: None })
    }
}

impl Heuristic for H2 {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        let Self { task, exploration, numeric_hmax, paused } = self;
        if paused.take().is_none_or(|earlier| earlier != state) {
            exploration.begin(task, state);
        }
        let Ok(pairs) = exploration.run(task, false, &mut |_, _| {}) else {
            *paused = Some(state.to_vec());
            return 0.0;
        };
        pairs.max(numeric_hmax.as_mut().map_or(0.0, |hmax| hmax.estimate(state)))
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let Self { task, numeric_hmax, .. } = self;
        let costs = limits::lifted(|| PairCosts::find(task, state, false)).unwrap_or_default();
        let goal = &task.relaxed.preconditions[task.relaxed.achievers[GOAL][0]];
        let pairs = costs.explain(task, goal);
        match numeric_hmax {
            Some(hmax) if task.relaxed.hmax(state) > costs.of(GOAL, GOAL) => {
                let working = hmax.explain(state);
                let summary =
                    format!("{}. That is h-max, which beats the pairs here", working.summary);
                Explanation { summary, ..working }
            }
            _ => pairs,
        }
    }

    fn guarantee(&self) -> Guarantee {
        if self.numeric_hmax.is_some() { Guarantee::Admissible } else { Guarantee::Consistent }
    }

    fn is_costly(&self) -> bool {
        true
    }
}
