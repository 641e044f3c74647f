//! The verdict on a game's plan: replay it, and search for the cheapest.

use std::sync::Arc;

use super::Call;
use super::replay::replay;
use crate::analysis::Searcher;
use crate::limits::{self, Halt, Limits};
use crate::model::{ActionId, exact};
use crate::planner::GroundTask;

/// Games add up 32-bit floats, so fractional costs that differ by less than this share are equal.
const FLOAT_ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Optimal,
    Suboptimal,
    Invalid,
    Missed,
    NoPlan,
    Limit,
}

impl Verdict {
    pub const ALL: [Self; 6] =
        [Self::Optimal, Self::Suboptimal, Self::Invalid, Self::Missed, Self::NoPlan, Self::Limit];

    /// As JSON has it.
    pub fn name(self) -> &'static str {
        ["optimal", "suboptimal", "invalid", "missed", "no_plan", "limit"][self as usize]
    }

    pub fn is_wrong(self) -> bool {
        matches!(self, Self::Suboptimal | Self::Invalid | Self::Missed)
    }
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The steps of the game's plan that apply.
    pub applied: Vec<ActionId>,
    /// What the game's plan costs, if it works.
    pub plan_cost: Option<f64>,
    /// Why the game's plan does not work.
    pub flaw: Option<String>,
    /// A cheapest plan and its cost, if there is one and it was found.
    pub best: Option<(Vec<ActionId>, f64)>,
    /// Why the call could not be judged in full.
    pub stopped: Option<String>,
}

impl Judgement {
    pub fn of(call: &Call, limits: Limits) -> Self {
        let mut reading = None;
        let search = limits.within(|| {
            let task = Arc::new(call.task());
            limits::spend(0)?;
            reading = call.plan.as_ref().map(|plan| replay(call, &task, plan));
            Searcher { limits }.best(&GroundTask::new(task)?.ground)
        });
        let (best, stopped) = match search {
            Ok(_) if matches!(reading, Some(None)) => {
                (None, Some("its steps share their names with too many other actions".into()))
            }
            Ok(best) => (best, None),
            Err(Halt::Failed(error)) => (None, Some(error.summary())),
            Err(halt) => (None, Some(format!("the search {halt}"))),
        };
        let best = best.map(|plan| (plan.steps.iter().map(|it| it.action).collect(), plan.cost));
        let reading = reading.flatten();
        let plan_cost = reading.as_ref().filter(|it| it.flaw.is_none()).map(|it| it.cost);
        let (applied, flaw) = reading.map(|it| (it.steps, it.flaw)).unwrap_or_default();
        let verdict = match (plan_cost, &best) {
            _ if flaw.is_some() => Verdict::Invalid,
            _ if stopped.is_some() => Verdict::Limit,
            (Some(cost), Some((_, least))) if is_cheaper(*least, cost) => Verdict::Suboptimal,
            (Some(_), _) => Verdict::Optimal,
            (None, Some(_)) => Verdict::Missed,
            (None, None) => Verdict::NoPlan,
        };
        Self { verdict, applied, plan_cost, flaw, best, stopped }
    }

    /// The optimal cost.
    pub fn cost(&self) -> Option<f64> {
        self.best.as_ref().map(|(_, cost)| *cost)
    }
}

fn is_cheaper(least: f64, cost: f64) -> bool {
    let are_whole = least.fract() == 0.0 && cost.fract() == 0.0;
    exact::is_clearly_less(least, cost) && (are_whole || cost - least > cost * FLOAT_ROUNDING)
}
