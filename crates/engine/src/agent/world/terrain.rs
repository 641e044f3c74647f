//! Where the agent and the things on a map really are.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::TICK_SECONDS;
use crate::agent::routes::{DistanceField, neighbours};
use crate::model::{Cell, Map};

/// The most things of one kind that may have been spawned and not yet removed.
const MAX_SPAWNED: usize = 16;

#[derive(Clone)]
pub struct Terrain {
    pub agent: Cell,
    /// Walking distances from the agent.
    pub steps: Arc<DistanceField>,
    pub things: Vec<Thing>,
    /// Removed things that will be back, with the seconds to wait.
    absent: Vec<(Thing, f64)>,
    /// Things removed within the agent's reach since it last sensed, as it cannot fail to notice.
    pub(super) taken: Vec<u64>,
    next_id: u64,
}

#[derive(Clone, Copy)]
pub struct Thing {
    pub id: u64,
    pub kind: usize,
    pub cell: Cell,
    /// Its cell on the map as drawn, where it respawns. A thing that was spawned has none.
    home: Option<Cell>,
}

impl Terrain {
    pub(super) fn new(map: &Map) -> Self {
        let thing = |(id, &(cell, kind))| Thing { id, kind, cell, home: Some(cell) };
        Self {
            agent: map.start,
            steps: Arc::new(DistanceField::from(map, map.start)),
            things: (0..).zip(&map.things).map(thing).collect(),
            absent: Vec::new(),
            taken: Vec::new(),
            next_id: map.things.len() as u64,
        }
    }

    /// The nearest reachable thing of a kind, with its distance.
    pub(super) fn nearest(&self, kind: usize) -> Option<(&Thing, u32)> {
        let of_the_kind = self.things.iter().filter(|thing| thing.kind == kind);
        let reachable = of_the_kind.filter_map(|thing| Some((thing, self.steps.to(thing.cell)?)));
        reachable.min_by_key(|&(_, steps)| steps)
    }

    /// False if the agent is there already, or the cell is unreachable.
    pub(in crate::agent) fn step_towards(&mut self, map: &Map, cell: Cell) -> bool {
        let Some(next) = self.steps.path_to_origin(map, cell).last() else { return false };
        (self.agent, self.steps) = (next, Arc::new(DistanceField::from(map, next)));
        true
    }

    /// A cell within `reach`, and at least `share` of the way to the farthest that is.
    pub(super) fn random_cell(&self, reach: u32, share: f64, rng: &mut impl Rng) -> Cell {
        let farthest = self.steps.within(reach).map(|(_, steps)| steps).max().unwrap_or(0);
        let is_far_enough =
            |&(_, steps): &(Cell, u32)| f64::from(steps) >= share * f64::from(farthest);
        let cells: Vec<_> = self.steps.within(reach).filter(is_far_enough).collect();
        cells.choose(rng).map_or(self.agent, |&(cell, _)| cell)
    }

    pub(super) fn spawn(&mut self, kind: usize, reach: u32, rng: &mut impl Rng) {
        if self.things.iter().filter(|t| t.kind == kind && t.home.is_none()).count() < MAX_SPAWNED {
            let cell = self.random_cell(reach, 1.0, rng);
            self.things.push(Thing { id: self.next_id, kind, cell, home: None });
            self.next_id += 1;
        }
    }

    pub(super) fn remove_nearest(&mut self, map: &Map, kind: usize) {
        let Some((&thing, steps)) = self.nearest(kind) else { return };
        self.things.retain(|other| other.id != thing.id);
        self.taken.extend((steps <= 1).then_some(thing.id));
        if let (Some(cell), Some(wait)) = (thing.home, map.kinds[kind].returns) {
            self.absent.push((Thing { cell, ..thing }, wait));
        }
    }

    /// Things return, chase and roam, all but the one that the agent is busy with.
    pub(super) fn move_things(&mut self, map: &Map, held: Option<u64>, rng: &mut impl Rng) {
        self.absent.iter_mut().for_each(|(_, wait)| *wait -= TICK_SECONDS);
        self.things
            .extend(self.absent.extract_if(.., |(_, wait)| *wait <= 0.0).map(|(thing, _)| thing));
        for thing in self.things.iter_mut().filter(|thing| Some(thing.id) != held) {
            let kind = &map.kinds[thing.kind];
            if !rng.random_bool(kind.speed) {
                continue;
            }
            let is_near = |steps| (1..=kind.chases).contains(&steps);
            let next = if self.steps.to(thing.cell).is_some_and(is_near) {
                self.steps.path_to_origin(map, thing.cell).nth(1)
            } else {
                let free: Vec<_> =
                    neighbours(map, thing.cell).filter(|&cell| cell != self.agent).collect();
                free.choose(rng).copied()
            };
            thing.cell = next.unwrap_or(thing.cell);
        }
    }
}
