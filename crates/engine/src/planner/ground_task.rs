//! A grounded task, and the spaces that are searched in it.

use std::sync::Arc;

use super::{Caller, Run, SearchConfig, SearchRequest};
use crate::ground::{Cond, Grounding, Relevant, Starts};
use crate::heuristics::{BuiltIn, Potential};
use crate::limits::Halt;
use crate::model::{Task, World};
use crate::search::Observer;
use crate::source::{Diagnostic, Error};
use crate::space::ForwardSpace;

/// Cheap to clone.
#[derive(Clone)]
pub struct GroundTask {
    pub ground: Arc<Grounding>,
}

impl GroundTask {
    pub fn new(task: Arc<Task>) -> Result<Self, Halt> {
        let ground_task = Self { ground: Arc::new(Grounding::new(task, Starts::Given)?) };
        ground_task.check_mentions()?;
        Ok(ground_task)
    }

    /// For an agent, which plans from whatever state it finds itself in.
    pub fn for_any_start(task: Arc<Task>) -> Result<Self, Halt> {
        Ok(Self { ground: Arc::new(Grounding::new(task, Starts::Any)?) })
    }

    /// The task from another state, grounded afresh as `--state` would have it.
    pub fn with_start(&self, start: &World) -> Result<Self, Halt> {
        let task = Arc::new(self.task().with_start(start));
        Ok(Self { ground: Arc::new(Grounding::new(task, self.ground.starts)?) })
    }

    pub fn task(&self) -> &Arc<Task> {
        &self.ground.task
    }

    /// A search at iteration 0, with the start on its open list.
    pub fn start(&self, config: SearchConfig, observer: &mut impl Observer) -> Result<Run, Halt> {
        let space = self.space(&self.ground.goals, &config)?;
        Run::new(config, Arc::new(space), observer)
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
        let task = GroundTask { ground: space.ground().clone() };
        Run::new(task.resolve(self, Caller::Explorer)?, space, &mut ())
    }
}
