//! A small state space in full, for a sheet to print. It is listed from the task, and not from the
//! search, so that it tells nothing of what the search visits.

use super::rules::Conventions;
use super::states::StateNames;
use crate::limits::Limits;
use crate::model::{ObjectId, Picture};
use crate::planner::{GroundTask, Run};
use crate::sort::StableSort;
use crate::space::{Space, StateGraph};

const MOST_STATES: usize = 100;
/// More than anyone would do by hand.
const MOST_ITERATIONS: u64 = 1000;

/// A task whose states each have a name of their own.
pub struct Graph {
    /// The start comes first.
    pub nodes: Vec<Vertex>,
}

pub struct Vertex {
    pub name: String,
    pub place: ObjectId,
    pub is_goal: bool,
    /// Absent if the search has no use for it, or estimates subgoals instead.
    pub h: Option<f64>,
    /// The nodes that it leads to, with the costs, in the order written.
    pub edges: Vec<(usize, f64)>,
}

impl Graph {
    /// A maze counts as none, since its board and its moves state it better than its edges would.
    pub fn of(run: &Run, conventions: &Conventions) -> Option<Self> {
        let task = &run.space.ground().task;
        if matches!(task.presentation.picture, Some(Picture::Board(_))) || task.terrain.is_some() {
            return None;
        }
        let (label, states) = (task.presentation.state_name.as_ref()?, states(&*run.space)?);
        let needs_h = conventions.heuristic.is_some() && run.backward.is_none();
        let estimates = needs_h.then(|| estimate_each(run, &states)).flatten();
        let mut nodes: Vec<Vertex> = Vec::new();
        for node in states.graph.node_indices() {
            let values = run.space.values(states.state(node));
            let place = ObjectId::from_value(task.value(label, &values))?;
            if nodes.iter().any(|other| other.place == place) {
                return None;
            }
            nodes.push(Vertex {
                name: task.objects[place].name.clone(),
                place,
                is_goal: states.graph[node],
                h: estimates.as_ref().map(|estimates| estimates[node.index()]),
                edges: states.exits(node),
            });
        }
        Some(Self { nodes })
    }

    pub fn has_estimates(&self) -> bool {
        self.nodes[0].h.is_some()
    }
}

/// The h of every state or subgoal, in alphabetical order, if there are few.
pub fn estimate_table(run: &Run, names: &StateNames) -> Option<Vec<(String, f64)>> {
    let states = states(run.search.space())?;
    let labels =
        states.graph.node_indices().map(|it| names.state(run, states.state(it)).to_string());
    let mut rows = Vec::from_iter(labels.zip(estimate_each(run, &states)?));
    rows.stable_sort_by(|a, b| a.0.cmp(&b.0));
    rows.dedup();
    Some(rows)
}

fn states(space: &dyn Space) -> Option<StateGraph> {
    let mut states = StateGraph::new(space);
    while !states.is_complete() && states.graph.node_count() <= MOST_STATES {
        states.expand_next(space).ok()?;
    }
    (states.graph.node_count() <= MOST_STATES).then_some(states)
}

/// A heuristic may remember what it was asked, so this asks that of another run. That one searches
/// first, since the landmark count of a state depends on the path that reached it.
fn estimate_each(run: &Run, states: &StateGraph) -> Option<Vec<f64>> {
    let ground_task = GroundTask::of(&run.space);
    let mut twin = ground_task.start(run.config.clone(), &mut ()).ok()?;
    twin.advance(&Limits { iterations: Some(MOST_ITERATIONS), ..Limits::default() });
    let heuristic = twin.search.heuristic_mut();
    Some(states.graph.node_indices().map(|node| heuristic.estimate(states.state(node))).collect())
}
