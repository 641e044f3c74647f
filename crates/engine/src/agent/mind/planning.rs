//! The planning stage: a search for each goal in turn, until the gate lets a plan through.

use std::sync::Arc;

use rand::Rng;
use web_time::Instant;

use super::goal_search::{OngoingSearch, SearchInputs};
use super::{Body, CompiledAgent, Mind, PlanningCall};
use crate::ground::Valuation;
use crate::limits::{Halt, Limits};
use crate::model::World;

/// A call whose allowance ran out, for a later tick to go on with. A copy starts afresh.
#[derive(Default)]
pub struct PausedCall(pub Option<Box<(PlanningCall, OngoingSearch)>>);

impl Clone for PausedCall {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Mind {
    /// The planning call of this very tick, if it had one.
    pub fn fresh_planning_call(&self) -> Option<&PlanningCall> {
        self.planning_call.as_deref().filter(|record| record.tick == self.tick())
    }

    pub(super) fn make_planning_call(
        &mut self,
        compiled: &CompiledAgent,
        body: &mut impl Body,
    ) -> Result<(), Halt> {
        self.forget_unwanted_failures();
        let mut agenda = self.goals_to_plan();
        self.keep_paused_call_if_wanted(&mut agenda);
        agenda.retain(|&goal| !self.is_waiting(goal));
        if agenda.is_empty() || self.allowance.is_spent() {
            return Ok(());
        }
        self.blocked_steps.retain(|&(_, until)| until > self.now);
        let (started, mut rng) = (Instant::now(), self.rng.clone());
        let is_resumed = self.paused.0.is_some();
        let (mut record, mut ongoing) = match self.paused.0.take() {
            Some(paused) => (paused.0, Some(paused.1)),
            None => (self.blank_call(rng.next_u64()), None),
        };
        let belief = compiled.ground.variables.valuation(&compiled.task, &self.belief);
        let (known, mut all_inputs) = (record.goal_searches.len(), Vec::new());
        let planned = Limits { time: self.time_to_plan, ..compiled.limits }.within(|| {
            for goal in agenda {
                let search = match ongoing.take() {
                    None => self.begin_search(goal, &belief, &mut record, body)?,
                    resumed => resumed,
                };
                let Some(mut search) = search else { continue };
                let (clocked, allowance) = (self.uses_time_budget, &mut self.allowance);
                let Some(result) = search.advance(&record, compiled, clocked, allowance)? else {
                    ongoing = Some(search);
                    break;
                };
                let (finished, inputs) = search.finish(result);
                self.record(&finished, &inputs, &record.belief)?;
                record.goal_searches.push(finished);
                all_inputs.push(inputs);
                if record.outcome().is_some() {
                    break;
                }
            }
            Ok(())
        });
        match planned {
            Err(Halt::Stopped(_)) => self.position -= 1,
            _ => self.rng = rng,
        }
        planned?;
        for (search, inputs) in record.goal_searches[known..].iter().zip(all_inputs) {
            self.note_result(search, inputs);
        }
        record.tick = self.tick();
        record.milliseconds += started.elapsed().as_secs_f64() * 1e3;
        match ongoing {
            Some(search) => self.paused.0 = Some(Box::new((record, search))),
            None if record.goal_searches.is_empty() || is_resumed && self.is_outdated(&record) => {}
            None => self.planning_call = Some(Arc::new(record)),
        }
        Ok(())
    }

    /// A paused search stands while every goal ahead of it has failed. Those are left out, or
    /// searching them again could use up every tick.
    fn keep_paused_call_if_wanted(&mut self, agenda: &mut Vec<usize>) {
        let Some(paused) = &self.paused.0 else { return };
        let ahead = agenda.iter().position(|&goal| goal == paused.1.goal);
        match ahead.filter(|&ahead| agenda[..ahead].iter().all(|&it| self.failures[it].is_some())) {
            Some(ahead) => drop(agenda.drain(..ahead)),
            None => self.paused.0 = None,
        }
    }

    fn blank_call(&self, noise_seed: u64) -> PlanningCall {
        let task = &self.compiled.task;
        PlanningCall {
            tick: self.tick(),
            belief: World::default(),
            cost_models: task.action_ids().map(|id| self.knowledge.cost_model(task, id)).collect(),
            blocked_steps: self.blocked_steps.iter().map(|(call, _)| call.clone()).collect(),
            sigmas: self.knowledge.sigmas(task),
            noise_seed,
            goal_searches: Vec::new(),
            milliseconds: 0.0,
        }
    }

    /// `None` if the goal is not worth a search now.
    fn begin_search(
        &self,
        goal: usize,
        belief: &Valuation,
        record: &mut PlanningCall,
        body: &mut impl Body,
    ) -> Result<Option<OngoingSearch>, Halt> {
        let compiled = &self.compiled.goals[goal];
        let inputs = SearchInputs::new(compiled, belief, record, body);
        if self.would_fail_again(goal, &inputs) {
            return Ok(None);
        }
        record.belief.clone_from(&self.belief);
        OngoingSearch::new(goal, compiled, inputs).map(Some)
    }

    /// Whether the world has moved on while the plan was being found, so that it cannot be begun.
    fn is_outdated(&self, record: &PlanningCall) -> bool {
        let first = record.outcome().and_then(|(_, plan)| plan.steps.first());
        first.is_some_and(|(call, _)| self.compiled.task.preview(&self.belief, call).is_err())
    }
}
