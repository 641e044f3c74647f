//! The verdict on a game's plan: replay it, and search for the cheapest.
//!
//! A capture does not say how the game computes, so the most favourable arithmetic counts.

use std::sync::Arc;

use super::chain::Chains;
use super::floats::Floats;
use super::replay::{Reading, flaw, replay, works_reversed};
use super::{Arithmetic, Call, Watcher};
use crate::analysis::Searcher;
use crate::limits::{self, Halt, Limit, Limits};
use crate::model::{ActionId, ExprKind, Sort, Task, exact};
use crate::planner::GroundTask;

/// Games add up 32-bit floats, so fractional costs that differ by less than this share are equal.
const FLOAT_ROUNDING: f64 = 1e-6;
/// Up to here, a 32-bit float holds every whole number.
const WHOLE_FLOATS: f64 = (1 << f32::MANTISSA_DIGITS) as f64;

/// A plan and its cost.
pub type Found = (Vec<ActionId>, f64);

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

    /// The least is the most favourable.
    fn blame(self) -> u8 {
        match self {
            Self::Optimal | Self::NoPlan => 0,
            Self::Limit => 1,
            Self::Suboptimal | Self::Missed => 2,
            Self::Invalid => 3,
        }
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
    /// Whether it would work with its steps in the opposite order.
    pub is_reversed: bool,
    /// A cheapest plan and its cost, if there is one and it was found.
    pub best: Option<Found>,
    /// Why the call could not be judged in full.
    pub stopped: Option<String>,
    pub arithmetic: Arithmetic,
    /// The less favourable judgement in fractions, if this one is in floats.
    pub in_fractions: Option<Box<Judgement>>,
}

/// What the replay of the game's plan showed.
#[derive(Default)]
pub struct Findings {
    is_read: bool,
    pub applied: Vec<ActionId>,
    pub plan_cost: Option<f64>,
    pub flaw: Option<String>,
    pub is_reversed: bool,
}

impl Judgement {
    pub fn of(call: &Call, limits: Limits) -> Self {
        if let Some(chains) = Chains::of(call) {
            return chains.judge(limits);
        }
        let (exact, may_round) = Self::exactly(call, limits);
        let mut kindest = exact.clone();
        for arithmetic in [Arithmetic::F64, Arithmetic::F32] {
            if may_round && kindest.verdict.blame() > 0 {
                kindest = exact.in_floats(call, arithmetic, limits, kindest);
            }
        }
        kindest
    }

    /// Also says whether floats could give another answer.
    fn exactly(call: &Call, limits: Limits) -> (Self, bool) {
        let (mut findings, mut has_numbers) = (Findings::default(), false);
        let search = limits.within(|| {
            let mut task = call.task();
            limits::poll()?;
            has_numbers = task.symbols.iter().any(|it| it.sort == Sort::Number);
            if let Some(reading) = replay(call, &task, call.steps()) {
                findings.read(call, &reading, || flaw(call, &task, &reading));
                findings.is_reversed = findings.flaw.is_some() && works_reversed(call, &task);
            }
            bar_dynamic_actions(call, &mut task);
            Searcher { limits }.best(&GroundTask::new(Arc::new(task))?.ground)
        });
        // Where this search runs out, the plainer one in floats would too.
        let has_run_out = matches!(search, Err(Halt::Stopped(_)));
        let best = match search {
            Ok(best) => {
                Ok(best.map(|plan| (plan.steps.iter().map(|it| it.action).collect(), plan.cost)))
            }
            Err(Halt::Failed(error)) => Err(error.summary()),
            Err(halt) => Err(format!("the search {halt}")),
        };
        let judgement = findings.judge(call, best);
        let may_round = has_numbers && (judgement.verdict.is_wrong() || !has_run_out);
        (judgement, may_round)
    }

