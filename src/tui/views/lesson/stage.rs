//! What a lesson shows above its caption.

use ratatui::layout::Rect;

use crate::explain::Phrase;
use crate::limits::Halt;
use crate::model::{Focus, LessonStop};
use crate::tui::playback::Plays;
use crate::tui::session::{Setup, Tunes};
use crate::tui::shell::{Context, Layer};
use crate::tui::views::comparison::ComparisonView;
use crate::tui::views::explorer::{Explorer, Pane};
use crate::tui::widgets::Canvas;

pub struct LessonStage {
    view: Shown,
    /// Its first tick must still run it to the stop's iteration.
    is_new: bool,
}

enum Shown {
    Explorer(Box<Explorer>),
    Comparison(Box<ComparisonView>),
}

impl LessonStage {
    pub fn new(mut setup: Setup, stop: &LessonStop) -> Result<Self, Halt> {
        setup.flags.configs.clone_from(&stop.configs);
        let view = if stop.configs.len() > 1 {
            Shown::Comparison(Box::new(ComparisonView::new(setup)?))
        } else {
            let request = setup.first_search()?;
            Shown::Explorer(Box::new(Explorer::new(setup, &request)?))
        };
        Ok(Self { view, is_new: true })
    }

    pub fn setup(&self) -> &Setup {
        match &self.view {
            Shown::Explorer(explorer) => &explorer.setup,
            Shown::Comparison(comparison) => &comparison.setup,
        }
    }

    pub fn layer(&mut self) -> &mut dyn Layer {
        match &mut self.view {
            Shown::Explorer(explorer) => &mut **explorer,
            Shown::Comparison(comparison) => &mut **comparison,
        }
    }

    /// What to say in place of the caption, while the search is still on its way to the stop.
    pub fn progress(&self) -> Option<Phrase> {
        match &self.view {
            Shown::Explorer(explorer) => explorer.playback.progress(),
            Shown::Comparison(comparison) => comparison.playback.progress(),
        }
    }

    /// Says whether the search was still on its way.
    pub fn interrupt(&mut self) -> bool {
        match &mut self.view {
            Shown::Explorer(explorer) => explorer.interrupt(),
            Shown::Comparison(comparison) => comparison.interrupt(),
        }
    }

    /// Whether a stop is in the search that is already running.
    pub fn suits(&self, stop: &LessonStop) -> bool {
        self.setup().flags.configs == stop.configs
    }

    pub fn show(&mut self, stop: &LessonStop, cx: &mut Context<'_>) {
        match &mut self.view {
            Shown::Explorer(explorer) => {
                explorer.go_to(stop.iteration, cx);
                explorer.present(stop.focus.map_or(Pane::Open, pane));
            }
            Shown::Comparison(comparison) => comparison.go_to(stop.iteration, cx),
        }
    }

    pub fn tick(&mut self, stop: &LessonStop, cx: &mut Context<'_>) {
        if std::mem::take(&mut self.is_new) {
            self.show(stop, cx);
        }
        self.layer().tick(cx);
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        match &self.view {
            Shown::Explorer(explorer) => explorer.draw_panes(canvas, area),
            Shown::Comparison(comparison) => comparison.draw_lanes(canvas, area),
        }
    }

    /// Opens the same search at the same moment, with all its keys.
    pub fn open_copy(&self, cx: &mut Context<'_>) {
        let setup = self.setup().clone();
        match &self.view {
            Shown::Explorer(explorer) => {
                let (request, position) = (explorer.config().again(), explorer.position());
                Explorer::open(setup, request, cx, move |copy, cx| copy.go_to(position, cx));
            }
            Shown::Comparison(it) => ComparisonView::open(setup, it.position(), cx),
        }
    }
}

fn pane(focus: Focus) -> Pane {
    match focus {
        Focus::Open => Pane::Open,
        Focus::Costs => Pane::BestCost,
        Focus::Node => Pane::Node,
        Focus::Plan => Pane::Plan,
        Focus::Picture => Pane::Picture,
        Focus::Heuristic => Pane::Heuristic,
        Focus::Algorithm => Pane::Algorithm,
        Focus::Chart => Pane::Chart,
    }
}
