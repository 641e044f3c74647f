//! The perception context: every sensor's reports, merged, and purged once they are stale.

use std::sync::Arc;

use ordered_float::OrderedFloat;
use rustc_hash::FxHashMap;

use crate::agent::routes::DistanceField;
use crate::model::{Cell, Map, Sense, Task, Variable, World, exact};
use crate::sort::StableSort;

/// What the sensors reported in one tick.
#[derive(Clone, Default)]
pub struct SensorReports {
    pub readings: Vec<SensorReading>,
    pub scan: Option<MapScan>,
}

#[derive(Clone)]
pub struct SensorReading {
    pub variable: Variable,
    pub value: f64,
    /// The seconds after which the variable returns to its initial value.
    pub lifetime: f64,
}

/// What was sensed of a map.
#[derive(Clone)]
pub struct MapScan {
    /// Walking distances from the agent.
    pub steps: Arc<DistanceField>,
    pub percepts: Vec<Percept>,
    /// Things that are plainly not where they were thought to be.
    pub missing: Vec<u64>,
}

/// One sensor's percept of one thing.
#[derive(Clone, Copy, Debug)]
pub struct Percept {
    pub sensor: usize,
    pub thing: u64,
    pub kind: usize,
    /// Only a guess, for a sound or a smell.
    pub cell: Cell,
    /// From 1, close by, to 0 at the edge of the sensor's range.
    pub strength: f64,
    /// This and `distance` are set when the perception context absorbs the percept.
    pub sensed_at: f64,
    pub distance: f64,
}

#[derive(Clone, Default)]
pub struct PerceptionContext {
    pub percepts: Vec<Percept>,
    /// The time at which each temporary reading expires.
    expiries: FxHashMap<Variable, f64>,
    /// How many percepts the last tick forgot.
    pub purged: usize,
}

impl PerceptionContext {
    /// Takes in a tick's reports, and writes all that is now known into `belief`.
    pub fn absorb(&mut self, task: &Task, reports: &SensorReports, now: f64, belief: &mut World) {
        for SensorReading { variable, value, lifetime } in &reports.readings {
            task.assign(belief, variable.clone(), exact::approximate(*value));
            match lifetime.is_finite() {
                true => self.expiries.insert(variable.clone(), now + lifetime),
                false => self.expiries.remove(variable),
            };
        }
        self.purged = 0;
        for (variable, _) in self.expiries.extract_if(|_, expiry| *expiry < now) {
            let at_first = task.value_of(&task.initial, &variable);
            task.assign(belief, variable, at_first);
            self.purged += 1;
        }
        if let (Some(scan), Some(map)) = (&reports.scan, &task.behaviour.map) {
            self.merge(task, map, scan, now);
            self.project(task, map, belief);
        }
    }

    fn merge(&mut self, task: &Task, map: &Map, scan: &MapScan, now: f64) {
        let source = |percept: &Percept| (percept.sensor, percept.thing);
        self.percepts.retain(|old| !scan.percepts.iter().any(|new| source(new) == source(old)));
        let before = self.percepts.len();
        self.percepts.retain(|old| {
            now - old.sensed_at <= task.behaviour.sensors[old.sensor].lifetime
                && !scan.missing.contains(&old.thing)
        });
        self.purged += before - self.percepts.len();
        self.percepts.extend(scan.percepts.iter().map(|&new| Percept { sensed_at: now, ..new }));
        for percept in &mut self.percepts {
            percept.distance = scan.steps.distance(map, percept.cell);
        }
        // Each thing's best percept comes first: the newest, and then the most exact.
        self.percepts.stable_sort_by_key(|percept| {
            let imprecision = match task.behaviour.sensors[percept.sensor].sense {
                Sense::Sees(_) | Sense::Reads(_) => 0,
                Sense::Remembers => 1,
                Sense::Hears(_) => 2,
                Sense::Smells(_) => 3,
            };
            (percept.thing, OrderedFloat(-percept.sensed_at), imprecision)
        });
    }

    fn project(&self, task: &Task, map: &Map, belief: &mut World) {
        for (kind, about) in map.kinds.iter().enumerate() {
            let mut set =
                |symbol, value| task.assign(belief, Variable::new(symbol, &[about.object]), value);
            let nearest = self.nearest(kind);
            set(map.perceives, nearest.is_some().into());
            set(map.distance, nearest.map_or(map.far(), |percept| percept.distance));
            for (index, sensor) in task.behaviour.sensors.iter().enumerate() {
                let Some(symbol) = sensor.symbol else { continue };
                let is_own = |it: &Percept| (it.sensor, it.kind) == (index, kind);
                set(symbol, self.percepts.iter().any(is_own).into());
            }
        }
    }

    /// The best percept of each thing.
    pub fn things(&self) -> impl Iterator<Item = &Percept> {
        self.percepts.chunk_by(|one, next| one.thing == next.thing).map(|percepts| &percepts[0])
    }

    pub fn nearest(&self, kind: usize) -> Option<&Percept> {
        let of_the_kind = self.things().filter(|percept| percept.kind == kind);
        of_the_kind.min_by_key(|percept| OrderedFloat(percept.distance))
    }
}
