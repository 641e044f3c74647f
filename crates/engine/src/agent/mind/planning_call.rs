//! The record of a planning call, which the agent view shows and can repeat.

use std::sync::Arc;

use super::CostModel;
use crate::limits::{GaveUp, Halt, Limit};
use crate::model::{GroundAction, World};
use crate::search::Counters;
use crate::source::text::plural;

/// All that went into a planning call and came out of it, so that it can be looked at again.
pub struct PlanningCall {
    /// The tick in which it was made.
    pub tick: u64,
    pub belief: World,
    /// The learned cost of each action.
    pub cost_models: Arc<[CostModel]>,
    pub blocked_steps: Vec<GroundAction>,
    /// The standard deviation of each of the gate's noisy variables.
    pub sigmas: Vec<f64>,
    /// All plans get the same noise, so that a risky plan cannot be retried until it passes by luck.
    pub noise_seed: u64,
    /// Never empty. Only the last can have succeeded.
    pub goal_searches: Vec<GoalSearch>,
    pub milliseconds: f64,
}

/// One goal's search.
pub struct GoalSearch {
    pub goal: usize,
    pub initial_h: f64,
    pub counters: Counters,
    /// If this is the quick search that followed A*, the nodes that A* had popped.
    pub given_up_after: Option<u64>,
    /// The plans that the gate rejected, and then the one that it passed, if any.
    pub candidates: Vec<CandidatePlan>,
    /// How many of the goal nodes that were popped had no route that passed.
    pub rejected_nodes: usize,
    pub result: GoalSearchResult,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GoalSearchResult {
    Found,
    NoPlan,
    Stopped(Limit),
    GaveUp(GaveUp),
}

impl GoalSearchResult {
    /// Why there is no answer, if there is none.
    pub fn halt(&self) -> Option<Halt> {
        match self {
            Self::Stopped(limit) => Some((*limit).into()),
            Self::GaveUp(cause) => Some(cause.clone().into()),
            Self::Found | Self::NoPlan => None,
        }
    }
}

pub struct CandidatePlan {
    /// Each with its corrected cost.
    pub steps: Vec<(GroundAction, f64)>,
    pub cost: f64,
    /// The satisfaction at the end of each rollout.
    pub scores: Vec<f64>,
    /// Their mean.
    pub satisfaction: f64,
}

impl GoalSearch {
    /// Of both searches, if there were two.
    pub fn iterations(&self) -> u64 {
        self.counters.iterations + self.given_up_after.unwrap_or(0)
    }

    pub fn rejections(&self) -> usize {
        self.candidates.len() - usize::from(self.result == GoalSearchResult::Found)
    }

    /// The result in words, to be printed after the goal's name.
    pub fn summary(&self) -> String {
        let (rejected, pops) = (self.rejections(), self.counters.iterations as usize);
        let ending = match self.result {
            _ if let Some(halt) = self.result.halt().filter(|_| self.given_up_after.is_some()) => {
                format!("got no plan from A*, and then a quick search {halt}")
            }
            GoalSearchResult::Found if self.given_up_after.is_some() => {
                format!("got no plan from A*, and a quick one in {}", plural(pops, "pop"))
            }
            _ if let Some(halt) = self.result.halt() => format!("got no plan: the search {halt}"),
            GoalSearchResult::Found => format!("got a plan in {}", plural(pops, "pop")),
            _ if rejected == 0 => "has no plan".into(),
            _ => "has no plan left".into(),
        };
        if rejected == 0 { ending } else { format!("{ending}, after the gate rejected {rejected}") }
    }
}

impl PlanningCall {
    /// The goal that got a plan, and that plan.
    pub fn outcome(&self) -> Option<(usize, &CandidatePlan)> {
        let last = self.goal_searches.last().filter(|it| it.result == GoalSearchResult::Found)?;
        Some((last.goal, last.candidates.last()?))
    }
}
