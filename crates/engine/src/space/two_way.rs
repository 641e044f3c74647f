//! The space of a bidirectional search: each state twice, once as reached from the start and once
//! as leading to a goal. A last word says which.

use std::sync::Arc;

use petgraph::Incoming;
use petgraph::visit::EdgeRef;

use super::walk::{Position, Walk};
use super::{ForwardSpace, Space, StateGraph, Successors};
use crate::ground::OperatorId;
use crate::limits::Halt;
use crate::source::{Diagnostic, Error};

/// The room for listing the states, to find their predecessors.
const MOST_MEGABYTES: usize = 96;

pub struct TwoWaySpace {
    forward: Arc<ForwardSpace>,
    /// Every state that the start reaches. A terrain knows its predecessors without.
    states: Option<StateGraph>,
    start: Vec<u64>,
    goals: Vec<Vec<u64>>,
}

impl TwoWaySpace {
    pub fn new(forward: Arc<ForwardSpace>) -> Result<Self, Halt> {
        let on = |side, state: &[u64]| [state, &[side]].concat();
        let target = || {
            let (position, _) = (Position::of(forward.layout())?, forward.walk()?);
            let [x, y] = position.target(forward.goals());
            let goal = Walk::state(position.terrain.square([x?, y?])?);
            forward.is_goal(&goal).then_some(goal)
        };
        let start = on(0, forward.start());
        if let Some(goal) = target() {
            return Ok(Self { forward, states: None, start, goals: vec![on(1, &goal)] });
        }
        let states = StateGraph::explore(&*forward, MOST_MEGABYTES << 20)?;
        if !states.is_complete() {
            let message = "this task has too many states for `bidirectional`, which lists them to find their predecessors";
            let help = "`backward` searches from the goal without listing them";
            return Err(Diagnostic::error(message).with_help(help).into());
        }
        let goals = states.graph.node_indices().filter(|&it| states.graph[it]);
        let goals = goals.map(|it| on(1, states.state(it))).collect();
        Ok(Self { forward, states: Some(states), start, goals })
    }

    /// Whether a state of this space is on the goal's side.
    pub fn is_backward(state: &[u64]) -> bool {
        state.last() == Some(&1)
    }

    /// The same state on the other side.
    pub fn twin(state: &[u64]) -> Vec<u64> {
        let (plain, side) = state.split_at(state.len() - 1);
        [plain, &[1 - side[0]]].concat()
    }
}

impl Space for TwoWaySpace {
    fn start(&self) -> &[u64] {
        &self.start
    }

    fn far_roots(&self) -> &[Vec<u64>] {
        &self.goals
    }

    fn key_words(&self) -> usize {
        self.start.len()
    }

    /// It ends where the sides meet.
    fn is_goal(&self, _: &[u64]) -> bool {
        false
    }

    fn successors(&self, state: &[u64], successors: &mut Successors) -> Result<(), Error> {
        let (plain, mut found) = (&state[..state.len() - 1], Successors::default());
        found.reset(plain.len());
        match (Self::is_backward(state), &self.states, self.forward.walk()) {
            (false, ..) => self.forward.successors(plain, &mut found)?,
            (_, Some(states), _) => {
                let edges = states.find(plain).map(|it| states.graph.edges_directed(it, Incoming));
                let mut edges = Vec::from_iter(edges.into_iter().flatten());
                edges.sort_unstable_by_key(|edge| (edge.weight().operator, edge.source()));
                edges.iter().for_each(|it| _ = found.push(*it.weight(), states.state(it.source())));
            }
            (_, None, walk) => walk.iter().for_each(|walk| walk.predecessors(plain, &mut found)),
        }
        successors.reset(state.len());
        for (edge, next) in found.iter_mut() {
            self.forward.complete(next);
            successors.push(edge, state)[..plain.len()].copy_from_slice(next);
        }
        Ok(())
    }

    fn name_rank(&self, state: &[u64], via: OperatorId) -> f64 {
        self.forward.name_rank(&state[..state.len() - 1], via)
    }

    fn bytes(&self) -> usize {
        self.states.as_ref().map_or(0, StateGraph::bytes)
    }
}
