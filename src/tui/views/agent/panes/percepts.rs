//! The perception context: each thing that the agent knows of, and how.

use ordered_float::OrderedFloat;

use super::AgentSlot;
use super::map::sign;
use crate::agent::mind::Percept;
use crate::agent::world::Simulation;
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::model::Sense;
use crate::sort::StableSort;
use crate::source::text::number;
use crate::tui::widgets::{Canvas, TableRows};

pub fn draw(now: &Simulation, canvas: &mut Canvas<'_>, slot: &AgentSlot<'_>) {
    let Simulation { mind, world } = now;
    let (task, behaviour) = (&mind.compiled.task, mind.compiled.behaviour());
    let off = behaviour.sensors.iter().zip(&world.is_switched_off).filter(|(_, is_off)| **is_off);
    let off =
        Phrase::join(off.map(|(sensor, _)| Tone::Bad.of(format!("{} off", sensor.name))), ", ");
    let note = if off.is_empty() { Tone::Faint.of("steps away") } else { off };
    let inside = slot.open(canvas, "Percepts", note);
    let mut things: Vec<_> =
        mind.context.percepts.chunk_by(|one, next| one.thing == next.thing).collect();
    things.stable_sort_by_key(|percepts| OrderedFloat(percepts[0].distance));
    let Some(map) = behaviour.map.as_ref().filter(|_| !things.is_empty()) else {
        return canvas.text(inside, &Tone::Faint.of("Nothing is perceived."));
    };
    let how = |percept: &Percept| {
        let (sense, age) = (&behaviour.sensors[percept.sensor].sense, mind.now - percept.sensed_at);
        let (tone, _, word) = sign(sense);
        let detail = match sense {
            // A memory of something that is being sensed right now is not worth listing.
            Sense::Remembers if age == 0.0 => return None,
            Sense::Remembers => format!(" {} s", number(age)),
            _ if age > 0.0 => format!(" {} s ago", number(age)),
            Sense::Smells(_) => format!(" {:.1}", percept.strength),
            _ => return Some(tone.of(word)),
        };
        Some(tone.of(word) + Tone::Faint.of(detail))
    };
    let row = |percepts: &&[Percept]| {
        let (best, kind) = (&percepts[0], &map.kinds[percepts[0].kind]);
        let is_guess =
            matches!(behaviour.sensors[best.sensor].sense, Sense::Hears(_) | Sense::Smells(_));
        vec![
            Tone::Strong.of(format!("{} ", kind.mark)) + &task.objects[kind.object].name,
            format!("{}{}", if is_guess { "~" } else { "" }, number(best.distance)).into(),
            Phrase::join(percepts.iter().filter_map(how), ", "),
        ]
    };
    let rows = TableRows::new(things.len()).without_headings();
    canvas.table(inside, slot.scroll, rows, |visible| Table {
        headings: vec![Heading::left(""), Heading::right(""), Heading::left("")],
        rows: things[visible].iter().map(row).collect(),
    });
}
