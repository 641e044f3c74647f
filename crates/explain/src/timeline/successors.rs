//! A node's successors. The history omits duplicates, so they are generated again.

use super::Timeline;
use crate::ground::OperatorId;
use crate::model::exact;
use crate::search::NodeId;
use crate::space::Successors;

/// An applicable operator, and what became of its successor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Successor {
    pub operator: OperatorId,
    /// The cost of reaching its successor this way.
    pub g: f64,
    pub fate: SuccessorStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuccessorStatus {
    Pushed(NodeId),
    /// Dropped, since the map, or in a tree search its own path, held this node for the same state.
    Known(NodeId),
    /// Left out, since its action was not in the state's stubborn set.
    Pruned,
    /// The node has not been expanded by now, or an earlier successor was the goal.
    Untried,
}

impl Timeline {
    /// In the order in which the search tries them.
    pub fn attempts(&self, node: NodeId) -> Vec<Successor> {
        let (nodes, mut successors) = (self.nodes(), Successors::default());
        if self.run().search.space().successors(nodes.state(node), &mut successors).is_err() {
            return Vec::new();
        }
        let (history, expanded) = (self.history(), self.expanded_in(node));
        let mut unclaimed = expanded.map_or(0..0, |at| history.successors_in(at));
        // The early goal test can end an expansion before its last successor.
        let tried = expanded.map_or(0, |at| history.generated_in(at));
        let mut kept = successors.clone();
        expanded.inspect(|&at| self.run().search.prune_as_in(at as u64, node, &mut kept));
        let mut kept = kept.iter().map(|(edge, _)| edge.operator).enumerate().peekable();
        let attempts = successors.iter().map(|(edge, state)| {
            let next = NodeId(unclaimed.start);
            let position = kept.next_if(|it| it.1 == edge.operator).map(|it| it.0);
            let fate = if position.is_none() {
                SuccessorStatus::Pruned
            } else if position >= Some(tried) {
                SuccessorStatus::Untried
            } else if next.0 < unclaimed.end && nodes.parent(next) == Some((node, edge.operator)) {
                unclaimed.start += 1;
                SuccessorStatus::Pushed(next)
            } else {
                let mapped = self.map_entries(state).find(|&known| known < next);
                let known = mapped.or_else(|| nodes.on_path(node, state));
                known.map_or(SuccessorStatus::Untried, SuccessorStatus::Known)
            };
            Successor { operator: edge.operator, g: exact::add(nodes.g(node), edge.cost), fate }
        });
        attempts.collect()
    }
}
