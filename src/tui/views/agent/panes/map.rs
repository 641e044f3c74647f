//! The true map, overlaid with what the agent perceives.

use ratatui::layout::Rect;

use crate::agent::routes::is_in_sight;
use crate::agent::world::{Simulation, Terrain};
use crate::explain::{Phrase, Tone};
use crate::model::{Behaviour, Cell, Map, Sense};
use crate::tui::theme::Chrome;
use crate::tui::widgets::Canvas;

/// How a percept is marked, and what it is called.
pub fn sign(sense: &Sense) -> (Tone, &'static str, &'static str) {
    match sense {
        Sense::Sees(_) | Sense::Reads(_) => (Tone::Good, "", "seen"),
        Sense::Hears(_) => (Tone::Notice, "♪", "heard"),
        Sense::Smells(_) => (Tone::H, "~", "smelt"),
        Sense::Remembers => (Tone::G, "?", "remembered"),
    }
}

/// Cells are two columns wide where there is room, which makes them square. A map that does not
/// fit follows the agent.
pub fn draw(now: &Simulation, canvas: &mut Canvas<'_>, area: Rect) {
    let Some(map) = &now.mind.compiled.behaviour().map else { return };
    let Some(terrain) = &now.world.terrain else { return };
    let is_wide = 2 * map.width <= area.width.into();
    let window = |centre: i32, size: usize, room: u16| {
        let length = size.min(room.into()) as i32;
        let first = (centre - length / 2).clamp(0, size as i32 - length);
        first..first + length
    };
    let (agent_x, agent_y) = map.position(terrain.agent);
    let columns = window(agent_x, map.width, area.width);
    let (rows, width) = (window(agent_y, map.height(), area.height), 1 + u16::from(is_wide));
    let left = area.x + (area.width - columns.len() as u16 * width) / 2;
    for (y, row) in rows.zip(area.rows()) {
        for (x, column) in columns.clone().zip((left..).step_by(width.into())) {
            let place = Rect { x: column, width, ..row };
            let Some(cell) = map.floor(x, y) else {
                canvas.text(place, &"▓".repeat(width.into()).into());
                canvas.shade(place, Chrome::Border);
                continue;
            };
            let phrase = match look(now, map, terrain, cell) {
                (tone, '·', "") if canvas.is_ascii() => tone.of("."),
                (tone, mark, sign) if is_wide || sign.is_empty() => {
                    tone.of(format!("{mark}{sign}"))
                }
                (tone, _, sign) => tone.of(sign),
            };
            canvas.text(place, &phrase);
        }
    }
}

pub fn legend(behaviour: &Behaviour) -> Phrase {
    let signs = behaviour.sensors.iter().map(|sensor| sign(&sensor.sense));
    let marked = signs.filter(|(_, sign, _)| !sign.is_empty());
    Phrase::join(marked.map(|(tone, sign, word)| tone.of(sign) + Tone::Faint.of(word)), " ")
}

/// A cell's mark, and the sign of how it is perceived.
fn look(now: &Simulation, map: &Map, terrain: &Terrain, cell: Cell) -> (Tone, char, &'static str) {
    let mut percepts = now.mind.context.things().filter(|percept| percept.cell == cell);
    if cell == terrain.agent {
        (Tone::Accent, '@', "")
    } else if let Some(percept) = percepts.next() {
        let (tone, sign, _) = sign(&now.mind.compiled.behaviour().sensors[percept.sensor].sense);
        let kind = &map.kinds[percept.kind];
        (if sign.is_empty() && kind.chases > 0 { Tone::Bad } else { tone }, kind.mark, sign)
    } else if let Some(thing) = terrain.things.iter().find(|thing| thing.cell == cell) {
        (Tone::Faint, map.kinds[thing.kind].mark, "")
    } else if now.world.destination() == Some(cell) {
        (Tone::Accent, '×', "")
    } else if now.world.sight().is_some_and(|range| is_in_sight(map, terrain.agent, cell, range)) {
        (Tone::Faint, '·', "")
    } else {
        (Tone::Plain, ' ', "")
    }
}
