//! All that is needed to start a search again, with whichever contestant.

use std::sync::Arc;

use super::Flags;
use super::watch::Watch;
use crate::explain::{Conditions, NodeFormatter, SearchViewModel, States};
use crate::limits::Halt;
use crate::load::Request;
use crate::model::{Task, World};
use crate::planner::{GroundTask, Run, SearchConfig};
use crate::source::{Diagnostic, Error};
use crate::timeline::{History, Recorder, Timeline};

type Starter = dyn Fn(&GroundTask, &SearchConfig, &mut History) -> Result<Run, Halt> + Send + Sync;

/// Cheap to clone.
#[derive(Clone)]
pub struct Setup {
    pub ground_task: GroundTask,
    pub flags: Flags,
    /// Shown in the header, to say how this differs from the task as written.
    pub remark: String,
    /// Where the task came from, if it is to be loaded again when saved.
    pub(super) origin: Option<(Request, Watch)>,
    /// What `goapscope check` would say of the files.
    pub(super) warnings: Arc<[Diagnostic]>,
    pub(super) start: Option<Arc<World>>,
    pub(super) starter: Arc<Starter>,
}

impl Setup {
    pub fn new(ground_task: GroundTask) -> Self {
        let starter: Arc<Starter> =
            Arc::new(|ground_task, config, history| ground_task.start(config, history));
        Self {
            ground_task,
            flags: Flags::default(),
            remark: String::new(),
            origin: None,
            warnings: Arc::default(),
            start: None,
            starter,
        }
    }

    /// The same flags on a task that was changed in memory. It no longer follows the files.
    pub fn with_ground_task(&self, ground_task: GroundTask, remark: impl Into<String>) -> Self {
        Self { flags: self.flags.clone(), remark: remark.into(), ..Self::new(ground_task) }
    }

    /// Searches that `starter` makes, with whatever goal and costs. They must begin at `start`.
    pub fn with_starter(
        &self,
        start: World,
        remark: impl Into<String>,
        starter: impl Fn(&GroundTask, &SearchConfig, &mut History) -> Result<Run, Halt>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let setup = self.with_ground_task(self.ground_task.clone(), remark);
        Self { start: Some(Arc::new(start)), starter: Arc::new(starter), ..setup }
    }

    /// Searches from another state, which the task's own start can reach.
    pub fn starting_at(&self, start: World, remark: impl Into<String>) -> Self {
        let before = self.clone();
        self.with_starter(start.clone(), remark, move |ground_task, config, history| {
            let spec = ground_task.spec(&config.heuristic)?;
            // The space of the present search, since that may have a goal and costs of its own.
            let space = (*before.run(config)?.space).clone();
            let space = Arc::new(space.with_start(&start));
            GroundTask::start_in(space, config, spec, history)
        })
    }

    /// What was loaded, unless this search has since been given another task or start.
    pub fn request(&self) -> Option<&Request> {
        self.origin.as_ref().map(|(request, _)| request)
    }

    pub fn task(&self) -> &Arc<Task> {
        self.ground_task.task()
    }

    /// A scenario without a title goes by its file's name.
    pub fn title(&self) -> &str {
        match (self.task().presentation.title.as_str(), self.task().sources.first()) {
            ("", Some(source)) => source.name.rsplit(['/', '\\']).next().unwrap_or_default(),
            (title, _) => title,
        }
    }

    /// The full state from which its searches start.
    pub fn start(&self) -> World {
        self.start.as_deref().cloned().unwrap_or_else(|| self.task().start())
    }

    /// Reads a heuristic and its options, as typed after `-H`.
    pub fn config(&self, text: &str) -> Result<SearchConfig, Error> {
        SearchConfig::parse(text, self.flags.settings)
    }

    pub fn first_config(&self) -> Result<SearchConfig, Error> {
        self.config(
            self.flags
                .configs
                .first()
                .map_or(self.ground_task.default_heuristic_for(&self.flags.settings), |first| {
                    first
                }),
        )
    }

    /// The same search as [`Self::view_model`] starts, for work that needs no history.
    pub fn run(&self, config: &SearchConfig) -> Result<Run, Halt> {
        self.flags
            .limits
            .untimed()
            .within(|| (self.starter)(&self.ground_task, config, &mut History::default()))
    }

    /// A search at iteration 0.
    pub fn view_model(&self, config: &SearchConfig) -> Result<SearchViewModel, Halt> {
        let start = |history: &mut History| (self.starter)(&self.ground_task, config, history);
        let timeline =
            Timeline::new(Recorder::new(self.flags.limits, self.flags.rejections, start)?);
        let formatter: Box<dyn NodeFormatter> = match &timeline.run().backward {
            Some(backward) => Box::new(Conditions::new(backward.clone(), self.start())),
            None => Box::new(States::new(timeline.run().space.clone(), self.start())),
        };
        Ok(SearchViewModel { timeline, formatter })
    }
}
