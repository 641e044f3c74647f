//! Two to four searches of one task, side by side and in lockstep.

mod lanes;
mod screen;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use ratatui::layout::{Position, Rect};

use super::audit::AuditView;
use super::explorer::Explorer;
use super::workbench::Workbench;
use super::{draw, export};
use crate::explain::{RunResult, SearchViewModel};
use crate::limits::Halt;
use crate::planner::{SearchConfig, SearchRequest};
use crate::search::NodeId;
use crate::timeline::Moment;
use crate::tui::picture::PictureRenderer;
use crate::tui::platform::in_parallel;
use crate::tui::playback::{Playback, Plays, Recorded, playback_bindings};
use crate::tui::session::{Reload, Setup, Tunes, prepare, tuning_bindings};
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, FRAME, KeyBinding, View};
use crate::tui::widgets::{Canvas, Motion, Scroll};

/// Fewer iterations than this are over before a thread has started.
const WORTH_A_THREAD: usize = 16;

pub struct ComparisonView {
    pub setup: Setup,
    pub lanes: Vec<Lane>,
    pub focus: usize,
    /// A lane that has ended stays at its last iteration.
    position: usize,
    pub playback: Playback,
    /// Whether the user has changed the contestants here.
    is_chosen: bool,
    reload: Reload<(Option<PictureRenderer>, Vec<SearchViewModel>)>,
    /// Each lane's area, recorded while drawing, for the mouse.
    areas: RefCell<Vec<Rect>>,
}

pub struct Lane {
    pub view_model: SearchViewModel,
    scroll: Scroll,
    pub renderer: Option<PictureRenderer>,
    /// To the node that was just popped, which the picture shows.
    pub path: Vec<NodeId>,
}

impl ComparisonView {
    /// The configurations are those of `setup.flags`, made up to two with the task's usual ones.
    pub fn new(setup: Setup) -> Result<Self, Halt> {
        let requests = lanes::contestants(&setup)?;
        Self::of(setup, &requests)
    }

    /// Of any number of searches.
    pub fn of(setup: Setup, requests: &[SearchRequest]) -> Result<Self, Halt> {
        let view_models = lanes::start(&setup, requests)?;
        let (lanes, playback, reload, areas) = Default::default();
        let mut comparison =
            Self { setup, lanes, focus: 0, position: 0, is_chosen: false, playback, reload, areas };
        comparison.show(view_models);
        Ok(comparison)
    }

    /// Opens a comparison over the present view, to which Esc returns.
    pub fn open(setup: Setup, iteration: usize, cx: &mut Context<'_>) {
        let work = || Self::new(setup);
        prepare(cx, "Starting the comparison", work, move |mut view, cx| {
            view.go_to(iteration, cx);
            cx.open(view);
        });
    }

    fn show(&mut self, view_models: Vec<SearchViewModel>) {
        self.interrupt();
        let earlier = std::mem::take(&mut self.lanes);
        for view_model in view_models {
            let shared = self.lanes.iter().chain(&earlier).find_map(|it| it.renderer.as_ref());
            let (renderer, path) = (PictureRenderer::of(&view_model, shared), vec![NodeId(0)]);
            self.lanes.push(Lane { view_model, scroll: Scroll::default(), renderer, path });
        }
        (self.focus, self.position) = (self.focus.min(self.lanes.len() - 1), 0);
    }

    /// Everything except the verdict, for a lesson, which has its own caption.
    pub fn draw_lanes(&self, canvas: &mut Canvas<'_>, area: Rect) {
        screen::draw_lanes(self, canvas, area);
    }

    pub fn configs(&self) -> impl Iterator<Item = &SearchConfig> {
        self.lanes.iter().map(|lane| &lane.view_model.timeline.run().config)
    }

    /// Takes the task and the searches that a drawing has left.
    pub fn take_over(&mut self, other: &mut Self) {
        std::mem::swap(self, other);
        self.is_chosen = true;
    }

    pub fn is_over(&self) -> bool {
        self.lanes.iter().all(|lane| lane.view_model.timeline.ending().is_some())
    }

    pub fn requests(&self) -> Vec<SearchRequest> {
        self.configs().map(|config| config.request.clone()).collect()
    }

    /// How each lane ended, once all have.
    pub fn standings(&self) -> Option<Vec<RunResult>> {
        let timelines = self.lanes.iter().map(|lane| &lane.view_model.timeline);
        timelines.map(|timeline| RunResult::of(timeline.run(), timeline.ending()?).ok()).collect()
    }

