//! The goal, the achievers of each of its conditions, and their preconditions in turn.
//!
//! The graph is the same in every state. [`ActionGraph::marks`] gives each node its status in one.

mod achievers;
mod build;
mod outline;
#[cfg(test)]
mod tests;

use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};

pub use outline::OutlineRow;

use crate::explain::obstacle::show_refusal;
use crate::ground::{Cond, Grounding};
use crate::model::{Binding, GroundAction, Refusal, World};
use crate::source::Span;

pub struct ActionGraph {
    ground: Grounding,
    /// Edges lead from the goal and from actions to their conditions, and from those to actions.
    pub graph: DiGraph<GraphNode, ()>,
}

pub struct GraphNode {
    pub label: String,
    pub kind: NodeKind,
    pub span: Span,
    /// For a condition with no achiever to show, although some effect works towards it: why that
    /// is of no use.
    pub why_dead: Option<String>,
}

pub enum NodeKind {
    Goal,
    Condition(Cond),
    Action(GroundAction),
}

/// A node's status in one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NodeMark {
    /// A condition that is true, a goal whose conditions all are, or an action that applies.
    Met,
    Unmet,
    /// Unreachable from this state, even in the delete relaxation.
    Dead,
}

impl ActionGraph {
    pub fn root(&self) -> NodeIndex {
        NodeIndex::new(0)
    }

    /// A node's children, in the order written.
    pub fn children(&self, node: NodeIndex) -> Vec<NodeIndex> {
        let mut children: Vec<_> = self.graph.neighbors(node).collect();
        children.reverse();
        children
    }

    /// Each node's mark in a state, by index. A node is dead if the delete relaxation misses it.
    pub fn marks(&self, world: &World) -> Vec<NodeMark> {
        let (graph, Grounding { task, variables, .. }) = (&self.graph, &self.ground);
        let mut state = variables.valuation(task, world);
        let facts = variables.facts.iter().zip(&mut state.facts);
        for (fact, holds) in facts.filter(|(fact, _)| fact.is_derived) {
            *holds = task.value_of(world, &fact.variable) == 1.0;
        }
        let is_true = |node: NodeIndex| matches!(&graph[node].kind, NodeKind::Condition(c) if c.holds(&state));
        // How many more of a node's children must be reached before it is.
        let waiting = |node: NodeIndex| match graph[node].kind {
            NodeKind::Condition(_) => usize::from(!is_true(node)),
            _ => graph.neighbors(node).count(),
        };
        let mut waiting: Vec<_> = graph.node_indices().map(waiting).collect();
        let mut woken: Vec<_> =
            graph.node_indices().filter(|node| waiting[node.index()] == 0).collect();
        while let Some(node) = woken.pop() {
            for parent in graph.neighbors_directed(node, Direction::Incoming) {
                let count = &mut waiting[parent.index()];
                woken.extend((*count == 1).then_some(parent));
                *count = count.saturating_sub(1);
            }
        }
        let mark = |node: NodeIndex| match graph[node].kind {
            _ if waiting[node.index()] > 0 => NodeMark::Dead,
            NodeKind::Condition(_) if is_true(node) => NodeMark::Met,
            NodeKind::Condition(_) => NodeMark::Unmet,
            _ if graph.neighbors(node).all(is_true) && self.refusal(node, world).is_none() => {
                NodeMark::Met
            }
            _ => NodeMark::Unmet,
        };
        graph.node_indices().map(mark).collect()
    }

    /// What an action would cost in a state, if that is defined.
    pub fn cost(&self, node: NodeIndex, world: &World) -> Option<f64> {
        let NodeKind::Action(call) = &self.graph[node].kind else { return None };
        let task = &self.ground.task;
        let cost = task.eval(&task.actions[call.action].cost, world, &mut Binding::of(&call.args));
        cost.is_finite().then_some(cost)
    }

    /// Why an action does not apply in a state although its preconditions hold, if that is so.
    pub fn refusal(&self, node: NodeIndex, world: &World) -> Option<String> {
        let NodeKind::Action(call) = &self.graph[node].kind else { return None };
        let task = &self.ground.task;
        let refusal =
            task.preview(world, call).err().filter(|r| !matches!(r, Refusal::Unmet(_)))?;
        Some(show_refusal(task, world, &Binding::of(&call.args), refusal).0)
    }

    /// A mark in words, which differ for a condition and an action.
    pub fn status(&self, node: NodeIndex, mark: NodeMark, world: &World) -> String {
        let is_leaf = self.graph.neighbors(node).next().is_none();
        let words = match (&self.graph[node].kind, mark) {
            (NodeKind::Action(_), NodeMark::Met) => "ready",
            (NodeKind::Action(_), NodeMark::Unmet) => "not yet",
            (NodeKind::Action(_), NodeMark::Dead) => "dead",
            (_, NodeMark::Met) => "true",
            (_, NodeMark::Unmet) => "false",
            _ if let Some(why) = &self.graph[node].why_dead => &format!("false, dead: {why}"),
            (NodeKind::Condition(_), _) if is_leaf => "false, dead: no action achieves it",
            (_, NodeMark::Dead) => "false, dead",
        };
        let mut words = words.to_owned();
        if mark == NodeMark::Dead && self.ground.task.unsplittable().is_some() {
            words += " while actions run one at a time";
        }
        match self.refusal(node, world) {
            Some(why) => format!("{words}: it {why}"),
            None => words,
        }
    }
}
