//! What the user can do to the world. It takes effect at once, and is sensed in the next tick.

use super::AgentView;
use crate::agent::world::Simulation;
use crate::explain::Phrase;
use crate::goap;
use crate::model::Disturbance;
use crate::sort::StableSort;
use crate::source::Source;
use crate::tui::playback::Plays;
use crate::tui::popups::{Menu, MenuItem, Prompt};
use crate::tui::shell::Context;

pub fn ask(view: &mut AgentView, cx: &mut Context<'_>) {
    view.interrupt();
    let Simulation { mind, world } = &view.history.now;
    let behaviour = mind.compiled.behaviour();
    let mut events: Vec<_> = behaviour.events.iter().enumerate().collect();
    events.stable_sort_by_key(|(_, event)| !event.is_only_on_request);
    let events = events.into_iter();
    let events =
        events.filter_map(|(at, it)| Some(choice(it.about.clone()?, Disturbance::Event(at))));
    let mut choices = vec![MenuItem::new([Phrase::from("Change a value…")], ask_for_value)];
    choices.extend(events);
    choices.push(choice("Interrupt the plan".into(), Disturbance::Interrupt));
    let sensors = behaviour.sensors.iter().zip(&world.is_switched_off).enumerate();
    for (index, (sensor, &is_off)) in sensors {
        let what = format!("Switch {} {}", sensor.name, if is_off { "on" } else { "off" });
        choices.push(choice(what, Disturbance::Switch(index)));
    }
    cx.open(Menu::new("Disturb the world", choices));
}

fn choice(what: String, disturbance: Disturbance) -> MenuItem {
    MenuItem::new([Phrase::from(what)], move |view: &mut AgentView, _| view.disturb(&disturbance))
}

fn ask_for_value(view: &mut AgentView, cx: &mut Context<'_>) {
    let Simulation { mind, world } = &view.history.now;
    let task = &mind.compiled.task;
    let example = mind.compiled.variables.first().map(|variable| {
        let value = task.value_of(&world.truth, variable);
        let value = task.show_value(Some(task.symbols[variable.symbol].sort), value);
        format!(", as in {} = {}", task.show_variable(variable), value.replace(' ', "_"))
    });
    let hint = format!("A variable of the world and its new value{}.", example.unwrap_or_default());
    cx.open(Prompt::new("Change a value", set_value).with_hint(hint));
}

fn set_value(view: &mut AgentView, text: &str, _: &mut Context<'_>) -> Result<(), String> {
    let task = view.mind().compiled.task.clone();
    let (variable, value) =
        goap::setting(&task, &Source::new("value", text)).map_err(|error| error.summary())?;
    let name = task.show_variable(&variable);
    if task.behaviour.is_internal(variable.symbol) {
        return Err(format!("The agent works {name} out for itself. Change what it follows from."));
    }
    view.disturb(&Disturbance::Set(variable, value));
    Ok(())
}

impl AgentView {
    fn disturb(&mut self, disturbance: &Disturbance) {
        self.history.disturb(disturbance);
        self.failure = None;
    }
}
