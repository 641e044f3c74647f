//! Stepping, playing and running, with the same keys in every view that has a timeline.

use std::time::Duration;

use super::popups::Prompt;
use super::shell::{Context, FRAME, KeyBinding, View};
use crate::explain::{Phrase, Tone};
use crate::limits::{self, Limit};
use crate::source::text::number;
use crate::tui::platform::Instant;

/// Steps a second.
const SPEEDS: [f64; 10] = [0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 100.0, 1e3, 1e4, 1e5];
const FIRST_SPEED: usize = 2;
/// A jump sorts the open list again, so a long run rests for this many times the cost of one.
const REST_AFTER_JUMP: u32 = 20;

pub const BUSY: &str = "Working on a slow step. Esc stops.";

/// A view of something that is recorded step by step, and can be shown at any recorded step.
pub trait Plays: View + Sized {
    /// What one step is called.
    const STEP: &'static str = "iteration";

    fn playback(&mut self) -> &mut Playback;

    /// The step on screen.
    fn position(&self) -> usize;

    /// Records towards `target` for about a [`FRAME`] at most.
    fn record(&mut self, target: usize) -> Recorded;

    /// Shows a recorded step.
    fn seek(&mut self, position: usize);

    fn step_forwards(&mut self, cx: &mut Context<'_>) {
        self.go_to(self.position() + 1, cx);
    }

    fn step_back(&mut self, cx: &mut Context<'_>) {
        self.go_to(self.position().saturating_sub(1), cx);
    }

    /// Starts for `target`. Ticks carry on if it is more than a frame away.
    fn go_to(&mut self, target: usize, cx: &mut Context<'_>) {
        self.playback().mode =
            PlaybackMode::Running { target, reached: 0, next_jump: Instant::now() };
        self.play_on(cx);
    }

    /// Shows `target` with no ticks between, for work in the background.
    fn run_to(&mut self, target: usize) -> Result<(), Limit> {
        loop {
            let recorded = self.record(target);
            if recorded.is_complete || recorded.steps >= target {
                self.seek(recorded.steps.min(target));
                return Ok(());
            }
            limits::poll()?;
        }
    }

    /// Stops where a run has got to, and says whether anything was moving.
    fn interrupt(&mut self) -> bool {
        let mode = std::mem::take(&mut self.playback().mode);
        if let PlaybackMode::Running { reached, .. } = mode {
            self.seek(reached);
        }
        !matches!(mode, PlaybackMode::Paused)
    }

    /// Call this on every tick.
    fn play_on(&mut self, cx: &mut Context<'_>) {
        self.playback().mode = match self.playback().mode {
            PlaybackMode::Paused => return,
            PlaybackMode::Playing { since, .. } => play(self, since, cx),
            PlaybackMode::Running { target, next_jump, .. } => run(self, target, next_jump, cx),
        };
        cx.redraw();
    }
}

#[derive(Clone, Copy)]
pub struct Recorded {
    pub steps: usize,
    /// There will be no more.
    pub is_complete: bool,
}

#[derive(Clone, Copy)]
pub struct Playback {
    mode: PlaybackMode,
    speed: usize,
}

#[derive(Clone, Copy, Default)]
enum PlaybackMode {
    #[default]
    Paused,
    /// The step on screen fell due at `since`.
    Playing {
        since: Instant,
        /// The next step is due, and is still being worked out.
        is_busy: bool,
    },
    Running {
        target: usize,
        reached: usize,
        next_jump: Instant,
    },
}

impl Default for Playback {
    fn default() -> Self {
        Self { mode: PlaybackMode::Paused, speed: FIRST_SPEED }
    }
}

impl Playback {
    /// For a header: empty while paused.
    pub fn badge(&self) -> Phrase {
        match self.mode {
            PlaybackMode::Paused => Phrase::default(),
            PlaybackMode::Playing { .. } => {
                Tone::Good.of(format!("▶ {}/s  ", number(SPEEDS[self.speed])))
            }
            PlaybackMode::Running { .. } => Tone::Good.of("▶▶  "),
        }
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.mode, PlaybackMode::Paused)
    }

    /// What to say in place of the usual sentence, during a long run or a slow step.
    pub fn progress(&self) -> Option<Phrase> {
        match self.mode {
            PlaybackMode::Running { target, reached, .. } if reached + 1 < target => Some(
                Phrase::from("Running: ")
                    + Tone::Strong.of(number(reached as f64))
                    + " so far. Esc stops.",
            ),
            PlaybackMode::Running { .. } | PlaybackMode::Playing { is_busy: true, .. } => {
                Some(BUSY.into())
            }
            PlaybackMode::Playing { .. } | PlaybackMode::Paused => None,
        }
    }
}

