//! Agents, run in their own worlds.

mod adventurer;
mod crowd;
mod embedded;
mod endurance;
mod goals;
mod hero;
mod learned;
mod untuned;

use std::sync::Arc;

use super::Event;
use super::mind::{CompiledAgent, PlanningOptions};
use super::world::Simulation;
use crate::Task;
use crate::model::{ActionId, GroundAction};
use crate::source::Source;

const ADVENTURER: &str = include_str!("../../../../../domains/adventurer.goap");
const HERO: &str = include_str!("../../../../../domains/hero.goap");

fn compiled(text: &str) -> Arc<CompiledAgent> {
    let task = Task::from_scenario(text).unwrap_or_else(|error| panic!("{error}"));
    CompiledAgent::new(task.0, &PlanningOptions::default()).unwrap()
}

/// With every event left out, so that only the test changes the world.
fn in_a_quiet_world(text: &str) -> Simulation {
    let mut task = Arc::unwrap_or_clone(Task::from_scenario(text).unwrap().0);
    task.behaviour.events.iter_mut().for_each(|event| event.is_only_on_request = true);
    Simulation::new(CompiledAgent::new(task.into(), &PlanningOptions::default()).unwrap(), 1)
}

impl Simulation {
    /// Takes `hp = 0.9, pet = false`.
    fn set(&mut self, settings: &str) -> &mut Self {
        let task = &self.mind.compiled.task;
        for setting in settings.split(',') {
            let (variable, value) =
                crate::goap::setting(task, &Source::new("test", setting)).unwrap();
            task.assign(&mut self.world.truth, variable, value);
        }
        self
    }

    fn believed(&self, name: &str) -> f64 {
        let task = &self.mind.compiled.task;
        let variable = crate::goap::variable(task, &Source::new("test", name)).unwrap();
        task.value_of(&self.mind.belief, &variable)
    }

    fn action(&self, name: &str) -> ActionId {
        ActionId::new(self.mind.compiled.task.actions.iter().position(|a| a.name == name).unwrap())
    }

    fn observe(&mut self, name: &str, written_cost: f64, seconds: f64) {
        let action = self.action(name);
        self.mind.knowledge.observe(&self.mind.compiled.task, action, written_cost, seconds);
    }

    fn estimate(&self, name: &str, written_cost: f64) -> f64 {
        self.mind.knowledge.cost_model(&self.mind.compiled.task, self.action(name)).of(written_cost)
    }

    fn switch_off(&mut self, name: &str) -> &mut Self {
        let sensors = &self.mind.compiled.behaviour().sensors;
        self.world.is_switched_off[sensors.iter().position(|s| s.name == name).unwrap()] = true;
        self
    }

    fn trigger(&mut self, about: &str) -> &mut Self {
        let events = &self.mind.compiled.behaviour().events;
        let index = events.iter().position(|event| event.about.as_deref() == Some(about)).unwrap();
        self.world.trigger_event(index, &self.mind.belief);
        self
    }

    fn ticks(&mut self, count: usize) -> Vec<Event> {
        let tick = |_| {
            self.run_tick().unwrap();
            self.mind.events.clone()
        };
        (0..count).flat_map(tick).collect()
    }

    /// The next tick's events: each plan as "GOAL: step, step", and each invalidation's reason.
    fn decisions(&mut self) -> Vec<String> {
        let tell = |event| match event {
            Event::Planned { goal, steps, .. } => Some(format!("{goal}: {}", steps.join(", "))),
            Event::Invalidated { reason, .. } => Some(reason),
            _ => None,
        };
        self.ticks(1).into_iter().filter_map(tell).collect()
    }

    fn names(&self, steps: &[(GroundAction, f64)]) -> Vec<String> {
        steps.iter().map(|(call, _)| self.mind.compiled.task.show_call(call)).collect()
    }
}
