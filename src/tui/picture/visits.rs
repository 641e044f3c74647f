//! The search nodes at each place of a picture.

use rustc_hash::FxHashMap;

use super::node_picture::trail;
use crate::explain::SearchViewModel;
use crate::model::{Action, ObjectId, Places, Role, Task, Whereabouts};
use crate::search::{NodeId, Strategy};
use crate::timeline::{NodeStatus, Timeline};
use crate::tui::platform::Instant;
use crate::tui::shell::FRAME;

/// A place is judged by this many of its first nodes and of its latest, to keep a frame quick.
const SAMPLE: usize = 256;

pub struct Visits {
    nodes: FxHashMap<ObjectId, Vec<NodeId>>,
    sorted: u32,
    /// Actions change only the position, so each place is exactly one state.
    pub is_place_the_state: bool,
}

/// Whether a place is open or explored, at the iteration on screen.
#[derive(Clone, Copy)]
pub struct PlaceStatus {
    /// Some node here is waiting to be popped.
    pub is_open: bool,
    /// Some node here has been popped.
    pub is_explored: bool,
    /// Only a place that stands for one state has one f.
    pub f: Option<f64>,
}

impl Visits {
    pub fn new(task: &Task, trail: Option<&Whereabouts>) -> Self {
        let read =
            trail.map(|(Whereabouts::At(expr) | Whereabouts::Wherever(expr))| expr.symbols());
        let changed = task.actions.iter().flat_map(Action::assignments).map(|change| change.symbol);
        let mut changed = changed.filter(|&symbol| task.symbols[symbol].role == Role::State);
        let is_place_the_state =
            read.is_some_and(|read| changed.all(|symbol| read.contains(&symbol)));
        Self { nodes: FxHashMap::default(), sorted: 0, is_place_the_state }
    }

    /// Says whether there was anything to do.
    pub fn catch_up(&mut self, view_model: &SearchViewModel, places: &Places) -> bool {
        let (timeline, started, before) = (&view_model.timeline, Instant::now(), self.sorted);
        while places.trail.is_some() && self.sorted < timeline.node_count() {
            let node = NodeId(self.sorted);
            if let Some(place) = place_of(view_model, places, node) {
                self.nodes.entry(place).or_default().push(node);
            }
            self.sorted += 1;
            if self.sorted.is_multiple_of(64) && started.elapsed() > FRAME / 2 {
                break;
            }
        }
        self.sorted > before
    }

    pub fn at(&self, timeline: &Timeline, place: ObjectId) -> Option<PlaceStatus> {
        let nodes = self.nodes.get(&place)?;
        let nodes = &nodes[..nodes.partition_point(|node| node.0 < timeline.node_count())];
        let nodes = &nodes[nodes.partition_point(|&node| node < timeline.root())..];
        let is_kept = |&&node: &&NodeId| {
            !matches!(timeline.status(node), NodeStatus::Dropped | NodeStatus::Pruned)
        };
        let &last = nodes.iter().rev().take(SAMPLE).find(is_kept)?;
        let recent = || nodes.iter().rev().take(SAMPLE).copied();
        let is_popped = |&node: &NodeId| timeline.popped_by_now(node).is_some();
        // A tree search has no map to name the best node.
        let cheapest = || recent().min_by(|&a, &b| timeline.g(a).total_cmp(&timeline.g(b)));
        let is_walk = timeline.run().search.rules().strategy == Strategy::Lrta;
        let best = || timeline.best(last).or_else(cheapest).filter(|_| !is_walk).unwrap_or(last);
        Some(PlaceStatus {
            is_open: recent().any(|node| timeline.status(node) == NodeStatus::Open),
            is_explored: nodes.iter().take(SAMPLE).any(is_popped)
                || recent().any(|node| is_popped(&node)),
            f: self.is_place_the_state.then(|| timeline.f(best())),
        })
    }

    /// The h that LRTA* has for a place by now, in this trial or an earlier one.
    pub fn learned_h(&self, timeline: &Timeline, place: ObjectId) -> Option<f64> {
        (timeline.run().search.rules().strategy == Strategy::Lrta).then_some(())?;
        let nodes = self.nodes.get(&place)?;
        let so_far = &nodes[..nodes.partition_point(|node| node.0 < timeline.node_count())];
        so_far.iter().rev().take(SAMPLE).map(|&node| timeline.h(node)).reduce(f64::max)
    }
}

pub fn place_of(view_model: &SearchViewModel, places: &Places, node: NodeId) -> Option<ObjectId> {
    let timeline = &view_model.timeline;
    trail(view_model.task(), places, &timeline.run().space.values(timeline.nodes().state(node)))
}
