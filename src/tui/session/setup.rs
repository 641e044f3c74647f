//! A loaded task and its flags, from which any search configuration can be started.

use std::sync::Arc;

use super::watch::Watch;
use super::{Flags, GamePlan};
use crate::explain::{NodeFormatter, SearchViewModel, StateFormatter, SubgoalFormatter};
use crate::limits::Halt;
use crate::load::Request;
use crate::model::{Task, World};
use crate::planner::{Caller, GroundTask, Run, SearchConfig, SearchRequest, WantedHeuristic};
use crate::source::{Diagnostic, Error};
use crate::timeline::{History, Recorder, Timeline};
use crate::tui::shell::Context;

/// Cheap to clone.
#[derive(Clone)]
pub struct Setup {
    pub ground_task: GroundTask,
    pub flags: Flags,
    /// Of the drawing, when this was loaded.
    pub(super) draft_version: u64,
    /// Shown in the header, to say how this differs from the task as written.
    pub remark: String,
    /// Where the task came from, if it is to be loaded again when saved.
    pub(super) origin: Option<(Request, Watch)>,
    /// What `goapscope check` would say of the files.
    pub warnings: Arc<[Diagnostic]>,
    /// The message of the first of those that bears on a search's result.
    pub caution: Option<String>,
    /// For a call from a capture, until its task or start is changed.
    pub game_plan: Option<Arc<GamePlan>>,
}

impl Setup {
    pub fn new(ground_task: GroundTask) -> Self {
        let (flags, remark, origin, warnings, caution, game_plan) = Default::default();
        Self { ground_task, flags, remark, origin, warnings, caution, game_plan, draft_version: 0 }
    }

    /// These flags on a task that was changed in memory. It no longer follows the files.
    pub fn with_ground_task(&self, ground_task: GroundTask, remark: impl Into<String>) -> Self {
        Self { flags: self.flags.clone(), remark: remark.into(), ..Self::new(ground_task) }
    }

    /// Searches from another state. This can be slow.
    pub fn with_start(&self, start: &World, remark: &str) -> Result<Self, Halt> {
        let mut setup = self.with_ground_task(self.ground_task.with_start(start)?, remark);
        setup.flags.rejections = 0;
        Ok(setup)
    }

    /// What was loaded, unless this search has since been given another task or start.
    pub fn request(&self) -> Option<&Request> {
        self.origin.as_ref().map(|(request, _)| request)
    }

    /// Call this on every tick. It says so once for each save of its files, and each stroke.
    pub fn is_outdated(&mut self, cx: &mut Context<'_>) -> bool {
        let (Some((_, watch)), version) = (&mut self.origin, self.flags.draft.version()) else {
            return false;
        };
        watch.has_changed(cx) | (std::mem::replace(&mut self.draft_version, version) != version)
    }

    pub fn is_unsaved(&self) -> bool {
        self.origin.is_some() && self.flags.draft.with(|it| it.is_unsaved()) == Some(true)
    }

    pub fn task(&self) -> &Arc<Task> {
        self.ground_task.task()
    }

    pub fn title(&self) -> &str {
        self.task().title()
    }

    /// The full state from which its searches start.
    pub fn start(&self) -> World {
        self.task().start()
    }

    /// What the first `-H` and the flags ask for.
    pub fn first_search(&self) -> Result<SearchRequest, Error> {
        SearchRequest::given(self.flags.configs.first().map(String::as_str), self.flags.settings)
    }

    pub fn resolve(&self, request: &SearchRequest) -> Result<SearchConfig, Error> {
        self.ground_task.resolve(request, Caller::Explorer)
    }

    /// A request that was made before the text changed, or else the default, if the change has taken
    /// away what it names.
    pub fn carried_over(&self, request: &SearchRequest) -> Result<SearchConfig, Error> {
        let usual = SearchRequest::new(WantedHeuristic::Default, self.flags.settings);
        self.resolve(request).or_else(|_| self.resolve(&usual))
    }

    /// A search at iteration 0, for work that needs no history.
    pub fn run(&self, request: &SearchRequest) -> Result<Run, Halt> {
        let start = || self.ground_task.start(self.resolve(request)?, &mut ());
        self.flags.limits.untimed().within(start)
    }

    /// A search at iteration 0.
    pub fn view_model(&self, request: &SearchRequest) -> Result<SearchViewModel, Halt> {
        let start = |history: &mut History| self.ground_task.start(self.resolve(request)?, history);
        let timeline =
            Timeline::new(Recorder::new(self.flags.limits, self.flags.rejections, start)?);
        let formatter: Box<dyn NodeFormatter> = match &timeline.run().backward {
            Some(backward) => Box::new(SubgoalFormatter::new(backward.clone(), self.start())),
            None => Box::new(StateFormatter::new(timeline.run().space.clone(), self.start())),
        };
        Ok(SearchViewModel { timeline, formatter })
    }
}
