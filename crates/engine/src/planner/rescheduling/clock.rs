//! Schedules steps one after another, quickly and with no separations.

use std::sync::Arc;

use crate::ground::{FactId, Num};
use crate::limits::{self, Halt};
use crate::model::{Access, Binding, Footprints, Touch};
use crate::space::ForwardSpace;

/// For each variable: reads, writes that commute, and other writes.
const KINDS: u32 = 3;

/// What each of a space's operators waits for, and holds up.
pub struct Clock {
    space: Arc<ForwardSpace>,
    operators: Vec<Waits>,
    variable_of: Vec<Option<u32>>,
    goals: Vec<u32>,
    slots: usize,
}

struct Waits {
    duration: Num,
    /// Slots, each with whether it is the end that waits for it, or stamps it.
    after: Vec<(u32, bool)>,
    stamps: Vec<(u32, bool)>,
}

/// A schedule so far.
#[derive(Clone, Default)]
pub struct Stamps {
    /// For each slot, its latest time, and the step that has that.
    latest: Vec<(f32, u32)>,
    steps: u32,
    pub makespan: f32,
}

impl Clock {
    pub fn new(space: &Arc<ForwardSpace>) -> Result<Self, Halt> {
        let (ground, task) = (space.ground(), &*space.ground().task);
        let (mut numbering, mut operators) = (Footprints::new(task), Vec::new());
        for call in space.operators().iter().map(|&id| &ground.operators[id].call) {
            limits::spend(32)?;
            let (footprint, timing) =
                (numbering.of(call), task.actions[call.action].timing.as_ref());
            let duration =
                timing.map(|it| ground.bound_number(&it.duration, &Binding::of(&call.args)));
            let mut waits = Waits {
                duration: duration.unwrap_or(Ok(Num::Const(0.0)))?,
                after: Vec::new(),
                stamps: Vec::new(),
            };
            footprint.start.iter().for_each(|&touch| waits.add(touch, [false; 2]));
            footprint.held.iter().for_each(|&it| waits.add((it, Access::Read), [false, true]));
            footprint.end.iter().for_each(|&touch| waits.add(touch, [true; 2]));
            waits.after.sort_unstable();
            waits.after.dedup_by_key(|it| it.0);
            operators.push(waits);
        }
        let goals = numbering.of_condition(&task.goal).iter().map(|it| it.0).collect();
        let variable_of =
            ground.variables.facts.iter().map(|it| numbering.number_of(&it.variable)).collect();
        let slots = numbering.variables().len() * KINDS as usize;
        Ok(Self { space: space.clone(), operators, variable_of, goals, slots })
    }

    pub fn empty(&self) -> Stamps {
        Stamps { latest: vec![(0.0, u32::MAX); self.slots], ..Stamps::default() }
    }

    pub fn duration(&self, operator: usize, state: &[u64]) -> f32 {
        self.operators[operator].duration.value(&self.space.layout().view(state)).max(0.0) as f32
    }

    /// Returns the step's start, and the step that it waits for.
    pub fn place(
        &self,
        stamps: &mut Stamps,
        operator: usize,
        duration: f32,
    ) -> (f32, Option<usize>) {
        let (waits, offset) =
            (&self.operators[operator], |is_end| if is_end { duration } else { 0.0 });
        let (mut start, mut blocker) = (0.0, None);
        for &(slot, is_end) in &waits.after {
            let (time, step) = stamps.latest[slot as usize];
            if time - offset(is_end) > start {
                (start, blocker) = (time - offset(is_end), Some(step as usize));
            }
        }
        for &(slot, is_end) in &waits.stamps {
            let latest = &mut stamps.latest[slot as usize];
            if start + offset(is_end) >= latest.0 {
                *latest = (start + offset(is_end), stamps.steps);
            }
        }
        (stamps.steps, stamps.makespan) = (stamps.steps + 1, stamps.makespan.max(start + duration));
        (start, blocker)
    }

    /// When a fact last changed.
    pub fn ready(&self, stamps: &Stamps, fact: FactId) -> f32 {
        self.variable_of[fact].map_or(0.0, |variable| stamps.written(variable))
    }

    /// When a goal is met, on average. It tells apart schedules of one length.
    pub fn mean_goal_time(&self, stamps: &Stamps) -> f32 {
        self.goals.iter().map(|&it| stamps.written(it)).sum::<f32>()
            / self.goals.len().max(1) as f32
    }

    pub fn slots(&self) -> usize {
        self.slots
    }
}

impl Waits {
    /// `waits` and `stamps` say whether it is the end that does so.
    fn add(&mut self, (variable, access): Touch, [waits, stamps]: [bool; 2]) {
        let kind = match access {
            Access::Read => 0,
            Access::Add | Access::Increase => 1,
            Access::Delete | Access::Assign => 2,
        };
        let others = (0..KINDS).filter(|&other| other != kind || kind == 2);
        self.after.extend(others.map(|other| (variable * KINDS + other, waits)));
        self.stamps.push((variable * KINDS + kind, stamps));
    }
}

impl Stamps {
    fn written(&self, variable: u32) -> f32 {
        let writes = &self.latest[(variable * KINDS) as usize..][1..KINDS as usize];
        writes[0].0.max(writes[1].0)
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.latest.clone_from(&other.latest);
        (self.steps, self.makespan) = (other.steps, other.makespan);
    }
}
