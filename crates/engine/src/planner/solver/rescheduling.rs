//! The turns that shorten a schedule.

use super::Solver;
use crate::limits::{self, Halt, Limit, Limits};
use crate::planner::rescheduling::Rescheduler;
use crate::planner::{FoundPlan, Termination};

/// The work that a quick search spends on its schedule: about a twentieth of a second.
const QUICK_WORK: u64 = 4_000_000;

impl Solver {
    /// Whether the first plan is one action at a time, and costs less the shorter its schedule is.
    pub(super) fn is_rescheduled(&self) -> bool {
        let (run, task) = (&self.first, self.first.task());
        run.is_scheduled
            && run.timed.is_none()
            && run.backward.is_none()
            && task.task().objective().per_time > 0.0
            && !task.may_earn()
    }

    pub(super) fn shortens_schedule(&self) -> bool {
        self.later.rescheduler.as_ref().is_none_or(|it| it.work() < QUICK_WORK)
    }

    pub(super) fn reschedule(&mut self, limits: &Limits) -> Result<(), Halt> {
        if self.later.rescheduler.is_none() {
            self.later.rescheduler = Some(self.build(limits, |first| {
                let Some(Termination::Solved(goal)) = first.ending() else {
                    unreachable!("the first search has a plan")
                };
                let plan = Vec::from_iter(first.search.nodes().path(goal).iter().map(|it| it.0));
                Rescheduler::new(&first.space, &plan)
            })?);
        }
        let (most, spent) = (limits.iterations.unwrap_or(u64::MAX), self.iterations());
        let (Some(rescheduler), true) = (&mut self.later.rescheduler, spent < most) else {
            return Err(Limit::Iterations(most).into());
        };
        let before = rescheduler.counters().iterations;
        let steps = rescheduler.attempt(most - spent)?;
        // A state over time takes several times as long to estimate.
        self.later.allowance += (rescheduler.counters().iterations - before) as f64 / 2.0;
        let task = self.first.task();
        let found = steps.and_then(|steps| FoundPlan::scheduled(task.task(), &steps));
        if let Some(found) = found.filter(|it| Some(&it.cost) < self.later.costs.last()) {
            self.later.costs.push(found.cost);
            self.later.rescheduled = Some(found);
        }
        Ok(limits::poll()?)
    }
}
