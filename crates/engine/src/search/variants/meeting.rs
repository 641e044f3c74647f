//! Bidirectional search: the cheapest meeting of its two sides, and when no cheaper one can come.
//!
//! The first state that both sides reach need not be on a cheapest path. But any path that has not
//! been seen runs through an open node of each side, and costs at least the sum of their lowest g.

use super::Mark;
use crate::model::exact;
use crate::search::open::OpenList;
use crate::search::pool::Path;
use crate::search::{Key, NodeId, Observer, Search, SearchStatus};
use crate::space::TwoWaySpace;

#[derive(Default)]
pub struct Sides {
    /// The open nodes of the start's side and of the goal's. Those that have left are skipped.
    open: [OpenList; 2],
    best: Option<Meeting>,
}

/// Two nodes of one state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meeting {
    pub forward: NodeId,
    pub backward: NodeId,
    pub cost: f64,
}

impl Sides {
    pub fn bytes(&self) -> usize {
        self.open.iter().map(OpenList::bytes).sum()
    }
}

impl Search {
    /// The cheapest so far.
    pub fn meeting(&self) -> Option<Meeting> {
        self.variant.sides.best
    }

    pub(super) fn push_far_roots(&mut self, observer: &mut dyn Observer) {
        let space = self.space.clone();
        if self.nodes.make_room(space.far_roots().len()).is_err() {
            return self.status = SearchStatus::OutOfMemory;
        }
        for root in space.far_roots() {
            let path = Path { parent: NodeId::new(self.nodes.len()), ..Path::default() };
            let lookup = self.nodes.look_up(root, self.nodes.hash(root));
            self.push_variant(
                root,
                path,
                Mark { h: 0.0, depth: 0, is_forgotten: false },
                lookup,
                observer,
            );
        }
    }

    /// Notes a node that has just been pushed, and whether the other side has its state.
    pub(super) fn note_side(&mut self, node: NodeId) {
        let (state, g, sides) =
            (self.nodes.state(node), self.nodes.g(node), &mut self.variant.sides);
        let is_backward = TwoWaySpace::is_backward(state);
        sides.open[usize::from(is_backward)]
            .push(Key { priority: g.into(), ..Key::default() }, node);
        let Some(twin) = self.nodes.best(&TwoWaySpace::twin(state)) else { return };
        let cost = exact::add(g, self.nodes.g(twin));
        if sides.best.is_none_or(|best| exact::is_clearly_less(cost, best.cost)) {
            let (forward, backward) = if is_backward { (twin, node) } else { (node, twin) };
            sides.best = Some(Meeting { forward, backward, cost });
        }
    }

    /// Whether to stop, before the node just popped is expanded.
    pub(super) fn have_met(&mut self) -> bool {
        let (nodes, sides) = (&self.nodes, &mut self.variant.sides);
        let lowest = sides.open.each_mut().map(|open| {
            while open.peek().is_some_and(|it| nodes.is_closed(it) || !nodes.is_in_map(it)) {
                open.pop();
            }
            open.peek().map_or(f64::INFINITY, |it| nodes.g(it))
        });
        match sides.best {
            Some(best) => !exact::is_clearly_less(exact::add(lowest[0], lowest[1]), best.cost),
            // With no goal to search from, the start's side goes on, to show all that it reaches.
            None => lowest.contains(&f64::INFINITY) && !self.space.far_roots().is_empty(),
        }
    }

    /// Carries the start's side of the best meeting on to the goal, along the other side's path.
    pub(super) fn join_sides(&mut self, observer: &mut dyn Observer) -> SearchStatus {
        let Some(Meeting { forward: mut last, backward, cost }) = self.meeting() else {
            return SearchStatus::Exhausted;
        };
        let rest =
            Vec::from_iter(self.nodes.ancestry(backward).filter_map(|it| self.nodes.parent(it)));
        if self.nodes.make_room(rest.len()).is_err() {
            return SearchStatus::OutOfMemory;
        }
        for (nearer, operator) in rest {
            let (state, g) = (TwoWaySpace::twin(self.nodes.state(nearer)), self.nodes.g(nearer));
            let mark =
                Mark { depth: self.variant.marks[last].depth + 1, ..self.variant.marks[last] };
            last = self
                .nodes
                .add(&state, Path { parent: last, operator, g: exact::subtract(cost, g) });
            self.variant.marks.push(mark);
            observer.joined(last);
        }
        SearchStatus::Solved(last)
    }
}
