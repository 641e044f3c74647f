//! The searches that answer a question about a task, run to the end under one set of limits.

use std::sync::Arc;

use crate::ground::{Cond, Grounding, OperatorId, Relevant};
use crate::heuristics::BuiltIn;
use crate::limits::{Halt, Limit, Limits};
use crate::model::GroundAction;
use crate::planner::{Run, SearchConfig, SearchOptions, Termination};
use crate::search::NodeId;
use crate::space::{ForwardSpace, Space, Successors};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CostedPlan {
    pub steps: Vec<GroundAction>,
    pub cost: f64,
}

impl CostedPlan {
    pub fn of(run: &Run, goal: NodeId) -> Self {
        Self { steps: run.plan(goal), cost: run.search.nodes().g(goal) }
    }
}

#[derive(Clone, Copy)]
pub struct Searcher {
    pub limits: Limits,
}

impl Searcher {
    /// The cheapest plan, whatever heuristic the scenario prefers.
    pub fn best(&self, ground: &Arc<Grounding>) -> Result<Option<CostedPlan>, Halt> {
        self.best_after(ground, &[])
    }

    /// The cheapest way to finish a plan that starts with `steps`, which must apply.
    pub fn best_after(
        &self,
        ground: &Arc<Grounding>,
        steps: &[GroundAction],
    ) -> Result<Option<CostedPlan>, Halt> {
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
        self.search(space.with_packed_start(&state), "lmcut")
    }

    /// Whether any state that the start leads to meets the condition.
    pub fn can_reach(&self, ground: &Arc<Grounding>, condition: &Cond) -> Result<bool, Halt> {
        Ok(self.search(space_for(ground, condition.conjuncts()), "hff:greedy")?.is_some())
    }

    fn search(&self, space: ForwardSpace, label: &str) -> Result<Option<CostedPlan>, Halt> {
        let _scope = self.limits.enter();
        let config = SearchConfig::parse(label, SearchOptions::default())?;
        let built_in = BuiltIn::named(&config.heuristic).expect("only built-ins are asked for");
        let heuristic = (built_in.build)(&space)?;
        let mut run = Run::new(&config, Arc::new(space), heuristic, &mut ());
        let plan = self.finish(&mut run)?;
        match run.maximising.is_some_and(|it| it.search.earning_loop().is_some()) {
            true => Err(Limit::Unbounded.into()),
            false => Ok(plan),
        }
    }

    pub fn finish(&self, run: &mut Run) -> Result<Option<CostedPlan>, Halt> {
        match run.advance(&self.limits, &mut ()) {
            Termination::Solved(goal) => Ok(Some(CostedPlan::of(run, goal))),
            // These questions are about one action at a time, as their answers say.
            Termination::Unsolvable | Termination::Limit(Limit::Overlap) => Ok(None),
            Termination::Limit(limit) => Err(Halt::Stopped(limit)),
            Termination::Failed(error) => Err(error.into()),
        }
    }
}

fn space_for(ground: &Arc<Grounding>, goals: &[Cond]) -> ForwardSpace {
    ForwardSpace::new(ground.clone(), Relevant::to(ground, goals, &[]), false)
        .with_goal(goals.to_vec())
}
