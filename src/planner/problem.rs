//! A grounded task, and the spaces that are searched in it.

use std::sync::Arc;

use super::Contestant;
use crate::ground::{Cond, Ground, Halt, Kept, Progress, Read, Starts};
use crate::model::Task;
use crate::source::{Diagnostic, Error};
use crate::space::Forward;

/// Cheap to clone.
#[derive(Clone)]
pub struct Problem {
    pub ground: Arc<Ground>,
}

impl Problem {
    pub fn new(task: Arc<Task>, progress: &Progress) -> Result<Self, Halt> {
        let problem = Self { ground: Arc::new(Ground::new(task, Starts::Given, progress)?) };
        problem.check_mentions()?;
        Ok(problem)
    }

    /// Reports a wrong contestant in a scenario at its line, before a class is waiting for it.
    fn check_mentions(&self) -> Result<(), Error> {
        let mut diagnostics = Vec::new();
        for (text, span) in &self.task().presentation.mentions {
            let contestant = Contestant::parse(text, Default::default());
            if let Err(error) = contestant.and_then(|named| self.recipe(&named.heuristic)) {
                diagnostics.extend(error.diagnostics.into_iter().map(|mistake| mistake.at(span)));
            }
        }
        if diagnostics.is_empty() { Ok(()) } else { Err(Error { diagnostics }) }
    }

    /// For an agent, which plans from whatever state it finds itself in.
    pub fn for_any_start(task: Arc<Task>, progress: &Progress) -> Result<Self, Halt> {
        Ok(Self { ground: Arc::new(Ground::new(task, Starts::Any, progress)?) })
    }

    pub fn task(&self) -> &Arc<Task> {
        &self.ground.task
    }

    /// The space that a contestant searches. `also` survives pruning, as does the state's name.
    pub fn space(&self, contestant: &Contestant, also: Vec<Read>) -> Result<Forward, Error> {
        self.space_towards(&self.ground.goals, contestant, also)
    }

    /// The same, but pruned for other goals than the task's.
    pub fn space_towards(
        &self,
        goals: &[Cond],
        contestant: &Contestant,
        mut also: Vec<Read>,
    ) -> Result<Forward, Error> {
        let Self { ground } = self;
        if contestant.settings.buckets
            && ground.task.symbols.iter().all(|symbol| symbol.bucket.is_none())
        {
            let help = "give a number a `bucket` in its scenario, or search without them";
            return Err(Diagnostic::error("this task declares no buckets").with_help(help).into());
        }
        if let Some(name) = &ground.task.presentation.state_name {
            ground.number(name)?.visit_reads(&mut |read| also.push(read));
        }
        let kept = match contestant.settings.prune {
            true => Kept::relevant(ground, goals, &also),
            false => Kept::everything(ground),
        };
        Ok(Forward::new(ground.clone(), kept, contestant.settings.buckets))
    }
}
