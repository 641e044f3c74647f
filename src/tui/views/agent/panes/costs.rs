//! Each action's base cost against the one that the planner now uses.

use super::{AgentSlot, meter};
use crate::agent::mind::Mind;
use crate::explain::{Heading, Table, Tone};
use crate::model::ActionId;
use crate::tui::widgets::{Canvas, TableRows};

/// From this width on there is room for the average and for bars.
const WIDE: u16 = 60;
const BAR: usize = 9;

pub fn draw(mind: &Mind, canvas: &mut Canvas<'_>, slot: &AgentSlot<'_>) {
    let task = &mind.compiled.task;
    // A computed cost moves with the beliefs, so it may differ from what the plan expected.
    let learns = task.behaviour.learning.is_some();
    let note = if learns { "seconds, if begun now" } else { "no `learn` stage" };
    let inside = slot.open(canvas, "Costs", Tone::Faint.of(note));
    // Undefined for a cost that reads the action's parameters.
    let written = |id: ActionId| task.value(&task.actions[id].cost, &mind.belief);
    let highest_cost = task.action_ids().map(written).fold(0.0, f64::max);
    let ended = mind.observation.as_ref().map(|step| step.action);
    let current = ended.or(mind.active_plan.as_ref().map(|plan| plan.call().action));
    let row = |id: ActionId| {
        let (timing, model) =
            (mind.knowledge.timing(task, id), mind.knowledge.cost_model(task, id));
        let (base, used) = (model.base(written(id)), model.of(written(id)));
        let tone = if model.correction == 0.0 { Tone::Faint } else { Tone::Notice };
        let figure = |it: f64| if it.is_nan() { "varies".into() } else { format!("{it:.1}") };
        let mut cells = vec![
            if current == Some(id) { Tone::Strong } else { Tone::Plain }.of(&task.actions[id].name),
            Tone::Faint.of(timing.calibration_runs.saturating_add(timing.observations).to_string()),
            match model.measured {
                Some(_) if inside.width >= WIDE => {
                    Tone::Faint.of(figure(written(id)) + " → ") + Tone::Notice.of(figure(base))
                }
                Some(_) => Tone::Notice.of(figure(base)),
                None => figure(base).into(),
            },
            tone.of(if base.is_nan() { format!("{:+.1}", model.correction) } else { figure(used) }),
        ];
        if inside.width >= WIDE {
            let average = (timing.observations > 0).then(|| format!("{:+.2}", timing.ema));
            let bar = |cost, tone| meter(cost / highest_cost, BAR, tone);
            cells.push(Tone::Faint.of(average.unwrap_or_default()));
            cells.extend([bar(base, Tone::G), bar(used, tone)]);
        }
        cells
    };
    let mut headings = vec![Heading::left("Action")];
    headings.extend(["Runs", "Base", "Corrected"].map(Heading::right));
    if inside.width >= WIDE {
        headings.push(Heading::right("Average"));
        headings.extend(["Base", "Corrected"].map(Heading::left));
    }
    let rows = TableRows::new(task.actions.len()).following(current.map_or(0, ActionId::index));
    canvas.table(inside, slot.scroll, rows, |visible| Table {
        headings,
        rows: visible.map(ActionId::new).map(row).collect(),
    });
}
