//! Why does the plan not use this action?

mod blockers;
mod subject;
#[cfg(test)]
mod tests;
mod useful;
mod wording;

use std::sync::Arc;

pub use blockers::Blocker;
pub use subject::Subject;

use super::Searcher;
use crate::ground::{Grounding, Starts};
use crate::limits::Halt;
use crate::model::Task;
use crate::planner::FoundPlan;
use crate::planner::GroundTask;

pub struct WhyNot {
    pub ground: Arc<Grounding>,
    pub subject: Subject,
    /// The cheapest plan of all.
    pub optimum: Option<FoundPlan>,
    pub verdict: WhyNotVerdict,
    /// Which timed plans were left out, if any were.
    pub doubt: Option<String>,
}

#[derive(Debug)]
pub enum WhyNotVerdict {
    /// The cheapest plan that uses it.
    Usable(FoundPlan),
    /// No reachable state meets these preconditions together. If there are none, it is the
    /// action's cost or an effect that is never defined.
    Blocked(Vec<Blocker>),
    /// It can start if the clock is ignored, but no timing lets it run to its end.
    NoTime,
    /// No plan is made possible or cheaper by anything that it does.
    Irrelevant,
    /// It can be taken, but the goal cannot be reached afterwards.
    DeadEnd,
}

impl WhyNot {
    /// `optimum` saves a search, if it is known.
    pub fn ask(
        ground: &Arc<Grounding>,
        subject: Subject,
        optimum: Option<FoundPlan>,
        searcher: Searcher,
    ) -> Result<Self, Halt> {
        let optimum = if optimum.is_some() { optimum } else { searcher.best(ground)? };
        let verdict = match &optimum {
            Some(plan) if subject.is_in(&plan.steps) => WhyNotVerdict::Usable(plan.clone()),
            _ => judge(ground, &subject, optimum.is_some(), searcher)?,
        };
        let mut doubt = None;
        if ground.task.is_durative() {
            let forced =
                Arc::new(Grounding::new(Arc::new(subject.forced(&ground.task).0), Starts::Given)?);
            let run = searcher.timed(&forced, Default::default())?;
            // Where there is no plan to time, only one that was left out matters.
            let is_found = matches!(verdict, WhyNotVerdict::Usable(_));
            doubt = run.timing_doubt().filter(|_| is_found || run.timing_loss().is_some());
        }
        Ok(Self { ground: ground.clone(), subject, optimum, verdict, doubt })
    }
}

fn judge(
    ground: &Arc<Grounding>,
    subject: &Subject,
    is_solvable: bool,
    searcher: Searcher,
) -> Result<WhyNotVerdict, Halt> {
    let split = GroundTask { ground: ground.clone() }.with_overlap()?.ground;
    let is_sequential = Arc::ptr_eq(&split, ground) && !ground.task.has_timed_literals();
    let useful = useful::operators(ground);
    let operators =
        || ground.operators.iter().zip(&useful).filter(|(o, _)| subject.covers(&o.call));
    if is_solvable
        && is_sequential
        && operators().count() > 0
        && !operators().any(|(_, is_useful)| *is_useful)
    {
        return Ok(WhyNotVerdict::Irrelevant);
    }
    let (forced, is_used) = subject.forced(&ground.task);
    let forced = Arc::new(Grounding::new(Arc::new(forced), Starts::Given)?);
    let can_be_taken = match is_sequential {
        true => searcher.can_reach(&forced, &forced.condition(&is_used, &Default::default())?)?,
        false => {
            let alone = Task { goal: is_used, ..Task::clone(&forced.task) };
            searcher.best(&Arc::new(Grounding::new(Arc::new(alone), Starts::Given)?))?.is_some()
        }
    };
    if !can_be_taken {
        return Ok(match blockers::find(&split, subject, searcher)? {
            none if none.is_empty() && !is_sequential => WhyNotVerdict::NoTime,
            blockers => WhyNotVerdict::Blocked(blockers),
        });
    }
    let plan = if is_solvable { searcher.best(&forced)? } else { None };
    Ok(plan.map_or(WhyNotVerdict::DeadEnd, WhyNotVerdict::Usable))
}
