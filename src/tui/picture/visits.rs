//! Which nodes the search has had at each place.

use std::time::Instant;

use rustc_hash::FxHashMap;

use super::sight::trail;
use crate::explain::Scene;
use crate::model::{ObjectId, Places};
use crate::search::NodeId;
use crate::timeline::{Standing, Timeline};
use crate::tui::shell::FRAME;

/// Of a place's nodes only this many, the latest, are searched for an open one.
const RECENT: usize = 256;

#[derive(Default)]
pub struct Visits {
    nodes: FxHashMap<ObjectId, Vec<NodeId>>,
    sorted: u32,
}

/// How a place stands at the moment on screen.
#[derive(Clone, Copy)]
pub struct Visit {
    /// Some node here is waiting to be popped.
    pub is_open: bool,
    /// Of the best open node here, or else of the latest.
    pub f: f64,
}

impl Visits {
    /// Says whether there was anything to do.
    pub fn catch_up(&mut self, scene: &Scene, places: &Places) -> bool {
        let (timeline, started, before) = (&scene.timeline, Instant::now(), self.sorted);
        while places.trail.is_some() && self.sorted < timeline.node_count() {
            let node = NodeId(self.sorted);
            if let Some(place) = place_of(scene, places, node) {
                self.nodes.entry(place).or_default().push(node);
            }
            self.sorted += 1;
            if self.sorted.is_multiple_of(64) && started.elapsed() > FRAME / 2 {
                break;
            }
        }
        self.sorted > before
    }

    pub fn at(&self, timeline: &Timeline, place: ObjectId) -> Option<Visit> {
        let nodes = self.nodes.get(&place)?;
        let nodes = &nodes[..nodes.partition_point(|node| node.0 < timeline.node_count())];
        let recent = || nodes.iter().rev().take(RECENT).copied();
        let standing = |wanted| recent().filter(move |&node| timeline.standing(node) == wanted);
        let open = standing(Standing::Open).map(|node| timeline.f(node)).reduce(f64::min);
        let latest = standing(Standing::Closed).chain(recent()).next()?;
        Some(Visit { is_open: open.is_some(), f: open.unwrap_or(timeline.f(latest)) })
    }
}

pub fn place_of(scene: &Scene, places: &Places, node: NodeId) -> Option<ObjectId> {
    let timeline = &scene.timeline;
    trail(scene.task(), places, &timeline.run().space.values(timeline.nodes().state(node)))
}
