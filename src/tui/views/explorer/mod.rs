//! The explorer: one search, a step at a time.
//!
//! Keys change the moment or the selected node, [`Explorer::refresh`] works out what follows from
//! those two, and the panes only read the result. To add a key, see [`keys`]; a pane, [`panes`].

mod algorithm;
mod breakpoint;
mod details;
mod filter;
mod keys;
mod layout;
mod layout_picture;
mod layout_share;
mod marking;
mod no_plan;
mod no_plan_popup;
mod pane_layout;
mod panes;
mod pseudocode;
mod quick;
mod screen;
mod selection;
mod slide;
mod stepping;
#[cfg(test)]
mod tests;
mod tree;
mod working;

use ratatui::layout::{Position, Rect};

use self::algorithm::AlgorithmLine;
use self::breakpoint::Breakpoint;
use self::filter::NodeFilter;
use self::no_plan::NoPlanJob;
use self::pane_layout::PaneLayout;
pub use self::panes::Pane;
use self::quick::Improvement;
use self::tree::TreeOutline;
pub use self::working::{step_frame, step_lines, working_items};
use crate::explain::{Inspection, SearchViewModel};
use crate::limits::Halt;
use crate::planner::{SearchConfig, SearchRequest, Termination};
use crate::search::NodeId;
use crate::timeline::Timeline;
use crate::tui::picture::PictureRenderer;
use crate::tui::playback::{Playback, Plays};
use crate::tui::session::{Reload, Setup, Tunes, prepare};
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Motion};

pub struct Explorer {
    pub setup: Setup,
    pub view_model: SearchViewModel,
    /// Of the selected node, or else the one just popped. The formatter is focused on it.
    pub inspection: Inspection,
    pub renderer: Option<PictureRenderer>,
    /// What the user asked for. `f` may have put another search on screen since.
    asked: SearchRequest,
    hides_picture: bool,
    /// Whether a lesson shows it, and takes its keys.
    is_presented: bool,
    selected: Option<NodeId>,
    /// The line of the algorithm that ran last, while stepping line by line.
    line: Option<AlgorithmLine>,
    /// A slow iteration that is being recorded, to be shown at its first line.
    line_stepping_to: Option<usize>,
    layout: PaneLayout,
    tree: TreeOutline,
    filter: Option<NodeFilter>,
    breakpoint: Option<Breakpoint>,
    no_plan_job: NoPlanJob,
    improvement: Improvement,
    pub playback: Playback,
    pub reload: Reload<(Option<PictureRenderer>, SearchViewModel)>,
}

impl Explorer {
    /// This can be slow. From another view, use [`Self::open`].
    pub fn new(setup: Setup, request: &SearchRequest) -> Result<Self, Halt> {
        let mut view_model = setup.view_model(request)?;
        let mut explorer = Self {
            inspection: view_model.inspect(NodeId(0)),
            renderer: PictureRenderer::of(&view_model, None),
            setup,
            view_model,
            asked: request.clone(),
            hides_picture: false,
            is_presented: false,
            selected: None,
            line: None,
            line_stepping_to: None,
            layout: PaneLayout::default(),
            tree: TreeOutline::default(),
            filter: None,
            breakpoint: None,
            no_plan_job: NoPlanJob::default(),
            improvement: Improvement::default(),
            playback: Playback::default(),
            reload: Reload::default(),
        };
        explorer.update_picture_layout();
        explorer.raise_demands();
        Ok(explorer)
    }

