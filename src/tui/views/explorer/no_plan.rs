//! Works out why there is no plan, as soon as a search has emptied its open list.

use std::sync::Arc;

use super::Explorer;
use super::no_plan_popup::{NoPlanPopup, TITLE};
use crate::analysis::{NoPlan, why_no_plan};
use crate::limits::{Limit, Limits};
use crate::planner::GroundTask;
use crate::tui::platform::Job;
use crate::tui::popups::TextPopup;
use crate::tui::session::Tunes;
use crate::tui::shell::Context;

#[derive(Default)]
pub struct NoPlanJob {
    job: Option<Job<Option<NoPlan>>>,
    finding: Option<NoPlan>,
}

impl Explorer {
    fn is_unsolvable(&self) -> bool {
        self.timeline().ending().is_some_and(|ending| ending.is_exhausted())
    }

    pub fn no_plan(&self) -> Option<&NoPlan> {
        self.no_plan_job.finding.as_ref().filter(|_| self.is_unsolvable())
    }

    /// Opens the reasons and repairs, if there are any and no node is selected.
    pub(super) fn explain_no_plan(&self, cx: &mut Context<'_>) -> bool {
        match self.no_plan().filter(|_| self.selected.is_none()) {
            Some(it) if it.repairs.is_empty() => cx.open(TextPopup::new(TITLE, it.lines())),
            Some(it) => cx.open(NoPlanPopup::new(it)),
            None => return false,
        }
        true
    }

    /// Call this on every tick. The analysis reads every node, so it gets a thread and a search
    /// of its own.
    pub(super) fn look_for_cause(&mut self, cx: &mut Context<'_>) {
        if self.is_unsolvable() && self.no_plan_job.job.is_none() {
            let (setup, config) = (self.setup.clone(), self.config().clone());
            self.no_plan_job.job = Some(Job::start(move || {
                // What can never hold depends on the start, so the task is grounded for this one.
                let mut setup = setup;
                if setup.start() != setup.task().start() {
                    let task = Arc::new(setup.task().with_start(&setup.start()));
                    setup = setup.with_ground_task(GroundTask::new(task).ok()?, "");
                }
                let mut run = setup.run(&config.again()).ok()?;
                let limits = Limits { megabytes: usize::MAX, ..Limits::default() };
                let ending = run.advance(&limits);
                ending.is_exhausted().then_some(())?;
                let limits = setup.flags.limits.untimed();
                let mut no_plan = limits.within(|| Ok::<_, Limit>(why_no_plan(&run))).ok()?;
                let _scope = limits.enter();
                no_plan.find_repairs(&run);
                Some(no_plan)
            }));
        }
        if let Some(finding) = self.no_plan_job.job.as_mut().and_then(|job| job.poll(cx)) {
            self.no_plan_job.finding = finding;
        }
    }
}