fn play(view: &mut impl Plays, since: Instant, cx: &mut Context<'_>) -> PlaybackMode {
    let pace = Duration::from_secs_f64(1.0 / SPEEDS[view.playback().speed]);
    // After a stall, carry on from here rather than leap to catch up.
    let behind = cx.now.saturating_duration_since(since).min(pace + 4 * FRAME);
    let due = behind.div_duration_f64(pace) as u32;
    if due > 0 {
        let target = view.position() + due as usize;
        let recorded = view.record(target);
        if !recorded.is_complete && recorded.steps <= view.position() {
            cx.wake_in(Duration::ZERO);
            return PlaybackMode::Playing { since, is_busy: true };
        }
        view.seek(recorded.steps.min(target));
        if recorded.is_complete && recorded.steps <= target {
            return PlaybackMode::Paused;
        }
    }
    let early = behind.saturating_sub(pace * due);
    cx.wake_in(pace.saturating_sub(early).max(FRAME));
    PlaybackMode::Playing { since: cx.now - early, is_busy: false }
}

fn run(
    view: &mut impl Plays,
    target: usize,
    mut next_jump: Instant,
    cx: &mut Context<'_>,
) -> PlaybackMode {
    let recorded = view.record(target);
    let reached = recorded.steps.min(target);
    if recorded.is_complete || reached == target {
        view.seek(reached);
        return PlaybackMode::Paused;
    }
    let now = Instant::now();
    if now >= next_jump && reached != view.position() {
        view.seek(reached);
        next_jump = now + now.elapsed() * REST_AFTER_JUMP;
    }
    cx.wake_in(Duration::ZERO);
    PlaybackMode::Running { target, reached, next_jump }
}

pub fn playback_bindings<V: Plays>() -> Vec<KeyBinding<V>> {
    let speed = "play faster or slower";
    vec![
        KeyBinding::new("Space →", "one step forwards", V::step_forwards)
            .footer("step")
            .section("Time"),
        KeyBinding::new("←", "one step back", V::step_back).footer("back"),
        KeyBinding::new("p", "play or pause", toggle_play).footer("play"),
        KeyBinding::new("+", "play faster", |view, cx| change_speed(view, 1, cx)).group(speed),
        KeyBinding::new("-", "play slower", |view, cx| change_speed(view, -1, cx)).group(speed),
        KeyBinding::new("End >", "run to the end", |view: &mut V, cx| view.go_to(usize::MAX, cx))
            .footer("finish"),
        KeyBinding::new("Home <", "back to the start", |view: &mut V, cx| view.go_to(0, cx)),
        KeyBinding::new("g", "go to a step by its number", ask_where_to_go),
    ]
}

fn toggle_play<V: Plays>(view: &mut V, cx: &mut Context<'_>) {
    if !view.interrupt() {
        view.playback().mode = PlaybackMode::Playing { since: cx.now, is_busy: false };
    }
}

fn change_speed<V: Plays>(view: &mut V, change: isize, cx: &mut Context<'_>) {
    let playback = view.playback();
    playback.speed = playback.speed.saturating_add_signed(change).min(SPEEDS.len() - 1);
    if playback.is_paused() {
        cx.notify(format!("p will play at {} a second", number(SPEEDS[playback.speed])));
    }
}

fn ask_where_to_go<V: Plays>(view: &mut V, cx: &mut Context<'_>) {
    view.interrupt();
    let go = |view: &mut V, text: &str, cx: &mut Context<'_>| {
        let target = text.replace([' ', '_', ','], "").parse();
        view.go_to(target.map_err(|_| "Type a whole number, such as 120.")?, cx);
        Ok(())
    };
    cx.open(Prompt::new(format!("Go to {}", V::STEP), go).with_hint("0 is the start."));
}
