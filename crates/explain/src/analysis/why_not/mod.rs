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

use super::{CostedPlan, Searcher};
use crate::ground::{Grounding, Starts};
use crate::limits::Halt;

pub struct WhyNot {
    pub ground: Arc<Grounding>,
    pub subject: Subject,
    /// The cheapest plan of all.
    pub optimum: Option<CostedPlan>,
    pub verdict: WhyNotVerdict,
}

#[derive(Debug)]
pub enum WhyNotVerdict {
    /// The cheapest plan that uses it.
    Usable(CostedPlan),
    /// No reachable state meets these preconditions together. If there are none, it is the
    /// action's cost or an effect that is never defined.
    Blocked(Vec<Blocker>),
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
        optimum: Option<CostedPlan>,
        searcher: Searcher,
    ) -> Result<Self, Halt> {
        let optimum = if optimum.is_some() { optimum } else { searcher.best(ground)? };
        let verdict = match &optimum {
            Some(plan) if subject.is_in(&plan.steps) => WhyNotVerdict::Usable(plan.clone()),
            _ => judge(ground, &subject, optimum.is_some(), searcher)?,
        };
        Ok(Self { ground: ground.clone(), subject, optimum, verdict })
    }
}

fn judge(
    ground: &Arc<Grounding>,
    subject: &Subject,
    is_solvable: bool,
    searcher: Searcher,
) -> Result<WhyNotVerdict, Halt> {
    let useful = useful::operators(ground);
    let operators =
        || ground.operators.iter().zip(&useful).filter(|(o, _)| subject.covers(&o.call));
    if is_solvable && operators().count() > 0 && !operators().any(|(_, is_useful)| *is_useful) {
        return Ok(WhyNotVerdict::Irrelevant);
    }
    let (forced, is_used) = subject.forced(&ground.task);
    let forced = Arc::new(Grounding::new(Arc::new(forced), Starts::Given)?);
    if !searcher.can_reach(&forced, &forced.condition(&is_used, &Default::default())?)? {
        return Ok(WhyNotVerdict::Blocked(blockers::find(ground, subject, searcher)?));
    }
    let plan = if is_solvable { searcher.best(&forced)? } else { None };
    Ok(plan.map_or(WhyNotVerdict::DeadEnd, WhyNotVerdict::Usable))
}
