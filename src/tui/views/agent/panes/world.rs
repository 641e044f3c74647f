//! The true state of the world: the map, if there is one, and the variables.

use ratatui::layout::Rect;

use super::{AgentSlot, fact, map, meter};
use crate::agent::mind::CompiledAgent;
use crate::agent::world::Simulation;
use crate::explain::{Phrase, Tone};
use crate::model::{Sort, Variable, World};
use crate::source::text::number;
use crate::tui::widgets::{Canvas, flow};

/// A longer map scrolls with the agent.
const TALLEST_MAP: usize = 11;
const LONGEST_GAUGE: usize = 40;

pub fn rows(compiled: &CompiledAgent, width: u16) -> (usize, usize) {
    let height = compiled.behaviour().map.as_ref().map_or(0, |map| map.height());
    let start = &compiled.task.initial;
    let [brief, full] =
        [false, true].map(|has_gauges| lines(compiled, start, start, width, has_gauges).len());
    let least = if height > 0 { brief.min(3) } else { full.clamp(1, 7) };
    (height.min(TALLEST_MAP) + least, height + usize::from(height > 0) + full)
}

pub fn draw(now: &Simulation, canvas: &mut Canvas<'_>, slot: &AgentSlot<'_>) {
    let (compiled, truth) = (&now.mind.compiled, &now.world.truth);
    let inside = slot.open(canvas, "World", map::legend(compiled.behaviour()));
    // A belief that is about to be updated by a sensor is not shown as mistaken.
    let is_unread = |variable: &&Variable| {
        !now.mind.reports.readings.iter().any(|reading| reading.variable == **variable)
    };
    let mut belief = truth.clone();
    for variable in compiled.variables.iter().filter(is_unread).filter(|_| now.mind.position > 0) {
        let believed = compiled.task.value_of(&now.mind.belief, variable);
        compiled.task.assign(&mut belief, variable.clone(), believed);
    }
    let map_height = compiled.behaviour().map.as_ref().map_or(0, |map| map.height());
    let room = usize::from(inside.height);
    let lines = |has_gauges| lines(compiled, truth, &belief, inside.width, has_gauges);
    let full = lines(true);
    let lines = if map_height + full.len() <= room { full } else { lines(false) };
    let drawn = map_height.min(room - lines.len().min(room / 4)) as u16;
    map::draw(now, canvas, Rect { height: drawn, ..inside });
    let skip = drawn + u16::from(drawn > 0 && usize::from(drawn) + lines.len() < room);
    let below = Rect { y: inside.y + skip, height: inside.height - skip, ..inside };
    canvas.scrolled(below, slot.scroll, &lines);
}

/// With gauges, each number that has a range gets a line of its own.
fn lines(
    compiled: &CompiledAgent,
    truth: &World,
    belief: &World,
    width: u16,
    has_gauges: bool,
) -> Vec<Phrase> {
    let task = &compiled.task;
    let names: Vec<_> =
        compiled.variables.iter().map(|variable| task.show_variable(variable)).collect();
    let range = |variable: &Variable| task.symbols[variable.symbol].range.filter(|_| has_gauges);
    let gauged =
        names.iter().zip(&compiled.variables).filter(|(_, variable)| range(variable).is_some());
    let widest = gauged.map(|(name, _)| Phrase::from(name).width()).max().unwrap_or(0) + 1;
    let (mut gauges, mut others) = (Vec::new(), Vec::new());
    for (variable, name) in compiled.variables.iter().zip(&names) {
        let symbol = &task.symbols[variable.symbol];
        let show = |value: f64| match symbol.range {
            Some((low, high)) if high - low <= 1.0 || value.fract() != 0.0 => format!("{value:.2}"),
            _ => task.show_value(Some(symbol.sort), value),
        };
        let [value, believed] = [truth, belief].map(|world| task.value_of(world, variable));
        let (shown, believed) = (show(value), show(believed));
        let misbelief = (shown != believed).then(|| format!(" (believes {believed})"));
        let (shown, misbelief) =
            (Tone::Strong.of(shown), Tone::Notice.of(misbelief.unwrap_or_default()));
        match (range(variable), symbol.sort) {
            (Some((low, high)), _) => {
                let figure = shown.padded(number(high).len().max(4)) + misbelief;
                let room = usize::from(width).saturating_sub(widest + 1 + figure.width());
                let bar = meter((value - low) / (high - low), room.min(LONGEST_GAUGE), Tone::G);
                gauges.push(Phrase::from(name).padded(widest) + bar + " " + figure);
            }
            (_, Sort::Truth) => others.push(fact(name, value == 1.0) + misbelief),
            _ => others.push(Phrase::from(format!("{name} ")) + shown + misbelief),
        }
    }
    gauges.extend(flow(others, width, has_gauges));
    gauges
}
