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
    /// Dropped, since the map held this node for the same state.
    Known(NodeId),
    /// The node has not been expanded by now.
    Untried,
}

impl Timeline {
    /// In the order in which the search tries them.
    pub fn attempts(&self, node: NodeId) -> Vec<Successor> {
        let (nodes, mut successors) = (self.nodes(), Successors::default());
        if self.run().search.space().successors(nodes.state(node), &mut successors).is_err() {
            return Vec::new();
        }
        let mut unclaimed = self.expanded_in(node).map(|at| self.history().pushed_in(at));
        let attempts = successors.iter().map(|(edge, state)| {
            let fate = unclaimed.as_mut().map_or(SuccessorStatus::Untried, |unclaimed| {
                let next = NodeId(unclaimed.start);
                if next.0 < unclaimed.end && nodes.parent(next) == Some((node, edge.operator)) {
                    unclaimed.start += 1;
                    return SuccessorStatus::Pushed(next);
                }
                self.map_entries(state)
                    .find(|&known| known < next)
                    .map_or(SuccessorStatus::Untried, SuccessorStatus::Known)
            });
            Successor { operator: edge.operator, g: exact::add(nodes.g(node), edge.cost), fate }
        });
        attempts.collect()
    }
}
