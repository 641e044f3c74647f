//! What a lesson shows above its caption.

use std::cell::OnceCell;

use ratatui::layout::Rect;

use super::inset;
use crate::explain::{Phrase, Tone, Working};
use crate::limits::{Halt, Limit};
use crate::model::{Focus, Inset, LessonStop};
use crate::tui::playback::Plays;
use crate::tui::session::{Setup, Tunes, prepare};
use crate::tui::shell::{Context, Layer};
use crate::tui::views::agent::AgentView;
use crate::tui::views::comparison::ComparisonView;
use crate::tui::views::explorer::{Explorer, Pane};
use crate::tui::widgets::{Canvas, Scroll};

pub struct LessonStage {
    view: Shown,
    /// Its first tick must still run it to the stop's iteration.
    is_new: bool,
    /// The user stopped it on its way, so the stop's caption is not true of it.
    pub is_halted: bool,
    inset: Option<Inset>,
    /// For the inset, once the search has reached the stop.
    working: OnceCell<Working>,
    pub scroll: Scroll,
}

enum Shown {
    Explorer(Box<Explorer>),
    Comparison(Box<ComparisonView>),
    /// Already at its stop.
    Agent(Box<AgentView>, Box<LessonStop>),
}

impl LessonStage {
    pub fn new(mut setup: Setup, stop: &LessonStop) -> Result<Self, Halt> {
        setup.flags.configs.clone_from(&stop.configs);
        let view = if let Some(scene) = &stop.agent {
            Shown::Agent(Box::new(AgentView::staged(setup, scene, stop)?), Box::new(stop.clone()))
        } else if stop.configs.len() > 1 {
            Shown::Comparison(Box::new(ComparisonView::new(setup)?))
        } else {
            let request = setup.first_search()?;
            Shown::Explorer(Box::new(Explorer::new(setup, &request)?))
        };
        let (inset, (working, scroll)) = (stop.inset.clone(), Default::default());
        Ok(Self { view, is_new: true, is_halted: false, inset, working, scroll })
    }

    pub fn setup(&self) -> &Setup {
        match &self.view {
            Shown::Explorer(explorer) => &explorer.setup,
            Shown::Comparison(comparison) => &comparison.setup,
            Shown::Agent(agent, _) => &agent.setup,
        }
    }

    pub fn layer(&mut self) -> &mut dyn Layer {
        match &mut self.view {
            Shown::Explorer(explorer) => &mut **explorer,
            Shown::Comparison(comparison) => &mut **comparison,
            Shown::Agent(agent, _) => &mut **agent,
        }
    }

    /// What to say in place of the caption, while the search is still on its way to the stop.
    pub fn progress(&self) -> Option<Phrase> {
        match &self.view {
            _ if self.is_halted => {
                Some(Phrase::from("Stopped halfway. ") + Tone::Accent.of("Space") + " goes on.")
            }
            Shown::Explorer(explorer) => explorer.playback.progress(),
            Shown::Comparison(comparison) => comparison.playback.progress(),
            Shown::Agent(..) => None,
        }
    }

    /// Says whether the search was still on its way.
    pub fn interrupt(&mut self) -> bool {
        let was_running = match &mut self.view {
            Shown::Explorer(explorer) => explorer.interrupt(),
            Shown::Comparison(comparison) => comparison.interrupt(),
            Shown::Agent(..) => false,
        };
        self.is_halted |= was_running;
        was_running
    }

    /// Whether a stop is in the search that is already running.
    pub fn suits(&self, stop: &LessonStop) -> bool {
        let is_search = stop.agent.is_none() && !matches!(self.view, Shown::Agent(..));
        is_search && self.setup().flags.configs == stop.configs
    }

    pub fn show(&mut self, stop: &LessonStop, cx: &mut Context<'_>) {
        self.take_inset(stop);
        match &mut self.view {
            Shown::Explorer(explorer) => {
                explorer.go_to(stop.iteration, cx);
                explorer.present(stop.focus.map_or(Pane::Open, pane));
            }
            Shown::Comparison(comparison) => comparison.go_to(stop.iteration, cx),
            Shown::Agent(..) => {}
        }
    }

    /// As [`Self::show`], but all at once, and with no offer of keys.
    pub fn pose(&mut self, stop: &LessonStop) -> Result<(), Limit> {
        self.take_inset(stop);
        match &mut self.view {
            Shown::Explorer(explorer) => {
                explorer.run_to(stop.iteration)?;
                explorer.present(stop.focus.map_or(Pane::Open, pane));
                explorer.pose(explorer.position());
            }
            Shown::Comparison(comparison) => comparison.run_to(stop.iteration)?,
            Shown::Agent(..) => {}
        }
        Ok(())
    }

    fn take_inset(&mut self, stop: &LessonStop) {
        (self.is_new, self.is_halted) = (false, false);
        (self.inset, (self.working, self.scroll)) = (stop.inset.clone(), Default::default());
    }

    pub fn has_inset(&self) -> bool {
        self.inset.is_some()
    }

    pub fn tick(&mut self, stop: &LessonStop, cx: &mut Context<'_>) {
        if self.is_new {
            self.show(stop, cx);
        }
        self.layer().tick(cx);
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        match (&self.inset, &self.view) {
            (Some(Inset::Text { file, line }), _) => {
                inset::text(self.setup(), (file, *line), &self.scroll, canvas, area)
            }
            (Some(Inset::Working(page)), Shown::Explorer(explorer))
                if !self.is_new && self.progress().is_none() =>
            {
                let working = self.working.get_or_init(|| explorer.working());
                inset::working(working, *page, &self.scroll, canvas, area)
            }
            (_, Shown::Explorer(explorer)) => explorer.draw_panes(canvas, area),
            (_, Shown::Comparison(comparison)) => comparison.draw_lanes(canvas, area),
            (_, Shown::Agent(agent, _)) => agent.draw_panes(canvas, area),
        }
    }

    /// Opens the same search at the same moment, with all its keys.
    pub fn open_copy(&self, cx: &mut Context<'_>) {
        let mut setup = self.setup().clone();
        // What is drawn on the copy must not change the lesson.
        setup.flags.draft = Default::default();
        match &self.view {
            Shown::Explorer(explorer) => {
                let (request, position) = (explorer.config().again(), explorer.position());
                Explorer::open(setup, request, cx, move |copy, cx| copy.go_to(position, cx));
            }
            Shown::Comparison(it) => ComparisonView::open(setup, it.position(), cx),
            Shown::Agent(_, stop) => {
                let stop = LessonStop { focus: None, ..(**stop).clone() };
                let scene = stop.agent.clone().unwrap_or_default();
                let work = move || AgentView::staged(setup, &scene, &stop);
                prepare(cx, "Running the agent", work, |agent, cx| cx.open(agent));
            }
        }
    }
}

fn pane(focus: Focus) -> Pane {
    match focus {
        Focus::Costs => Pane::BestCost,
        Focus::Node => Pane::Node,
        Focus::Plan => Pane::Plan,
        Focus::Picture => Pane::Picture,
        Focus::Heuristic => Pane::Heuristic,
        Focus::Algorithm => Pane::Algorithm,
        Focus::Chart => Pane::Chart,
        _ => Pane::Open,
    }
}
