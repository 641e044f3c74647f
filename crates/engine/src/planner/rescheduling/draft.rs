//! A plan of one action at a time, with its schedule, and the small changes that improve it.

use std::sync::Arc;

use super::clock::{Clock, Stamps};
use crate::limits::{self, Limit};
use crate::sort::StableSort;
use crate::space::{ForwardSpace, Space, Successors};

/// An operator, by its position in the space.
pub type Step = usize;

/// What the work done, and the time at which each goal is met, count for beside the cost.
const WORK_WEIGHT: f64 = 0.02;
const GOAL_WEIGHT: f64 = 0.2;

/// The steps all apply, but may not reach the goal.
#[derive(Clone)]
pub struct Draft {
    pub steps: Vec<Step>,
    /// For each step: its start and its end, and the step that it waits for.
    pub times: Vec<(f32, f32, Option<usize>)>,
    pub state: Vec<u64>,
    pub stamps: Stamps,
    /// The steps' costs, in which each duration counts, and the sum of the durations.
    written: f64,
    work: f64,
}

pub struct Drafter {
    pub space: Arc<ForwardSpace>,
    pub clock: Clock,
    pub per_time: f64,
    /// How many steps have been tried.
    pub tried: u64,
    pub scratch: Successors,
}

impl Drafter {
    pub fn blank(&self) -> Draft {
        let (state, stamps) = (self.space.start().to_vec(), self.clock.empty());
        Draft { steps: Vec::new(), times: Vec::new(), state, stamps, written: 0.0, work: 0.0 }
    }

    /// Says whether the step applies.
    pub fn push(&mut self, draft: &mut Draft, step: Step) -> bool {
        self.tried += 1;
        let duration = self.clock.duration(step, &draft.state);
        let Some(cost) = self.space.apply(step, &mut draft.state, &mut self.scratch) else {
            return false;
        };
        let (start, blocker) = self.clock.place(&mut draft.stamps, step, duration);
        draft.steps.push(step);
        draft.times.push((start, start + duration, blocker));
        (draft.written, draft.work) = (draft.written + cost, draft.work + f64::from(duration));
        true
    }

    /// Leaves out the steps that do not apply.
    pub fn replay(&mut self, steps: impl IntoIterator<Item = Step>) -> Draft {
        let mut draft = self.blank();
        steps.into_iter().for_each(|step| _ = self.push(&mut draft, step));
        draft
    }

    pub fn cost(&self, draft: &Draft) -> f64 {
        draft.written + self.per_time * (f64::from(draft.stamps.makespan) - draft.work)
    }

    /// Lower is better. Most changes leave the makespan alone, so it alone would guide nothing.
    pub fn score(&self, draft: &Draft) -> f64 {
        let goals = self.per_time * f64::from(self.clock.mean_goal_time(&draft.stamps));
        self.cost(draft)
            + WORK_WEIGHT * draft.written
            + GOAL_WEIGHT * goals
            + 1e-6 * draft.steps.len() as f64
    }

    /// The steps that the makespan depends on, the last first.
    pub fn critical_path(draft: &Draft) -> Vec<usize> {
        let last =
            (0..draft.steps.len()).max_by(|&a, &b| draft.times[a].1.total_cmp(&draft.times[b].1));
        std::iter::successors(last, |&at| draft.times[at].2).collect()
    }

    /// Drops each step that the goal can do without, with those that depend on it (Nakhost and
    /// Müller, 2010). `is_enough` stands for the goal.
    pub fn trimmed(
        &mut self,
        mut steps: Vec<Step>,
        is_enough: impl Fn(&[u64]) -> bool,
    ) -> Result<Vec<Step>, Limit> {
        let (mut before, mut at, mut kept) = (self.space.start().to_vec(), 0, Vec::new());
        while at < steps.len() {
            let mut state = before.clone();
            let applies =
                |step: &&Step| self.space.apply(**step, &mut state, &mut self.scratch).is_some();
            kept.clear();
            kept.extend(steps[at + 1..].iter().filter(applies));
            self.tried += (steps.len() - at) as u64 / 2;
            limits::spend(steps.len() - at)?;
            if is_enough(&state) {
                steps.splice(at.., kept.iter().copied());
            } else {
                self.space.apply(steps[at], &mut before, &mut self.scratch);
                at += 1;
            }
        }
        Ok(steps)
    }

    /// Lets steps of the critical path go before those that they wait for, while that helps.
    pub fn reordered(&mut self, mut draft: Draft) -> Result<Draft, Limit> {
        'improved: loop {
            let mut order = Vec::from_iter(0..draft.steps.len());
            order.stable_sort_by(|&a, &b| draft.times[a].0.total_cmp(&draft.times[b].0));
            let sorted = self.replay(order.iter().map(|&at| draft.steps[at]));
            if self.space.is_goal(&sorted.state) && self.score(&sorted) <= self.score(&draft) {
                draft = sorted;
            }
            for waiting in Self::critical_path(&draft) {
                let Some(blocker) = draft.times[waiting].2 else { continue };
                limits::spend(draft.steps.len())?;
                if let Some(swapped) = self.overtaking(&draft.steps, blocker, waiting)
                    && self.score(&swapped) < self.score(&draft) - 1e-4
                {
                    draft = swapped;
                    continue 'improved;
                }
            }
            return Ok(draft);
        }
    }

    /// The plan in which one step, with whatever needs it, is put off until after a later one.
    fn overtaking(&mut self, steps: &[Step], first: usize, second: usize) -> Option<Draft> {
        let (mut state, mut order, mut put_off) =
            (self.space.start().to_vec(), Vec::new(), Vec::new());
        for (at, &step) in steps[..=second].iter().enumerate() {
            let applies =
                at != first && self.space.apply(step, &mut state, &mut self.scratch).is_some();
            if applies {
                order.push(step)
            } else {
                put_off.push(step)
            }
            (applies || at != second).then_some(())?;
        }
        let draft = self.replay([&order[..], &put_off, &steps[second + 1..]].concat());
        self.space.is_goal(&draft.state).then_some(draft)
    }
}
