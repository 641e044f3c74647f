//! The goal, the actions that can satisfy each of its conditions, and what those need in turn.
//!
//! The graph is the same in every state. [`ActionGraph::marks`] gives each node its status in one.

mod achievers;
mod build;
mod outline;
#[cfg(test)]
mod tests;

use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};

pub use outline::Row;

use crate::explain::obstacle::{Need, show_refusal};
use crate::ground::{Cond, Grounding};
use crate::model::{Binding, GroundAction, Refusal, World};
use crate::source::Span;

pub struct ActionGraph {
    ground: Grounding,
    /// Edges lead from the goal and from actions to their conditions, and from those to actions.
    pub graph: DiGraph<Node, ()>,
}

pub struct Node {
    pub label: String,
    pub kind: Kind,
    pub span: Span,
}

pub enum Kind {
    Goal,
    Condition(Cond),
    Action(GroundAction),
}

/// A node's status in one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// A condition that is true, a goal whose conditions all are, or an action that applies.
    Met,
    Unmet,
    /// It cannot come about from here, even if no action ever undid anything.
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

    /// Whether a node is this condition, however each is written.
    pub fn stands_for(&self, node: &Node, need: &Need<'_>) -> bool {
        matches!(&node.kind, Kind::Condition(cond) if need.ground(&self.ground).as_ref() == Some(cond))
    }

    /// Each node's mark in a state, by index. A node is dead if the delete relaxation misses it.
    pub fn marks(&self, world: &World) -> Vec<Mark> {
        let (graph, Grounding { task, variables, .. }) = (&self.graph, &self.ground);
        let mut state = variables.valuation(task, world);
        for (fact, holds) in
            variables.facts.iter().zip(&mut state.facts).filter(|(f, _)| f.is_derived)
        {
            *holds = task.read(world, fact.variable.symbol, &fact.variable.args) == 1.0;
        }
        let is_true =
            |node: NodeIndex| matches!(&graph[node].kind, Kind::Condition(c) if c.holds(&state));
        // How many more of its children must come alive before a node does.
        let waiting = |node: NodeIndex| match graph[node].kind {
            Kind::Condition(_) => usize::from(!is_true(node)),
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
            _ if waiting[node.index()] > 0 => Mark::Dead,
            Kind::Condition(_) if is_true(node) => Mark::Met,
            Kind::Condition(_) => Mark::Unmet,
            _ if graph.neighbors(node).all(is_true) && self.refusal(node, world).is_none() => {
                Mark::Met
            }
            _ => Mark::Unmet,
        };
        graph.node_indices().map(mark).collect()
    }

    /// What an action would cost in a state, if that is defined.
    pub fn cost(&self, node: NodeIndex, world: &World) -> Option<f64> {
        let (task, Kind::Action(call)) = (&self.ground.task, &self.graph[node].kind) else {
            return None;
        };
        let cost = task.eval(&task.actions[call.action].cost, world, &mut Binding::of(&call.args));
        cost.is_finite().then_some(cost)
    }

    /// Why an action does not apply in a state although its preconditions hold, if that is so.
    pub fn refusal(&self, node: NodeIndex, world: &World) -> Option<String> {
        let (task, Kind::Action(call)) = (&self.ground.task, &self.graph[node].kind) else {
            return None;
        };
        let refusal =
            task.preview(world, call).err().filter(|r| !matches!(r, Refusal::Unmet(_)))?;
        Some(show_refusal(task, world, &Binding::of(&call.args), refusal).0)
    }

    /// A mark in words, which differ for a condition and an action.
    pub fn status(&self, node: NodeIndex, mark: Mark, world: &World) -> String {
        let words = match (&self.graph[node].kind, mark) {
            (Kind::Action(_), Mark::Met) => "ready",
            (Kind::Action(_), Mark::Unmet) => "not yet",
            (Kind::Action(_), Mark::Dead) => "dead",
            (_, Mark::Met) => "true",
            (_, Mark::Unmet) => "false",
            (Kind::Condition(_), Mark::Dead) if self.graph.neighbors(node).next().is_none() => {
                "false, dead: no action achieves it"
            }
            (_, Mark::Dead) => "false, dead",
        };
        self.refusal(node, world).map_or(words.into(), |why| format!("{words}: it {why}"))
    }
}
