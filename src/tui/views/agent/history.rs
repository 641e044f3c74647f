//! A simulation that can be rewound. It is seeded, so a snapshot every few ticks is enough:
//! any moment between two is simulated again.

use std::collections::VecDeque;

use std::time::Duration;

use crate::agent::Event;
use crate::agent::mind::LoopStage;
use crate::agent::world::Simulation;
use crate::explain::{Phrase, Tone};
use crate::limits::{self, Halt, Limit};
use crate::model::Disturbance;
use crate::tui::platform::Instant;
use crate::tui::shell::FRAME;

const TICKS_BETWEEN_SNAPSHOTS: u64 = 32;
/// A planning call that takes longer than this is left to a job, so that keys need not wait.
const TIME_TO_PLAN: Duration = Duration::from_millis(100);
/// Past this many copies the oldest is dropped, with its part of the log.
const MAX_SNAPSHOTS: usize = 2048;

/// Marks a goal that got no plan, in the log and among the goals.
pub const NO_PLAN: &str = "∅";

/// Marks a far more insistent goal that waits for the plan to end.
pub const WAITING: &str = "…";

pub struct AgentHistory {
    /// The moment on screen.
    pub now: Simulation,
    /// The furthest moment reached.
    pub head: Simulation,
    /// In order. Every disturbance has one, so no replay has to cross a disturbance.
    snapshots: VecDeque<Simulation>,
    log: VecDeque<LogEntry>,
}

pub struct LogEntry {
    /// How many stages had run.
    pub position: u64,
    pub tick: u64,
    pub is_disturbance: bool,
    pub mark: Phrase,
    pub text: Phrase,
}

impl AgentHistory {
    pub fn new(start: Simulation) -> Self {
        let (now, head) = (start.clone(), start.clone());
        Self { now, head, snapshots: [start].into(), log: VecDeque::new() }
    }

    pub fn stages_per_tick(&self) -> u64 {
        self.now.mind.compiled.stages.len() as u64
    }

    /// The log up to the moment on screen.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &LogEntry> + ExactSizeIterator + Clone {
        self.log.range(..self.log.partition_point(|entry| entry.position <= self.now.mind.position))
    }

    /// The first tick after the one on screen that has anything in the log, if it has been run.
    pub fn next_eventful_tick(&self) -> Option<u64> {
        self.log.get(self.log().len()).map(|entry| entry.tick)
    }

    /// Simulates towards a position, for about a frame at most. It stops with [`Halt::Stopped`]
    /// before a slow planning call, whose result can be given to [`Self::adopt`].
    pub fn record(&mut self, position: u64) -> Result<(), Halt> {
        let started = Instant::now();
        while self.head.mind.position < position {
            let (stage, before) = (self.head.mind.next_stage(), started.elapsed());
            self.head.mind.time_to_plan = Some(TIME_TO_PLAN);
            let ran = self.head.run_stage();
            self.head.mind.time_to_plan = None;
            ran?;
            self.write_log(stage);
            let interval = TICKS_BETWEEN_SNAPSHOTS * self.stages_per_tick();
            if self.head.mind.position.is_multiple_of(interval)
                || (stage == LoopStage::Plan && started.elapsed() - before > FRAME)
            {
                self.take_snapshot();
            }
            if self.head.mind.next_stage() == LoopStage::Sense && started.elapsed() > FRAME {
                break;
            }
        }
        Ok(())
    }

    /// Shows the end of a tick, however slow the planning calls on the way are.
    pub fn run_to(&mut self, tick: usize) -> Result<(), Halt> {
        let position = tick as u64 * self.stages_per_tick();
        while self.head.mind.position < position {
            if let Err(halt) = self.record(position) {
                let Halt::Stopped(Limit::Time) = halt else { return Err(halt) };
                let mut planned = self.head.clone();
                planned.run_stage()?;
                self.adopt(planned);
            }
            limits::poll()?;
        }
        self.seek(position);
        Ok(())
    }

    /// Takes the head as it is after a slow planning call. The copy spares going back a replay of it.
    pub fn adopt(&mut self, planned: Simulation) {
        self.head = planned;
        self.write_log(LoopStage::Plan);
        self.take_snapshot();
    }

    /// Shows a recorded moment, or the nearest that is still kept.
    pub fn seek(&mut self, position: u64) {
        if position >= self.head.mind.position {
            return self.now.clone_from(&self.head);
        }
        let before = self.snapshots.partition_point(|copy| copy.mind.position <= position);
        let copy = &self.snapshots[before.saturating_sub(1)];
        if !(copy.mind.position..=position).contains(&self.now.mind.position) {
            self.now = copy.clone();
        }
        while self.now.mind.position < position && self.now.run_stage().is_ok() {}
    }

    /// Changes the moment on screen. What had followed it is gone.
    pub fn disturb(&mut self, disturbance: &Disturbance) {
        let what = Tone::Notice.of(self.now.disturb(disturbance));
        let position = self.now.mind.position;
        self.log.retain(|entry| entry.position <= position);
        self.snapshots.retain(|copy| copy.mind.position < position);
        self.head = self.now.clone();
        self.take_snapshot();
        self.note(Tone::Notice.of("!"), what, true);
    }

    fn take_snapshot(&mut self) {
        self.snapshots.push_back(self.head.clone());
        if self.snapshots.len() > MAX_SNAPSHOTS {
            self.snapshots.pop_front();
            let oldest = self.snapshots[0].mind.position;
            self.log.drain(..self.log.partition_point(|entry| entry.position < oldest));
        }
    }

    fn write_log(&mut self, stage: LoopStage) {
        let Simulation { mind, world } = &self.head;
        let events = &mind.compiled.behaviour().events;
        let news = world.news.iter().filter_map(|&index| events[index].about.as_ref());
        let mut lines = Vec::from_iter(news.map(|it| (Tone::Notice.of("*"), Tone::Notice.of(it))));
        if stage == LoopStage::Mode && mind.last_mode.is_some_and(|last| Some(last) != mind.mode) {
            let mode = Tone::H.of(mind.mode_name().unwrap_or_default());
            lines.push((Tone::H.of("→"), Phrase::from("Mode: ") + mode));
        }
        lines.extend(mind.events.iter().map(|event| {
            let (mark, tone) = match event {
                Event::Planned { .. } => (Tone::Accent.of("▶"), Tone::Strong),
                Event::Invalidated { .. } => (Tone::Bad.of("✗"), Tone::Bad),
                Event::NoPlan { .. } | Event::OutOfRange { .. } => {
                    (Tone::Notice.of(NO_PLAN), Tone::Notice)
                }
                Event::Waiting { .. } => (Tone::Notice.of(WAITING), Tone::Notice),
                Event::Completed { .. } => (Tone::Good.of("✓"), Tone::Good),
                _ => (Tone::Faint.of("·"), Tone::Plain),
            };
            (mark, tone.of(event.to_string()))
        }));
        lines.into_iter().for_each(|(mark, text)| self.note(mark, text, false));
    }

    fn note(&mut self, mark: Phrase, text: Phrase, is_disturbance: bool) {
        let (position, tick) = (self.head.mind.position, self.head.mind.tick());
        self.log.push_back(LogEntry { position, tick, is_disturbance, mark, text });
    }
}
