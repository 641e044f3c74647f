//! The checklist, and the mode.

use super::{AgentSlot, fact};
use crate::agent::mind::{LoopStage, Mind};
use crate::explain::{Phrase, Tone};
use crate::model::{Behaviour, Check, Mode};
use crate::tui::widgets::{Canvas, flow};

pub fn applies(behaviour: &Behaviour) -> bool {
    !(behaviour.checks.is_empty() && behaviour.modes.is_empty())
}

pub fn rows(mind: &Mind, width: u16) -> (usize, usize) {
    let [brief, full] = [false, true].map(|in_columns| flow(items(mind), width, in_columns).len());
    (brief.clamp(1, 4), full + 2)
}

pub fn draw(mind: &Mind, canvas: &mut Canvas<'_>, slot: &AgentSlot<'_>) {
    let task = &mind.compiled.task;
    let mode = |(index, mode): (usize, &Mode)| match &task.objects[mode.object].name {
        name if mind.mode == Some(index) => Tone::H.of(format!("[{name}]")),
        name => Tone::Faint.of(name),
    };
    let modes = Phrase::join(task.behaviour.modes.iter().enumerate().map(mode), " ");
    let (width, height) =
        (slot.area.width.saturating_sub(4), usize::from(slot.area.height).saturating_sub(2));
    let mut lines = flow(items(mind), width, true);
    let has_a_line_for_modes = !modes.is_empty() && lines.len() + 2 <= height;
    if has_a_line_for_modes {
        lines.extend([Phrase::default(), Phrase::from("Mode: ") + modes]);
    } else if lines.len() > height {
        lines = flow(items(mind), width, false);
    }
    let noted = mind.mode_name().filter(|_| !has_a_line_for_modes);
    let note = noted.map(|name| Tone::Faint.of("mode ") + Tone::H.of(name));
    let inside = slot.open(canvas, "Checklist", note.unwrap_or_default());
    canvas.scrolled(inside, slot.scroll, &lines);
}

fn items(mind: &Mind) -> Vec<Phrase> {
    let task = &mind.compiled.task;
    let mode = mind.mode.filter(|_| mind.last_stage() != Some(LoopStage::Checklist));
    let item = |check: &Check| {
        let name = &task.symbols[check.symbol].name;
        match mode.is_some_and(|mode| task.behaviour.modes[mode].off.contains(&check.symbol)) {
            true => Tone::H.of(format!("− {name}")),
            false => fact(name, task.read(&mind.belief, check.symbol, &[]) == 1.0),
        }
    };
    task.behaviour.checks.iter().map(item).collect()
}
