//! The searches that answer a question about a task, run to the end under one set of limits.

use std::sync::Arc;

use crate::ground::{Cond, Grounding, OperatorId, Relevant};
use crate::heuristics::BuiltIn;
use crate::limits::{GaveUp, Halt, Limits};
use crate::model::GroundAction;
use crate::planner::FoundPlan;
use crate::planner::{Caller, GroundTask, Run, SearchOptions, SearchRequest, WantedHeuristic};
use crate::search::Strategy;
use crate::space::{ForwardSpace, Space, Successors};

#[derive(Clone, Copy)]
pub struct Searcher {
    pub limits: Limits,
}

impl Searcher {
    /// The cheapest plan, whatever heuristic the scenario prefers.
    pub fn best(&self, ground: &Arc<Grounding>) -> Result<Option<FoundPlan>, Halt> {
        match ground.task.is_durative() {
            true => self.finish(&mut self.timed(ground, SearchOptions::default())?),
            false => self.best_after(ground, &[]),
        }
    }

    /// A search of a task with time, at iteration 0.
    pub fn timed(&self, ground: &Arc<Grounding>, settings: SearchOptions) -> Result<Run, Halt> {
        let task = GroundTask { ground: ground.clone() };
        let request = SearchRequest::new(WantedHeuristic::Default, settings);
        self.limits.within(|| task.start(task.resolve(&request, Caller::WhatIf)?, &mut ()))
    }

    /// The cheapest way to finish a plan that starts with `steps`, which must apply.
    pub fn best_after(
        &self,
        ground: &Arc<Grounding>,
        steps: &[GroundAction],
    ) -> Result<Option<FoundPlan>, Halt> {
        let space = space_for(ground, &ground.goals);
        let (mut state, mut successors) = (space.start().to_vec(), Successors::default());
        for call in steps {
            space.successors(&state, &mut successors)?;
            // A step that was pruned changes nothing that the search can see.
            let is_step = |operator: OperatorId| ground.operators[operator].call == *call;
            let taken = successors.iter_mut().find(|(edge, _)| is_step(edge.operator));
            if let Some((_, next)) = taken {
                space.complete(next);
                state = next.to_vec();
            }
        }
        self.search(space.with_packed_start(&state), BuiltIn::LmCut, Strategy::ASTAR)
    }

    /// Whether any state that the start leads to meets the condition.
    pub fn can_reach(&self, ground: &Arc<Grounding>, condition: &Cond) -> Result<bool, Halt> {
        let space = space_for(ground, condition.conjuncts());
        Ok(self.search(space, BuiltIn::Hff, Strategy::Greedy)?.is_some())
    }

    fn search(
        &self,
        space: ForwardSpace,
        heuristic: BuiltIn,
        strategy: Strategy,
    ) -> Result<Option<FoundPlan>, Halt> {
        let _scope = self.limits.enter();
        let mut run = SearchRequest::plain(heuristic, strategy).start_in(Arc::new(space))?;
        let plan = self.finish(&mut run)?;
        match run.maximising.is_some_and(|it| it.search.earning_loop().is_some()) {
            true => Err(GaveUp::Unbounded.into()),
            false => Ok(plan),
        }
    }

    pub fn finish(&self, run: &mut Run) -> Result<Option<FoundPlan>, Halt> {
        match run.advance(&self.limits) {
            // Their answers say which timings were not tried.
            ending if ending.is_exhausted() => Ok(None),
            ending => Ok(ending.answer()?.map(|goal| run.found(goal))),
        }
    }
}

fn space_for(ground: &Arc<Grounding>, goals: &[Cond]) -> ForwardSpace {
    ForwardSpace::new(ground.clone(), Relevant::to(ground, goals, &[]), false)
        .with_goal(goals.to_vec())
}
