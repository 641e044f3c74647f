//! The true remaining cost, looked up in the whole state graph.

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::{Explanation, Guarantee, Heuristic};
use crate::limits::Halt;
use crate::sort::StableSort;
use crate::source::{Diagnostic, text};
use crate::space::{ForwardSpace, StateGraph};

const MAX_BYTES: usize = 512 << 20;

pub struct Perfect {
    space: ForwardSpace,
    states: StateGraph,
    costs: Vec<f64>,
    /// Set where the states are endless, but none of them leads to a goal.
    no_plan: Option<String>,
}

pub(super) fn every_state(space: &ForwardSpace) -> Result<StateGraph, Halt> {
    let states = StateGraph::explore(space, MAX_BYTES)?;
    if !states.is_complete() {
        let count = text::plural(states.graph.node_count(), "state");
        let message = format!("`perfect` must list every state, and this task has over {count}");
        return Err(Diagnostic::error(message)
            .with_help("use `-H lmcut`, or a smaller task")
            .into());
    }
    Ok(states)
}

impl Perfect {
    pub fn new(space: &ForwardSpace) -> Result<Self, Halt> {
        let no_plan = space.disproof();
        let mut states =
            if no_plan.is_some() { StateGraph::new(space) } else { every_state(space)? };
        Ok(Self { space: space.clone(), costs: states.costs_to_goal(), states, no_plan })
    }

    fn cost(&self, node: NodeIndex) -> f64 {
        self.costs[node.index()]
    }
}

impl Heuristic for Perfect {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        let unlisted = if self.no_plan.is_some() { f64::INFINITY } else { 0.0 };
        self.states.find(state).map_or(unlisted, |node| self.cost(node))
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        if let Some(proof) = &self.no_plan {
            return Explanation::new(format!("∞, since there is no plan, {proof}"));
        }
        let Some(node) = self.states.find(state) else {
            return Explanation::new("0, since the start does not lead to this state");
        };
        let ground = self.space.ground();
        let mut edges: Vec<_> = self.states.graph.edges(node).collect();
        edges.stable_sort_by_key(|edge| edge.weight().operator);
        let rows = edges.into_iter().map(|edge| {
            let (cost, rest) = (edge.weight().cost, self.cost(edge.target()));
            let name = ground.task.show_call(&ground.operators[edge.weight().operator].call);
            [name].into_iter().chain([cost, rest, cost + rest].map(text::number)).collect()
        });
        let (cost, count) =
            (text::number(self.cost(node)), text::plural(self.costs.len(), "state"));
        Explanation::new(format!("{cost}, the true cost, from a map of all {count}"))
            .with_table(&["Next action", "Cost", "Then", "Total"], rows.collect())
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }

    fn depends_on_start(&self) -> bool {
        true
    }
}
