//! A grounded task.

use std::sync::Arc;

use crate::ground::{Grounding, Starts};
use crate::limits::Halt;
use crate::model::{Task, World};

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
}
