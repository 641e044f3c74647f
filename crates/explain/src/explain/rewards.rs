//! What to say of a search in which actions earn rewards.

use super::{Phrase, Tone};
use crate::planner::{Claim, Run};
use crate::source::text::{number, plural};

/// A longer loop is not listed in full.
const MOST_STEPS: usize = 4;

/// The loop that earns for ever, if the run has found one.
pub fn endless_reward(run: &Run) -> Option<Phrase> {
    let (steps, reward) = run.earning_loop()?;
    let task = &run.space.ground().task;
    let named = steps.iter().take(MOST_STEPS).map(|call| Tone::Strong.of(task.show_call(call)));
    let rest = steps.len().checked_sub(MOST_STEPS).filter(|&more| more > 0);
    let rest = rest.map(|more| format!(" and {}", plural(more, "more step"))).unwrap_or_default();
    Some(
        Tone::Notice.of("The reward has no bound")
            + ": "
            + Phrase::join(named, ", ")
            + format!("{rest} can be repeated for ever, and earns {} each time.", number(reward)),
    )
}

/// How a search that went on past its first goal has ended, if it has a plan.
pub(super) fn best_plan(run: &Run) -> Option<Phrase> {
    let goal = run.maximising.as_ref()?.search.incumbent()?;
    let (plan, cost) = (run.found(goal), number(run.cost(goal)));
    let metric =
        plan.metric.map(|it| format!(", for a metric of {}", number(it))).unwrap_or_default();
    let steps = plural(plan.steps.len(), "step");
    let claim = endless_reward(run).unwrap_or_else(|| match run.claim() {
        Claim::Optimal => "No open node can lead to a better one.".into(),
        claim => super::tell_claim(&claim),
    });
    Some(Tone::Good.of(format!("The plan has {steps} and costs {cost}{metric}. ")) + claim)
}
