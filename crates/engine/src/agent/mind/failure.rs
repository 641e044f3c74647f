//! Goals that got no plan. Each is reported once, and searched again only when that could help.

use std::sync::Arc;

use super::goal_search::SearchInputs;
use super::planning_call::GoalSearch;
use super::{GoalSearchResult, Mind};
use crate::agent::Event;
use crate::limits::Limit;

pub struct Failure {
    inputs: SearchInputs,
    result: GoalSearchResult,
    /// The gate's noise is new in every call, so a rejection proves nothing about the next.
    has_rejections: bool,
    time: f64,
}

impl Failure {
    /// As [`Event::NoPlan`] gives it.
    fn reason(&self) -> &'static str {
        match self.result {
            _ if self.has_rejections => "rejected",
            GoalSearchResult::Stopped(_) | GoalSearchResult::GaveUp(_) => "limit",
            _ => "unreachable",
        }
    }
}

impl Mind {
    /// Whether the scenario's `wait` still holds for a goal.
    pub(super) fn is_waiting(&self, goal: usize) -> bool {
        let wait = self.compiled.behaviour().planning.wait;
        self.failures[goal].as_ref().is_some_and(|failure| self.now < failure.time + wait)
    }

    /// Whether a search from these inputs would only repeat the one that failed.
    pub(super) fn would_fail_again(&self, goal: usize, inputs: &SearchInputs) -> bool {
        let Some(failure) = self.failures[goal].as_ref().filter(|it| !it.has_rejections) else {
            return false;
        };
        match failure.result {
            GoalSearchResult::NoPlan => failure.inputs.reaches_the_same_states(inputs),
            // The machine may have been busy.
            GoalSearchResult::Stopped(Limit::Time | Limit::System) => {
                let retry = self.compiled.behaviour().planning.retry;
                self.now < failure.time + retry && failure.inputs == *inputs
            }
            _ => failure.inputs == *inputs,
        }
    }

    pub(super) fn forget_unwanted_failures(&mut self) {
        for (failure, score) in self.failures.iter_mut().zip(&self.goal_scores) {
            failure.take_if(|_| !score.is_wanted());
        }
    }

    pub(super) fn note_result(&mut self, search: &GoalSearch, inputs: SearchInputs) {
        let before = self.failures[search.goal].take();
        if search.result == GoalSearchResult::Found {
            return;
        }
        let has_rejections = search.rejections() > 0;
        let failure =
            Failure { inputs, result: search.result.clone(), has_rejections, time: self.now };
        if before.is_none_or(|before| before.reason() != failure.reason()) {
            self.events.push(Event::NoPlan {
                goal: self.compiled.behaviour().goals[search.goal].name.clone(),
                reason: failure.reason().into(),
                iterations: search.iterations(),
                why: search.summary() + self.advice(search),
            });
        }
        self.failures[search.goal] = Some(Arc::new(failure));
    }

    fn advice(&self, search: &GoalSearch) -> &'static str {
        match search.result {
            GoalSearchResult::Stopped(Limit::Iterations(_) | Limit::Time)
                if search.given_up_after.is_some() =>
            {
                "; raise `plan { budget ... }`, or split the goal"
            }
            GoalSearchResult::Stopped(Limit::Iterations(_) | Limit::Time)
                if search.initial_h == 0.0 && search.rejections() == 0 =>
            {
                ", with h = 0; try `plan { heuristic hff }`"
            }
            _ => "",
        }
    }
}
