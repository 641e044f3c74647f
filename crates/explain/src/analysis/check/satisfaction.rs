//! A satisfaction on another scale than 0 to 1, such as health from 0 to 100.

use crate::model::Task;
use crate::source::Diagnostic;
use crate::source::text::number;

/// An author may well let a satisfaction overshoot, as `gold / 10` does, since it is clamped. This
/// far outside, it is on another scale.
const FAR: f64 = 3.5;

pub fn off_the_scale(task: &Task) -> impl Iterator<Item = Diagnostic> {
    let at_ends = |is_high: bool| {
        let mut world = task.initial.clone();
        for (variable, _) in task.initial.iter() {
            let Some((low, high)) = task.symbols[variable.symbol].range else { continue };
            world.insert(variable.clone(), if is_high { high } else { low });
        }
        world
    };
    // The start, and the states with every number at one end of its range.
    let worlds =
        task.behaviour.is_agent().then(|| [at_ends(true), at_ends(false), task.initial.clone()]);
    task.behaviour.goals.iter().filter_map(move |goal| {
        let written = &goal.satisfaction;
        let mut ends = worlds.iter().flatten().map(|world| task.value(written, world));
        let value = ends.find(|value| !(-FAR..=1.0 + FAR).contains(value) && value.is_finite())?;
        let message = format!(
            "the satisfaction of `{}` can be {}, but it is read from 0 to 1",
            goal.name,
            number(value)
        );
        let threshold = number(task.behaviour.planning.threshold);
        let help = format!(
            "the goal counts as met from {threshold} up; divide by the full value, as in `hp / 100`"
        );
        Some(written.span.warning(message).with_help(help))
    })
}