    fn explore(&mut self, cx: &mut Context<'_>) {
        self.interrupt();
        let position = self.position;
        Explorer::open(self.setup.clone(), self.config().again(), cx, move |it, cx| {
            it.go_to(position, cx)
        });
    }

    fn turn(&mut self, by: usize) {
        self.focus = (self.focus + by) % self.lanes.len();
    }

    fn escape(&mut self, cx: &mut Context<'_>) {
        if !self.interrupt() && !self.reload.dismiss() {
            cx.back();
        }
    }
}

impl Plays for ComparisonView {
    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }

    fn position(&self) -> usize {
        self.position
    }

    fn record(&mut self, target: usize) -> Recorded {
        let recorders = self.lanes.iter_mut().map(|lane| &mut lane.view_model.timeline.recorder);
        let (near, far): (Vec<_>, Vec<_>) = recorders
            .filter(|it| !it.is_complete())
            .partition(|it| target.saturating_sub(it.iterations()) < WORTH_A_THREAD);
        near.into_iter().for_each(|recorder| recorder.record(target, FRAME));
        in_parallel(far.into_iter().map(|recorder| move || recorder.record(target, FRAME)));
        let recorders = || self.lanes.iter().map(|lane| &lane.view_model.timeline.recorder);
        let slowest = recorders().filter(|it| !it.is_complete()).map(|it| it.iterations()).min();
        let longest = recorders().map(|it| it.iterations()).max().unwrap_or(0);
        Recorded { steps: slowest.unwrap_or(longest), is_complete: slowest.is_none() }
    }

    fn seek(&mut self, position: usize) {
        self.position = position;
        for lane in &mut self.lanes {
            lane.view_model.timeline.seek(Moment::after(position));
            lane.scroll.select(None);
            lane.path = lane.view_model.focus(lane.view_model.subject());
        }
    }
}

impl View for ComparisonView {
    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<ComparisonView>;
        let mut table = playback_bindings();
        table.extend([
            Bind::new("Tab", "next contestant", |it, _| it.turn(1))
                .footer("next")
                .section("Contestants"),
            Bind::new("Shift-Tab", "previous contestant", |it, _| it.turn(it.lanes.len() - 1)),
        ]);
        table.extend(tuning_bindings());
        table.extend([
            Bind::new("Enter", "explore this contestant's search", Self::explore).footer("explore"),
            Bind::new("n", "add a new contestant", Self::ask_to_add).footer("add"),
            Bind::new("d", "drop this contestant", Self::drop_lane).footer("drop"),
            Bind::new("D", "draw on the grid or the graph", |it, cx| {
                it.interrupt();
                draw::open(&it.setup, it.requests(), it.position, cx)
            }),
            Bind::new("!", "the task's errors and warnings", |it, cx| {
                it.reload.open_diagnostics(&it.setup, cx)
            }),
        ]);
        table.extend([AuditView::binding(), Workbench::binding(), export::table_binding()]);
        table.extend(scroll_bindings());
        table.push(Bind::new("Esc", "stop, or go back", Self::escape));
        table
    }

    fn is_unsaved(&self) -> bool {
        self.setup.is_unsaved()
    }

    fn scroll(&mut self, motion: Motion) {
        self.lanes[self.focus].scroll.go(motion);
    }

    fn click(&mut self, at: Position, _: &mut Context<'_>) {
        self.point_at(at);
        self.lanes[self.focus].scroll.click(at);
    }

    fn point_at(&mut self, at: Position) {
        let hit =
            self.areas.borrow().iter().take(self.lanes.len()).position(|area| area.contains(at));
        self.focus = hit.unwrap_or(self.focus);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        let chosen = self.is_chosen.then(|| self.requests());
        let start = move |setup: &Setup| {
            let view_models = lanes::start(setup, &lanes::carried_over(setup, chosen)?)?;
            Ok((view_models.iter().find_map(|it| PictureRenderer::of(it, None)), view_models))
        };
        if let Some((renderer, view_models)) = self.reload.poll(&mut self.setup, cx, start) {
            // Working out a picture can be slow, so the job did it, and `show` reuses that.
            self.lanes[0].renderer = renderer;
            self.resume_with(view_models, cx);
        }
        self.play_on(cx);
        for Lane { view_model, renderer, .. } in &mut self.lanes {
            renderer.iter_mut().for_each(|it| it.catch_up(view_model, cx));
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        screen::draw(self, canvas, area);
    }
}
