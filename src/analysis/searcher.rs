//! The searches that answer a question about a task, run to the end under one set of limits.

use std::sync::Arc;

use crate::ground::{Cond, Ground, Halt, Kept, OperatorId, Progress};
use crate::heuristics::BuiltIn;
use crate::model::Call;
use crate::planner::{Contestant, Ending, Limit, Limits, Run, Settings};
use crate::search::NodeId;
use crate::space::{Forward, Space, Successors};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub steps: Vec<Call>,
    pub cost: f64,
}

impl Plan {
    pub fn of(run: &Run, goal: NodeId) -> Self {
        Self { steps: run.plan(goal), cost: run.search.nodes().g(goal) }
    }
}

/// Why a question went unanswered.
#[derive(Debug)]
pub enum Unanswered {
    Limit(Limit),
    Halted(Halt),
}

impl<E: Into<Halt>> From<E> for Unanswered {
    fn from(halt: E) -> Self {
        Self::Halted(halt.into())
    }
}

#[derive(Clone, Copy)]
pub struct Searcher<'a> {
    pub limits: Limits,
    pub progress: &'a Progress,
}

impl Searcher<'_> {
    /// The cheapest plan, whatever heuristic the scenario prefers.
    pub fn best(&self, ground: &Arc<Ground>) -> Result<Option<Plan>, Unanswered> {
        self.best_after(ground, &[])
    }

    /// The cheapest way to finish a plan that starts with `steps`, which must apply.
    pub fn best_after(
        &self,
        ground: &Arc<Ground>,
        steps: &[Call],
    ) -> Result<Option<Plan>, Unanswered> {
        let space = space_for(ground, &ground.goals);
        let (mut state, mut successors) = (space.start().to_vec(), Successors::default());
        for call in steps {
            space.successors(&state, &mut successors)?;
            // A step that was pruned changes nothing that the search can see.
            let is_step = |operator: OperatorId| ground.operators[operator].call == *call;
            if let Some((_, next)) = successors.iter_mut().find(|(edge, _)| is_step(edge.operator))
            {
                space.complete(next);
                state = next.to_vec();
            }
        }
        self.search(space.with_packed_start(&state), "lmcut")
    }

    /// Whether any state that the start leads to meets the condition.
    pub fn can_reach(&self, ground: &Arc<Ground>, condition: &Cond) -> Result<bool, Unanswered> {
        Ok(self.search(space_for(ground, condition.conjuncts()), "hff:greedy")?.is_some())
    }

    fn search(&self, space: Forward, label: &str) -> Result<Option<Plan>, Unanswered> {
        let contestant = Contestant::parse(label, Settings::default())?;
        let built_in = BuiltIn::named(&contestant.heuristic).expect("only built-ins are asked for");
        let heuristic = (built_in.build)(&space, self.progress)?;
        self.finish(&mut Run::new(&contestant, Arc::new(space), heuristic, &mut ()))
    }

    pub fn finish(&self, run: &mut Run) -> Result<Option<Plan>, Unanswered> {
        match run.finish(&self.limits, self.progress) {
            Ending::Solved(goal) => Ok(Some(Plan::of(run, goal))),
            Ending::Unsolvable => Ok(None),
            Ending::Limit(Limit::Time) if self.progress.is_cancelled() => {
                Err(Halt::Cancelled.into())
            }
            Ending::Limit(limit) => Err(Unanswered::Limit(limit)),
            Ending::Failed(error) => Err(error.into()),
        }
    }
}

fn space_for(ground: &Arc<Ground>, goals: &[Cond]) -> Forward {
    Forward::new(ground.clone(), Kept::relevant(ground, goals, &[]), false)
        .with_goal(goals.to_vec())
}
