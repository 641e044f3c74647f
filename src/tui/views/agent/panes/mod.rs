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

use ratatui::layout::Rect;

use super::history::AgentHistory;
use crate::agent::mind::LoopStage::{self, *};
use crate::agent::mind::Mind;
use crate::explain::{Phrase, Tone};
use crate::model::{Behaviour, Focus};
use crate::tui::widgets::{Canvas, Frame, Scroll};

pub struct AgentPane {
    /// Its column (0 or 1): beside a map, on a tall screen, and otherwise.
    pub columns: [usize; 3],
    /// The stages of the loop that highlight it, each with its name on screen.
    pub stages: &'static [(LoopStage, &'static str)],
    /// What a lesson calls it.
    pub topic: Focus,
    pub applies: fn(&Behaviour) -> bool,
    /// The rows that it needs and that it would like at a width. They must not change during a run.
    pub rows: fn(&Mind, u16) -> (usize, usize),
    pub draw: fn(&AgentHistory, &mut Canvas<'_>, &AgentSlot<'_>),
}

/// From the top of each column, which is also the order in which panes get room. The last one
/// scrolls and zooms while none has the focus.
#[rustfmt::skip]
pub const PANES: &[AgentPane] = &[
    AgentPane {
        topic: Focus::World, columns: [0, 0, 0], stages: &[(Sense, "sense")],
        applies: |_| true, rows: |mind, width| world::rows(&mind.compiled, width),
        draw: |it, canvas, slot| world::draw(&it.now, canvas, slot),
    },
    AgentPane {
        topic: Focus::Percepts, columns: [0, 0, 0], stages: &[(Perceive, "perceive")],
        applies: |it| it.map.is_some(), rows: |_, _| (3, 8),
        draw: |it, canvas, slot| percepts::draw(&it.now, canvas, slot),
    },
    AgentPane {
        topic: Focus::Checklist, columns: [1, 0, 0], stages: &[(Checklist, "checklist"), (Mode, "mode")],
        applies: checklist::applies, rows: checklist::rows,
        draw: |it, canvas, slot| checklist::draw(&it.now.mind, canvas, slot),
    },
    AgentPane {
        topic: Focus::Goals, columns: [1, 1, 1], stages: &[(Choose, "choose")],
        applies: |_| true, rows: goals::rows,
        draw: |it, canvas, slot| goals::draw(&it.now.mind, canvas, slot),
    },
    AgentPane {
        topic: Focus::Plan, columns: [1, 0, 0], stages: &[(Plan, "plan"), (Act, "act")],
        applies: |_| true, rows: |_, _| (3, 7),
        draw: |it, canvas, slot| plan::draw(&it.now.mind, canvas, slot),
    },
    AgentPane {
        topic: Focus::Gate, columns: [1, 0, 1], stages: &[(Gate, "gate")],
        applies: |it| it.gate.is_some(), rows: |_, _| (4, 14),
        draw: |it, canvas, slot| gate::draw(&it.now.mind, canvas, slot),
    },
    AgentPane {
        topic: Focus::Costs, columns: [0, 0, 0], stages: &[(Learn, "learn")],
        applies: |_| true, rows: |mind, _| (4, mind.compiled.task.actions.len() + 1),
        draw: |it, canvas, slot| costs::draw(&it.now.mind, canvas, slot),
    },
    AgentPane {
        topic: Focus::Log, columns: [1, 1, 1], stages: &[], applies: |_| true,
        rows: |_, _| (3, usize::MAX),
        draw: log::draw,
    },
];

/// Where a pane is drawn.
pub struct AgentSlot<'a> {
    pub area: Rect,
    pub scroll: &'a Scroll,
    pub is_highlighted: bool,
    /// The digit that focuses it.
    pub number: usize,
}

impl AgentSlot<'_> {
    /// Draws the frame, and returns its inside.
    fn open(&self, canvas: &mut Canvas<'_>, title: &str, note: impl Into<Phrase>) -> Rect {
        let title = Tone::Notice.of(format!("{} ", self.number % 10)) + title;
        canvas.pane(self.area, Frame::new(title).note(note).focused(self.is_highlighted))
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
