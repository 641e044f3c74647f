//! The panes. Each only reads the moment on screen.

mod checklist;
mod costs;
mod gate;
mod goals;
mod log;
mod map;
mod percepts;
mod plan;
mod world;

use std::ops::RangeInclusive;

use ratatui::layout::Rect;

use super::history::History;
use crate::agent::mind::LoopStage;
use crate::agent::world::Simulation;
use crate::explain::{Phrase, Tone};
use crate::model::Behaviour;
use crate::tui::widgets::{Canvas, Frame, Scroll};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    World,
    Percepts,
    Checklist,
    Goals,
    Plan,
    Gate,
    Costs,
    Log,
}

/// Where a pane is drawn.
pub struct Slot<'a> {
    pub area: Rect,
    pub scroll: &'a Scroll,
    pub is_lit: bool,
}

impl Slot<'_> {
    /// Draws the frame, and returns its inside.
    fn open(&self, canvas: &mut Canvas<'_>, title: &str, note: impl Into<Phrase>) -> Rect {
        canvas.pane(self.area, Frame::new(title).note(note).focused(self.is_lit))
    }
}

impl Pane {
    /// Where a stage's work shows.
    pub fn of(stage: LoopStage) -> Self {
        match stage {
            LoopStage::Sense => Self::World,
            LoopStage::Perceive => Self::Percepts,
            LoopStage::Checklist | LoopStage::Mode => Self::Checklist,
            LoopStage::Choose => Self::Goals,
            LoopStage::Plan | LoopStage::Act => Self::Plan,
            LoopStage::Gate => Self::Gate,
            LoopStage::Learn => Self::Costs,
        }
    }

    pub fn is_for(self, behaviour: &Behaviour) -> bool {
        match self {
            Self::Percepts => behaviour.map.is_some(),
            Self::Checklist => !(behaviour.checks.is_empty() && behaviour.modes.is_empty()),
            Self::Gate => behaviour.gate.is_some(),
            Self::World | Self::Goals | Self::Plan | Self::Costs | Self::Log => true,
        }
    }

    /// The rows that it needs and that it would like. They hold for a whole run, so nothing jumps.
    pub fn rows(self, now: &Simulation, width: u16) -> RangeInclusive<usize> {
        let compiled = &now.mind.compiled;
        let (least, most) = match self {
            Self::World => world::rows(compiled, width),
            Self::Percepts => (3, 8),
            Self::Checklist => checklist::rows(&now.mind, width),
            Self::Goals => {
                (compiled.behaviour().goals.len().min(5) + 1, compiled.behaviour().goals.len() + 1)
            }
            Self::Plan => (3, 7),
            Self::Gate => (4, 14),
            Self::Costs => (4, compiled.task.actions.len() + 1),
            Self::Log => (3, usize::MAX),
        };
        least..=most
    }

    pub fn draw(self, history: &History, canvas: &mut Canvas<'_>, slot: &Slot<'_>) {
        let (now, mind) = (&history.now, &history.now.mind);
        match self {
            Self::World => world::draw(now, canvas, slot),
            Self::Percepts => percepts::draw(now, canvas, slot),
            Self::Checklist => checklist::draw(mind, canvas, slot),
            Self::Goals => goals::draw(mind, canvas, slot),
            Self::Plan => plan::draw(mind, canvas, slot),
            Self::Gate => gate::draw(mind, canvas, slot),
            Self::Costs => costs::draw(mind, canvas, slot),
            Self::Log => log::draw(history, canvas, slot),
        }
    }
}

/// A bar `width` cells long, of which `share` is filled.
fn meter(share: f64, width: usize, tone: Tone) -> Phrase {
    let filled = (share.clamp(0.0, 1.0) * width as f64).round() as usize;
    tone.of("■".repeat(filled)) + Tone::Faint.of("·".repeat(width - filled))
}

fn fact(name: &str, holds: bool) -> Phrase {
    if holds { Tone::Good.of(format!("✓ {name}")) } else { Tone::Faint.of(format!("✗ {name}")) }
}
