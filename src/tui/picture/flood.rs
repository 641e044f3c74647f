//! How far a search has spread over a terrain, at the moment on screen.

use crate::model::Square;
use crate::search::{NodeId, Strategy};
use crate::space::Position;
use crate::timeline::{PopResult, Timeline};

#[derive(Clone, Copy, Default)]
pub struct Spot {
    /// The latest node here.
    pub node: NodeId,
    /// The round in which the flags were set. In any other they count as unset.
    round: u32,
    pub is_open: bool,
    pub is_closed: bool,
    pub is_from_goal: bool,
    /// What LRTA* has raised its h to.
    pub learned: Option<f32>,
}

/// It replays the history, so a step forwards costs only that step.
pub struct Flood {
    pub position: Position,
    spots: Vec<Spot>,
    /// The first iteration that has not been replayed.
    next: usize,
    round: u32,
}

impl Flood {
    pub fn new(position: Position) -> Self {
        Self { position, spots: Vec::new(), next: 0, round: 0 }
    }

    pub fn square(&self, timeline: &Timeline, node: NodeId) -> Square {
        self.position.square(timeline.run().space.layout(), timeline.nodes().state(node))
    }

    pub fn at(&self, square: Square) -> Spot {
        let spot =
            self.position.terrain.index(square).map_or_else(Spot::default, |it| self.spots[it]);
        if spot.round == self.round {
            spot
        } else {
            Spot { learned: spot.learned, ..Spot::default() }
        }
    }

    fn change(&mut self, timeline: &Timeline, node: NodeId, change: impl FnOnce(&mut Spot)) {
        let square = self.square(timeline, node);
        let mut spot = Spot { round: self.round, ..self.at(square) };
        change(&mut spot);
        self.position.terrain.index(square).into_iter().for_each(|it| self.spots[it] = spot);
    }

    pub fn catch_up(&mut self, timeline: &Timeline) {
        let (history, last) = (timeline.history(), timeline.now().finished());
        if self.next == 0 || self.next > last + 1 {
            self.spots = vec![Spot::default(); self.position.terrain.squares().count()];
            (self.next, self.round) = (0, 0);
        }
        let learns = timeline.run().search.rules().strategy == Strategy::Lrta;
        for iteration in self.next..=last {
            for &node in history.dropped_in(iteration..iteration + 1) {
                self.change(timeline, node, |it| it.is_open = false);
            }
            if let Some((node, outcome)) =
                history.pop(iteration).filter(|it| it.1 != PopResult::Skipped)
            {
                let learned = learns.then(|| timeline.late_h(node)).flatten().map(|h| h as f32);
                self.change(timeline, node, |it| {
                    it.is_closed |= !matches!(outcome, PopResult::CutOff(_));
                    (it.node, it.is_open, it.learned) = (node, false, learned.or(it.learned));
                    it.is_from_goal = timeline.run().is_from_goal(node);
                });
            }
            self.round += u32::from(history.round_begun_in(iteration).is_some());
            for node in
                history.pushed_in(iteration).map(NodeId).filter(|&it| history.key(it).is_some())
            {
                self.change(timeline, node, |it| (it.node, it.is_open) = (node, true));
            }
        }
        self.next = last + 1;
    }
}
