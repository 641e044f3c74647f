//! The agent view: a living agent in its world, by tick or by stage, forwards and back.

mod autosave;
mod disturb;
mod history;
mod keys;
mod layout;
mod narration;
mod panes;
mod screen;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use ratatui::layout::{Position, Rect};

use self::autosave::Autosave;
use self::history::AgentHistory;
use self::layout::AgentLayout;
use crate::agent::mind::{CompiledAgent, LearnedStats, Mind, PlanningOptions};
use crate::agent::world::Simulation;
use crate::agent::{embedded::fresh_seed, learned_file};
use crate::explain::Tone;
use crate::limits::{Halt, Limit};
use crate::model::{AgentScene, LessonStop};
use crate::source::Error;
use crate::tui::platform::Instant;
use crate::tui::platform::{KeyCode, KeyPress};
use crate::tui::playback::{Playback, Plays, Recorded};
use crate::tui::session::{AgentFlags, Reload, Setup, prepare};
use crate::tui::shell::{Context, FRAME, KeyBinding, View};
use crate::tui::widgets::{Canvas, Motion};

/// Short, since the header shows it for the run to be repeated.
const FRESH_SEEDS: u64 = 10_000;

pub struct AgentView {
    pub setup: Setup,
    seed: u64,
    /// What the agent knew at tick 0.
    initial_knowledge: LearnedStats,
    history: AgentHistory,
    /// Whether the last move was by stage, so that the screen follows the stage.
    is_by_stage: bool,
    /// The tick to run to when the view is next updated.
    pending: Option<u64>,
    /// Why the run cannot go on.
    failure: Option<Error>,
    /// Recording has come to a slow planning call.
    is_stalled: bool,
    autosave: Autosave,
    layout: AgentLayout,
    playback: Playback,
    reload: Reload<Arc<CompiledAgent>>,
}

impl AgentView {
    pub fn new(setup: Setup) -> Result<Self, Halt> {
        let (compiled, flags) = (compile(&setup)?, &setup.flags.agent);
        let inherited = flags.learned.as_ref().map(|path| learned_file::load(path, &compiled.task));
        let initial_knowledge = inherited.transpose()?.unwrap_or_default();
        let seed = flags.seed.unwrap_or_else(|| fresh_seed() % FRESH_SEEDS);
        let (path, task) = (flags.learned.clone(), compiled.task.clone());
        Ok(Self {
            autosave: Autosave::new(path, task, initial_knowledge.clone()),
            history: begin(compiled, seed, &initial_knowledge),
            is_by_stage: false,
            pending: Some(flags.ticks),
            failure: None,
            is_stalled: false,
            layout: AgentLayout::default(),
            playback: Playback::default(),
            reload: Reload::default(),
            seed,
            initial_knowledge,
            setup,
        })
    }

    /// At a lesson's stop, which no flag may change. This can be slow.
    pub fn staged(mut setup: Setup, scene: &AgentScene, stop: &LessonStop) -> Result<Self, Halt> {
        setup.flags.agent = AgentFlags { seed: Some(scene.seed), ..AgentFlags::default() };
        let mut view = Self { pending: None, ..Self::new(setup)? };
        for (tick, disturbance) in scene.disturbances.iter().filter(|it| it.0 <= stop.iteration) {
            view.history.run_to(*tick)?;
            view.history.disturb(disturbance);
        }
        view.history.run_to(stop.iteration)?;
        view.layout.focus = panes::PANES.iter().position(|it| Some(it.topic) == stop.focus);
        Ok(view)
    }

    /// For a link: the scenario, the seed and the tick.
    #[cfg(target_family = "wasm")]
    pub fn place(&self) -> (&Setup, u64, u64) {
        (&self.setup, self.seed, self.mind().tick())
    }

    #[cfg(target_family = "wasm")]
    pub fn was_disturbed(&self) -> bool {
        self.history.log().any(|entry| entry.is_disturbance)
    }

    fn mind(&self) -> &Mind {
        &self.history.now.mind
    }

    fn record_to(&mut self, position: u64) {
        if self.failure.is_none() && !self.is_stalled {
            match self.history.record(position) {
                Err(Halt::Stopped(Limit::Time)) => self.is_stalled = true,
                recorded => self.failure = recorded.err().map(Halt::into_error),
            }
        }
    }

