//! Builds the space that a search needs, and starts it there.

use std::sync::Arc;

use super::{Caller, GroundTask, Run, SearchConfig, SearchRequest};
use crate::ground::{Cond, Relevant};
use crate::heuristics::{BuiltIn, Potential};
use crate::limits::Halt;
use crate::search::Observer;
use crate::source::{Diagnostic, Error};
use crate::space::ForwardSpace;

impl GroundTask {
    /// The task that a space was built for.
    pub fn of(space: &ForwardSpace) -> Self {
        Self { ground: space.ground().clone() }
    }

    /// A search at iteration 0, with the start on its open list.
    pub fn start(&self, config: SearchConfig, observer: &mut impl Observer) -> Result<Run, Halt> {
        let is_scheduled = config.is_scheduled;
        if is_scheduled && let Some(timed) = self.over_time(&config)? {
            return Self::start_over_time(Arc::new(timed), config, observer);
        }
        let space = self.space(&self.ground.goals, &config)?;
        Ok(Run { is_scheduled, ..Run::new(config, Arc::new(space), observer)? })
    }

    /// The space for one search, pruned for these goals. What h and a state's name read is kept.
    pub fn space(&self, goals: &[Cond], config: &SearchConfig) -> Result<ForwardSpace, Error> {
        let (ground, mut also) = (&self.ground, config.spec.reads());
        if let Some(name) = &ground.task.presentation.state_name {
            ground.number(name)?.visit_reads(&mut |read| also.push(read));
        }
        let kept = match config.settings.prune {
            true => Relevant::to(ground, goals, &also),
            false => Relevant::everything(ground),
        };
        Ok(ForwardSpace::new(ground.clone(), kept, config.settings.buckets))
    }

    /// The bound that `potential` derives.
    pub fn derived_bound(&self) -> Result<Potential, Halt> {
        let request = SearchRequest::built_in(BuiltIn::Potential, Default::default());
        let space = self.space(&self.ground.goals, &self.resolve(&request, Caller::Explorer)?)?;
        if space.has_rewards() {
            let message = "no formula is derived for a task whose actions earn rewards";
            let help = "prices bound only costs of 0 or more; `solve` finds the best plan";
            return Err(Diagnostic::error(message).with_help(help).into());
        }
        Ok(Potential::new(&space)?)
    }
}

impl SearchRequest {
    /// Starts in a space that is already built, and has kept what the heuristic reads.
    pub fn start_in(&self, space: Arc<ForwardSpace>) -> Result<Run, Halt> {
        let task = GroundTask::of(&space);
        Run::new(task.resolve(self, Caller::Explorer)?, space, &mut ())
    }

    /// Starts over the same states as another search.
    pub fn start_beside(&self, other: &Run) -> Result<Run, Halt> {
        match &other.timed {
            Some(timed) => Run::over_time(
                other.task().resolve(self, Caller::Explorer)?,
                timed.clone(),
                &mut (),
            ),
            None => {
                Ok(Run { is_scheduled: other.is_scheduled, ..self.start_in(other.space.clone())? })
            }
        }
    }
}
