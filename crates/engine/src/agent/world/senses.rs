//! The sensors that a scenario declares.

use rand::{Rng, RngExt};

use super::terrain::Thing;
use super::{Environment, Terrain};
use crate::agent::mind::{MapScan, Percept, PerceptionContext, SensorReading, SensorReports};
use crate::agent::routes::{is_in_sight, straight_distance};
use crate::model::{Cell, Map, Sense, SensorSpec};

/// A sound or a smell is placed wrongly by up to one cell in this many.
const CELLS_PER_ERROR: f64 = 4.0;

impl Environment {
    /// A variable that no sensor reads is simply known.
    pub(super) fn read_variables(&self, reports: &mut SensorReports) {
        let task = &self.compiled.task;
        for variable in &self.compiled.variables {
            let sensors = task.behaviour.sensors.iter().zip(&self.is_switched_off);
            let reads_it = |sense: &Sense| matches!(sense, Sense::Reads(all) if all.contains(&variable.symbol));
            let mut readers = sensors.filter(|(sensor, _)| reads_it(&sensor.sense)).peekable();
            let lifetime = match readers.peek() {
                None => Some(f64::INFINITY),
                Some(_) => readers.find(|(_, is_off)| !**is_off).map(|(sensor, _)| sensor.lifetime),
            };
            let Some(lifetime) = lifetime else { continue };
            let value = task.value_of(&self.truth, variable);
            reports.readings.push(SensorReading { variable: variable.clone(), value, lifetime });
        }
    }

    /// How far the agent can see with the sensors that are on.
    pub fn sight(&self) -> Option<f64> {
        let sensors = self.compiled.behaviour().sensors.iter().zip(&self.is_switched_off);
        let range = |(sensor, is_off): (&SensorSpec, &bool)| match sensor.sense {
            Sense::Sees(range) if !is_off => Some(range),
            _ => None,
        };
        sensors.filter_map(range).reduce(f64::max)
    }

    pub(super) fn scan(&mut self, context: &PerceptionContext) -> Option<MapScan> {
        let (sight, behaviour) = (self.sight(), self.compiled.behaviour());
        let (terrain, map) = (self.terrain.as_mut()?, behaviour.map.as_ref()?);
        let mut percepts = Vec::new();
        let sensors = behaviour.sensors.iter().enumerate();
        for (sensor, SensorSpec { sense, .. }) in
            sensors.filter(|&(id, _)| !self.is_switched_off[id])
        {
            percepts.extend(terrain.things.iter().filter_map(|thing| {
                let (cell, strength) = terrain.detect(map, sense, sight, thing, &mut self.rng)?;
                let Thing { id: thing, kind, .. } = *thing;
                Some(Percept { sensor, thing, kind, cell, strength, sensed_at: 0.0, distance: 0.0 })
            }));
        }
        let mut missing = std::mem::take(&mut terrain.taken);
        let is_refuted = |old: &&Percept| {
            !percepts.iter().any(|new| new.thing == old.thing)
                && matches!(behaviour.sensors[old.sensor].sense, Sense::Sees(_) | Sense::Remembers)
                && is_in_sight(map, terrain.agent, old.cell, sight.unwrap_or(0.0))
        };
        missing.extend(context.things().filter(is_refuted).map(|old| old.thing));
        Some(MapScan { steps: terrain.steps.clone(), percepts, missing })
    }
}

impl Terrain {
    /// Where a sense places a thing, and how strongly. Walls stop sight, sound passes through
    /// them, and smell goes round. What is seen is remembered.
    fn detect(
        &self,
        map: &Map,
        sense: &Sense,
        sight: Option<f64>,
        thing: &Thing,
        rng: &mut impl Rng,
    ) -> Option<(Cell, f64)> {
        let (kind, straight) =
            (&map.kinds[thing.kind], straight_distance(map, self.agent, thing.cell));
        let look = |range| {
            is_in_sight(map, self.agent, thing.cell, range)
                .then_some((thing.cell, 1.0 - straight / range))
        };
        let (distance, range) = match *sense {
            Sense::Reads(_) => return None,
            Sense::Sees(range) => return look(range),
            Sense::Remembers => return look(sight?),
            Sense::Hears(range) => (straight, range * kind.noise),
            Sense::Smells(range) => (self.steps.to(thing.cell)?.into(), range * kind.odour),
        };
        (range > 0.0 && distance <= range)
            .then(|| (self.guess(map, thing.cell, distance, rng), 1.0 - distance / range))
    }

    /// A cell near the true one, and on the same side of any wall.
    fn guess(&self, map: &Map, cell: Cell, distance: f64, rng: &mut impl Rng) -> Cell {
        let (error, (x, y)) = ((distance / CELLS_PER_ERROR) as i32, map.position(cell));
        let guess =
            map.floor(x + rng.random_range(-error..=error), y + rng.random_range(-error..=error));
        guess.filter(|&guess| is_in_sight(map, cell, guess, f64::INFINITY)).unwrap_or(cell)
    }
}