    /// Makes the slow planning call as a job, and then goes on with the move that came to it.
    fn plan_slowly(&mut self, cx: &mut Context<'_>) {
        let (mut head, playback) = (self.history.head.clone(), self.playback);
        let (position, compiled) = (head.mind.position + 1, head.mind.compiled.clone());
        self.interrupt();
        let work = move || Ok(head.run_stage().map(|()| head));
        prepare(cx, "Planning", work, move |planned, cx| {
            cx.with_below(|view: &mut Self, _| {
                if !Arc::ptr_eq(&compiled, &view.mind().compiled) {
                    return; // The scenario was saved meanwhile.
                }
                view.failure =
                    planned.map(|head| view.history.adopt(head)).err().map(Halt::into_error);
                view.playback = playback;
                if playback.is_paused() {
                    view.show(position, true);
                }
            });
        });
    }

    fn show(&mut self, position: u64, is_by_stage: bool) {
        self.history.seek(position);
        self.is_by_stage = is_by_stage;
    }

    /// After a save, the same seed is run again to the same tick.
    fn follow_files(&mut self, cx: &mut Context<'_>) {
        if let Some(compiled) = self.reload.poll(&mut self.setup, cx, compile) {
            self.pending = Some(self.mind().tick());
            (self.history, self.failure) =
                (begin(compiled, self.seed, &self.initial_knowledge), None);
        }
    }
}

fn compile(setup: &Setup) -> Result<Arc<CompiledAgent>, Halt> {
    let options = PlanningOptions { request: setup.first_search()?, limits: setup.flags.limits };
    options.limits.untimed().within(|| CompiledAgent::new(setup.task().clone(), &options))
}

fn begin(compiled: Arc<CompiledAgent>, seed: u64, knowledge: &LearnedStats) -> AgentHistory {
    let mut simulation = Simulation::new(compiled, seed);
    simulation.mind.knowledge = knowledge.clone();
    AgentHistory::new(simulation)
}

impl Plays for AgentView {
    const STEP: &'static str = "tick";

    fn playback(&mut self) -> &mut Playback {
        &mut self.playback
    }

    /// The ticks that are over.
    fn position(&self) -> usize {
        (self.mind().position / self.history.stages_per_tick()) as usize
    }

    /// The run has no end, so the way to "the end" stops at the next thing in the log.
    fn record(&mut self, target: usize) -> Recorded {
        let (stages, is_open_ended) = (self.history.stages_per_tick(), target == usize::MAX);
        let started = Instant::now();
        let is_looking = |it: &Self| {
            it.history.next_eventful_tick().is_none() && it.failure.is_none() && !it.is_stalled
        };
        while is_open_ended && is_looking(self) && started.elapsed() < FRAME {
            self.record_to((self.history.head.mind.tick() + 1) * stages);
        }
        let stop =
            if is_open_ended { self.history.next_eventful_tick() } else { Some(target as u64) };
        self.record_to(stop.unwrap_or(0).saturating_mul(stages));
        let steps = (self.history.head.mind.position / stages).min(stop.unwrap_or(u64::MAX));
        let is_complete = self.failure.is_some() || (is_open_ended && stop == Some(steps));
        Recorded { steps: steps as usize, is_complete }
    }

    fn seek(&mut self, position: usize) {
        self.show(position as u64 * self.history.stages_per_tick(), false);
    }

    fn step_back(&mut self, cx: &mut Context<'_>) {
        self.go_to(self.mind().tick().saturating_sub(1) as usize, cx);
    }
}

impl View for AgentView {
    fn bindings() -> Vec<KeyBinding<Self>> {
        keys::bindings()
    }

    fn legend(&self) -> &'static [(&'static str, &'static str)] {
        keys::LEGEND
    }

    fn scroll(&mut self, motion: Motion) {
        self.layout.scroll(motion);
    }

    /// A pane's own key, which its border shows.
    fn type_key(&mut self, key: KeyPress, _: &mut Context<'_>) -> bool {
        let KeyCode::Char(digit @ '0'..='9') = key.code else { return false };
        let number = if digit == '0' { 10 } else { digit as usize - '0' as usize };
        self.layout.focus_number(self.history.now.mind.compiled.behaviour(), number);
        true
    }

    fn click(&mut self, at: Position, _: &mut Context<'_>) {
        self.layout.focus_at(at);
    }

    fn point_at(&mut self, at: Position) {
        self.layout.focus_at(at);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.follow_files(cx);
        match self.pending.take() {
            Some(tick) => self.go_to(tick as usize, cx),
            None => self.play_on(cx),
        }
        if std::mem::take(&mut self.is_stalled) {
            self.plan_slowly(cx);
        }
        if let Err(error) = self.autosave.keep(&self.history.head.mind.knowledge, cx) {
            cx.notify(Tone::Bad.of(error.diagnostics[0].message()));
        }
    }

    fn leave(&mut self) -> Result<(), Error> {
        self.autosave.save()
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        screen::draw(self, canvas, area);
    }
}
