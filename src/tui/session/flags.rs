//! What the command line said, which holds for every task that is opened.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::watch::Watch;
use super::{Setup, SharedDraft};
use crate::analysis::{check, warnings_on_result};
use crate::limits::{Halt, Limits};
use crate::load::{self, Request};
use crate::planner::{GroundTask, SearchOptions};
use crate::source::Source;

#[derive(Clone, Default)]
pub struct Flags {
    /// Each `-H`, as typed.
    pub configs: Vec<String>,
    pub settings: SearchOptions,
    pub limits: Limits,
    /// How many goals a search rejects before it accepts one, as an agent's gate did.
    pub rejections: usize,
    pub agent: AgentFlags,
    /// The lesson of the course that was last open, from 1, and its stop. All copies share it.
    pub reading: Arc<Mutex<Option<(usize, usize)>>>,
    pub draft: SharedDraft,
}

/// What the command line said of an agent's run.
#[derive(Clone, Default)]
pub struct AgentFlags {
    pub seed: Option<u64>,
    /// The tick to open at.
    pub ticks: u64,
    pub learned: Option<PathBuf>,
}

impl Flags {
    /// The one place where the interface reads and grounds a task, at first and after each save.
    pub fn load(&self, request: &Request) -> Result<Setup, Halt> {
        self.load_drawn(request, self.draft.source())
    }

    /// With this text in place of the request's own, if there is one.
    pub fn load_drawn(&self, request: &Request, drawn: Option<Arc<Source>>) -> Result<Setup, Halt> {
        self.limits.untimed().within(|| self.read(request, drawn))
    }

    fn read(&self, request: &Request, drawn: Option<Arc<Source>>) -> Result<Setup, Halt> {
        // Before reading, so that a save in the middle of it is not missed.
        let (mut watch, draft_version) = (Watch::of(request), self.draft.version());
        let task = match &drawn {
            Some(text) => load::load_text(text, request.changes())?,
            None => load::load_for_screen(request)?,
        };
        watch.add(task.sources.iter().filter_map(|source| source.path.clone()));
        let setup = Setup::new(GroundTask::new(Arc::new(task))?);
        let (origin, remark) = (Some((request.clone(), watch)), request.changes().summary());
        let ground = &setup.ground_task.ground;
        let (warnings, caution) = match request.unchanged() {
            Request::Files(_) => (
                [setup.task().warnings.clone(), check(ground)].concat().into(),
                warnings_on_result(ground).into_iter().next().map(|warning| warning.message),
            ),
            _ => Default::default(),
        };
        Ok(Setup { flags: self.clone(), origin, remark, warnings, caution, draft_version, ..setup })
    }
}