    /// Given the judgement in fractions: that in floats, or `rival` unless it is less favourable.
    fn in_floats(
        &self,
        call: &Call,
        arithmetic: Arithmetic,
        limits: Limits,
        mut rival: Self,
    ) -> Self {
        let mut findings = Findings::default();
        let search = limits.within(|| {
            let floats = Floats::new(call, arithmetic)?;
            if let Some(reading) = replay(call, &floats, call.steps()) {
                findings.read(call, &reading, String::new);
            }
            if findings.flaw.is_some() {
                rival.is_reversed |= rival.flaw.is_some() && works_reversed(call, &floats);
                return Ok(None);
            }
            // Usually the plan that convicts the game in fractions does so here too.
            let convicts = |(steps, least): &Found| {
                let count = steps.len() + findings.applied.len();
                findings.plan_cost.is_none_or(|cost| is_cheaper(*least, cost, count))
                    && floats.works(steps)
            };
            if findings.is_read && self.flaw.is_none() && self.best.as_ref().is_some_and(convicts) {
                return Ok(None);
            }
            floats.best(limits.iterations.unwrap_or(Watcher::ITERATIONS)).map(Some)
        });
        let search = search.map_err(|limit: Limit| format!("the search {limit}"));
        match search.transpose().map(|best| findings.judge(call, best)) {
            Some(kinder) if kinder.verdict.blame() < rival.verdict.blame() => {
                Self { arithmetic, in_fractions: Some(Box::new(self.clone())), ..kinder }
            }
            _ => rival,
        }
    }

    /// The optimal cost.
    pub fn cost(&self) -> Option<f64> {
        self.best.as_ref().map(|(_, cost)| *cost)
    }
}

impl Findings {
    pub fn read<S>(&mut self, call: &Call, reading: &Reading<S>, flaw: impl FnOnce() -> String) {
        (self.is_read, self.applied) = (true, reading.steps.clone());
        self.plan_cost = reading.works.then_some(reading.cost);
        self.flaw = (!reading.works && !call.steps().is_empty()).then(flaw);
    }

    /// Given the cheapest plan, or why that is not known.
    pub fn judge(self, call: &Call, best: Result<Option<Found>, String>) -> Judgement {
        let Self { is_read, applied, plan_cost, flaw, is_reversed } = self;
        let is_beaten = |best: &Option<Found>| match (best, plan_cost) {
            (Some((steps, least)), Some(cost)) => {
                is_cheaper(*least, cost, steps.len() + applied.len())
            }
            (best, cost) => best.is_some() && cost.is_none(),
        };
        let best = match best {
            // No cost is negative.
            _ if plan_cost == Some(0.0) => Ok(Some((applied.clone(), 0.0))),
            Ok(_) if !is_read => {
                Err("its steps share their names with too many other actions".into())
            }
            Ok(best) => doubt(call, is_beaten(&best), plan_cost.is_some()).map_or(Ok(best), Err),
            stopped => stopped,
        };
        let verdict = match (&best, plan_cost) {
            _ if flaw.is_some() => Verdict::Invalid,
            (Err(_), _) => Verdict::Limit,
            (Ok(best), Some(_)) if is_beaten(best) => Verdict::Suboptimal,
            (Ok(_), Some(_)) => Verdict::Optimal,
            (Ok(Some(_)), None) => Verdict::Missed,
            (Ok(None), None) => Verdict::NoPlan,
        };
        let (best, stopped) = best.map_or_else(|why| (None, Some(why)), |best| (best, None));
        let (arithmetic, in_fractions) = (Arithmetic::Fractions, None);
        Judgement {
            verdict,
            applied,
            plan_cost,
            flaw,
            is_reversed,
            best,
            stopped,
            arithmetic,
            in_fractions,
        }
    }
}

/// What keeps a search of the call's actions from being a proof.
fn doubt(call: &Call, is_beaten: bool, has_plan: bool) -> Option<String> {
    call.domain.actions.iter().find_map(|action| match (&action.name, &action.possible_cost) {
        (name, _) if action.is_dynamic && !is_beaten => {
            Some(format!("{name} is dynamic, so the capture lacks what else it could do"))
        }
        (name, Some(field)) if is_beaten && has_plan => Some(format!(
            "{name} has `{field}` but no `cost`; write `\"cost\": 1` if that is meant"
        )),
        _ => None,
    })
}

/// They are known to apply only where the game's plan has them.
fn bar_dynamic_actions(call: &Call, task: &mut Task) {
    for (id, _) in call.actions().filter(|(_, action)| action.is_dynamic) {
        task.actions[id].precondition.kind = ExprKind::Truth(false);
    }
}

/// Whether a game that added up so many steps in all could not have taken the two for equal.
pub fn is_cheaper(least: f64, cost: f64, steps: usize) -> bool {
    let are_whole = least.fract() == 0.0 && cost.fract() == 0.0 && cost <= WHOLE_FLOATS;
    let share = FLOAT_ROUNDING.max(steps as f64 * f64::from(f32::EPSILON) / 2.0);
    // A cost is read to nine decimals.
    let slack = cost * share + steps as f64 * 1e-9;
    exact::is_clearly_less(least, cost) && (are_whole || cost - least > slack)
}
