//! The perception context: every sensor's reports, merged, and purged once they are stale.

use std::sync::Arc;

use ordered_float::OrderedFloat;
use rustc_hash::FxHashMap;

use crate::agent::routes::Steps;
use crate::model::{Cell, Map, Sense, Task, Variable, World, exact};

/// What the sensors reported in one tick.
#[derive(Clone, Default)]
pub struct Inbox {
    pub readings: Vec<Reading>,
    pub survey: Option<Survey>,
}

#[derive(Clone)]
pub struct Reading {
    pub variable: Variable,
    pub value: f64,
    /// The seconds after which the variable goes back to how it started.
    pub keeps: f64,
}

/// What was sensed of a map.
#[derive(Clone)]
pub struct Survey {
    /// From where the agent stands.
    pub steps: Arc<Steps>,
    pub traces: Vec<Trace>,
    /// Things that are plainly not where they were thought to be.
    pub missing: Vec<u64>,
}

/// One sensor's percept of one thing.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    pub sensor: usize,
    pub thing: u64,
    pub kind: usize,
    /// Only a guess, for a sound or a smell.
    pub cell: Cell,
    /// From 1, close by, to 0 at the edge of the sensor's range.
    pub strength: f64,
    /// The context fills in these two.
    pub sensed_at: f64,
    pub distance: f64,
}

#[derive(Clone, Default)]
pub struct Context {
    pub traces: Vec<Trace>,
    /// When each reading that can go stale will.
    expiries: FxHashMap<Variable, f64>,
    /// How many percepts the last tick forgot.
    pub purged: usize,
}

impl Inbox {
    pub fn clear(&mut self) {
        self.readings.clear();
        self.survey = None;
    }
}

impl Context {
    /// Takes in a tick's reports, and writes all that is now known into `belief`.
    pub fn absorb(&mut self, task: &Task, inbox: &Inbox, now: f64, belief: &mut World) {
        for Reading { variable, value, keeps } in &inbox.readings {
            task.assign(belief, variable.clone(), exact::approximate(*value));
            match keeps.is_finite() {
                true => self.expiries.insert(variable.clone(), now + keeps),
                false => self.expiries.remove(variable),
            };
        }
        self.purged = 0;
        for (variable, _) in self.expiries.extract_if(|_, expiry| *expiry < now) {
            let at_first = task.read(&task.initial, variable.symbol, &variable.args);
            task.assign(belief, variable, at_first);
            self.purged += 1;
        }
        if let (Some(survey), Some(map)) = (&inbox.survey, &task.behaviour.map) {
            self.merge(task, map, survey, now);
            self.project(task, map, belief);
        }
    }

    fn merge(&mut self, task: &Task, map: &Map, survey: &Survey, now: f64) {
        let source = |trace: &Trace| (trace.sensor, trace.thing);
        self.traces.retain(|old| !survey.traces.iter().any(|new| source(new) == source(old)));
        let before = self.traces.len();
        self.traces.retain(|old| {
            now - old.sensed_at <= task.behaviour.sensors[old.sensor].keeps
                && !survey.missing.contains(&old.thing)
        });
        self.purged += before - self.traces.len();
        self.traces.extend(survey.traces.iter().map(|&new| Trace { sensed_at: now, ..new }));
        for trace in &mut self.traces {
            trace.distance = survey.steps.distance(map, trace.cell);
        }
        // Each thing's best percept comes first: the newest, and then the most exact.
        self.traces.sort_by_key(|trace| {
            let vagueness = match task.behaviour.sensors[trace.sensor].sense {
                Sense::Sees(_) | Sense::Reads(_) => 0,
                Sense::Remembers => 1,
                Sense::Hears(_) => 2,
                Sense::Smells(_) => 3,
            };
            (trace.thing, OrderedFloat(-trace.sensed_at), vagueness)
        });
    }

    fn project(&self, task: &Task, map: &Map, belief: &mut World) {
        for (kind, about) in map.kinds.iter().enumerate() {
            let mut set =
                |symbol, value| task.assign(belief, Variable::new(symbol, &[about.object]), value);
            let nearest = self.nearest(kind);
            set(map.perceives, nearest.is_some().into());
            set(map.distance, nearest.map_or(map.far(), |trace| trace.distance));
            for (index, sensor) in task.behaviour.sensors.iter().enumerate() {
                let Some(symbol) = sensor.symbol else { continue };
                set(symbol, self.traces.iter().any(|t| (t.sensor, t.kind) == (index, kind)).into());
            }
        }
    }

    /// The best percept of each thing.
    pub fn things(&self) -> impl Iterator<Item = &Trace> {
        self.traces.chunk_by(|one, next| one.thing == next.thing).map(|traces| &traces[0])
    }

    pub fn nearest(&self, kind: usize) -> Option<&Trace> {
        let of_the_kind = self.things().filter(|trace| trace.kind == kind);
        of_the_kind.min_by_key(|trace| OrderedFloat(trace.distance))
    }
}
