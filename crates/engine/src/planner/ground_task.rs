//! A grounded task, and the spaces that are searched in it.

use std::sync::Arc;

use super::SearchConfig;
use crate::ground::{Cond, Grounding, Read, Relevant, Starts};
use crate::limits::Halt;
use crate::model::{SHORTFALL, Task, World};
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

    /// Checks the heuristics that a scenario's lessons and defaults name, so that a mistake shows
    /// on loading and not in the middle of a lesson.
    pub fn check_mentions(&self) -> Result<(), Error> {
        let mut diagnostics = Vec::new();
        for (text, span) in &self.task().presentation.mentions {
            let config = SearchConfig::parse(text, Default::default());
            let look_up = |named: SearchConfig| match self.task().behaviour.is_agent() {
                true if named.heuristic.eq_ignore_ascii_case(SHORTFALL) => Ok(()),
                _ => self.spec(&named.heuristic).map(drop),
            };
            if let Err(error) = config.and_then(look_up) {
                diagnostics.extend(error.diagnostics.into_iter().map(|mistake| mistake.at(span)));
            }
        }
        if diagnostics.is_empty() { Ok(()) } else { Err(Error { diagnostics }) }
    }

    /// For an agent, which plans from whatever state it finds itself in.
    pub fn for_any_start(task: Arc<Task>) -> Result<Self, Halt> {
        Ok(Self { ground: Arc::new(Grounding::new(task, Starts::Any)?) })
    }

    /// The same task from another state, grounded afresh as `--state` would have it.
    pub fn with_start(&self, start: &World) -> Result<Self, Halt> {
        let task = Arc::new(self.task().with_start(start));
        Ok(Self { ground: Arc::new(Grounding::new(task, self.ground.starts)?) })
    }

    pub fn task(&self) -> &Arc<Task> {
        &self.ground.task
    }

    /// The state space for one configuration. `also` survives pruning, as does the state's name.
    pub fn space(&self, config: &SearchConfig, also: Vec<Read>) -> Result<ForwardSpace, Error> {
        self.space_towards(&self.ground.goals, config, also)
    }

    /// The same, but pruned for other goals than the task's.
    pub fn space_towards(
        &self,
        goals: &[Cond],
        config: &SearchConfig,
        mut also: Vec<Read>,
    ) -> Result<ForwardSpace, Error> {
        let Self { ground } = self;
        let has_buckets = || ground.task.symbols.iter().any(|symbol| symbol.bucket.is_some());
        if config.settings.buckets && !has_buckets() {
            let help = "give a number a `bucket` in its scenario, or search without them";
            return Err(Diagnostic::error("this task declares no buckets").with_help(help).into());
        }
        if let Some(name) = &ground.task.presentation.state_name {
            ground.number(name)?.visit_reads(&mut |read| also.push(read));
        }
        let kept = match config.settings.prune {
            true => Relevant::to(ground, goals, &also),
            false => Relevant::everything(ground),
        };
        Ok(ForwardSpace::new(ground.clone(), kept, config.settings.buckets))
    }
}