    /// Opens an explorer over the present view, to which Esc returns. `then` adjusts it first.
    pub fn open(
        setup: Setup,
        request: SearchRequest,
        cx: &mut Context<'_>,
        then: impl FnOnce(&mut Self, &mut Context<'_>) + 'static,
    ) {
        let work = move || Self::new(setup, &request);
        prepare(cx, "Starting the search", work, |mut explorer, cx| {
            then(&mut explorer, cx);
            cx.open(explorer);
        });
    }

    pub fn timeline(&self) -> &Timeline {
        &self.view_model.timeline
    }

    /// Swaps the search for another, at its start.
    pub fn show(&mut self, view_model: SearchViewModel) {
        self.interrupt();
        self.improvement = Improvement::default();
        (self.view_model, self.tree, self.no_plan_job) =
            (view_model, TreeOutline::default(), NoPlanJob::default());
        self.filter =
            self.filter.take().and_then(|old| NodeFilter::new(&old.text, &self.view_model).ok());
        let breakpoint = self.breakpoint.take();
        self.breakpoint =
            breakpoint.and_then(|old| Breakpoint::new(&old.text, &self.view_model).ok());
        self.renderer = PictureRenderer::of(&self.view_model, self.renderer.as_ref());
        self.update_picture_layout();
        self.seek(0);
    }

    /// Takes the task and the search that a drawing has left.
    pub fn take_over(&mut self, setup: Setup, view_model: SearchViewModel) {
        let (request, position) =
            (view_model.timeline.run().config.request.clone(), view_model.timeline.now().iteration);
        (self.setup, self.asked, self.reload) = (setup, request, Reload::default());
        self.show(view_model);
        self.seek(position);
    }

    /// Recomputes all that depends on the iteration and the selected node.
    fn refresh(&mut self) {
        self.inspection =
            self.view_model.inspect(self.selected.unwrap_or(self.view_model.subject()));
        self.layout.favours_plan = matches!(self.timeline().ending(), Some(Termination::Solved(_)))
            && self.selected.is_none();
        self.layout.move_to(self.timeline().now().iteration);
        self.raise_demands();
        self.layout.rewind_details();
        self.refresh_tree();
        self.align_lists();
    }

    /// Each pane also has a row of headings or of scores, and one to spare for what wraps.
    fn raise_demands(&mut self) {
        let (states, inspection) = (self.timeline().map_len(), &self.inspection);
        self.layout.demands.raise(
            states + 2,
            inspection.action_count() + 2,
            inspection.path.len() + 2,
        );
    }

    /// Says whether the task has just been loaded again.
    pub fn follow_files(&mut self, cx: &mut Context<'_>) -> bool {
        let asked = self.asked.clone();
        let start = move |setup: &Setup| {
            let view_model = setup.view_model(&setup.carried_over(&asked)?.request)?;
            Ok((PictureRenderer::of(&view_model, None), view_model))
        };
        if let Some((renderer, view_model)) = self.reload.poll(&mut self.setup, cx, start) {
            // Working out a picture can be slow, so the job did it, and `show` reuses that.
            let camera = std::mem::replace(&mut self.renderer, renderer).map(|it| it.camera);
            self.renderer.iter_mut().zip(camera).for_each(|(it, camera)| it.camera = camera);
            let was_over = self.timeline().ending().is_some();
            let target = if was_over { usize::MAX } else { self.position() };
            self.show(view_model);
            self.go_to(target, cx);
            return true;
        }
        false
    }
}

impl Tunes for Explorer {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn config(&self) -> &SearchConfig {
        &self.timeline().run().config
    }

    fn retune(&mut self, request: SearchRequest, cx: &mut Context<'_>) {
        self.interrupt();
        let (setup, title) = (self.setup.clone(), "Starting the search");
        let work = move || setup.view_model(&request);
        prepare(cx, title, work, |view_model: SearchViewModel, cx| {
            if let Some(choice) = view_model.timeline.run().choice.clone() {
                cx.notify(choice);
            }
            cx.with_below(|explorer: &mut Self, _| {
                explorer.asked = view_model.timeline.run().config.request.clone();
                explorer.show(view_model);
            });
        });
    }
}

impl View for Explorer {
    fn bindings() -> Vec<KeyBinding<Self>> {
        keys::bindings()
    }

    fn legend(&self) -> &'static [(&'static str, &'static str)] {
        keys::LEGEND
    }

    fn is_unsaved(&self) -> bool {
        self.setup.is_unsaved()
    }

    fn scroll(&mut self, motion: Motion) {
        self.move_cursor(motion);
    }

    fn click(&mut self, at: Position, _: &mut Context<'_>) {
        self.click_pane(at);
    }

    fn point_at(&mut self, at: Position) {
        self.layout.focus_at(at);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.follow_files(cx);
        self.play_on(cx);
        self.line_stepping_to.take_if(|_| self.playback.is_paused());
        self.run_filter(cx);
        self.look_for_cause(cx);
        self.follow_improvement(cx);
        self.update_picture(cx);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        screen::draw(self, canvas, area);
    }
}
