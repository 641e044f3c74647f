//! Bidirectional search in words: its two sides, where they meet, and why it stops.

use std::ops::Range;

use super::SearchViewModel;
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::model::exact;
use crate::search::{Meeting, NodeId};
use crate::source::text::number;

impl SearchViewModel {
    /// Follows the name of a node on the goal's side.
    pub(super) fn side_mark(&self, node: NodeId) -> &'static str {
        if self.timeline.run().is_from_goal(node) { "‹" } else { "" }
    }

    /// The cheapest that was known before this iteration's pop.
    pub(super) fn earlier_meeting(&self) -> Option<Meeting> {
        let before = self.timeline.now().iteration.saturating_sub(1);
        self.timeline.history().meeting_after(before).map(|it| it.1)
    }

    /// On the start's side and on the goal's, the lowest g that was open before this iteration's pop.
    pub(super) fn lowest_of_sides(&self) -> [f64; 2] {
        let (timeline, now) = (&self.timeline, self.timeline.now().iteration);
        let fresh = timeline.history().pushed_in(now);
        let is_live = |node: &NodeId| {
            !fresh.contains(&node.0)
                && timeline.superseded_by(*node).is_none_or(|it| fresh.contains(&it.0))
        };
        [false, true].map(|side| {
            let mut open =
                [self.current()].into_iter().chain(timeline.open(0..timeline.open_len()));
            let first = open.find(|it| timeline.run().is_from_goal(*it) == side && is_live(it));
            first.map_or(f64::INFINITY, |it| timeline.g(it))
        })
    }

    /// The stopping rule, as it came out in this iteration.
    pub fn stopping(&self) -> String {
        let [near, far] = self.lowest_of_sides();
        let (sum, is_empty) = (exact::add(near, far), near.max(far).is_infinite());
        let sides = format!(
            "the lowest g of the two sides add up to {} + {} = {}",
            number(near),
            number(far),
            number(sum)
        );
        match self.earlier_meeting().map(|it| it.cost) {
            _ if is_empty && self.timeline.ending().is_some() => {
                "one side has no open node left".into()
            }
            None => "the two sides have not met yet".into(),
            Some(best) if exact::is_clearly_less(sum, best) => {
                format!("{sides}, so a meeting may yet cost less than {}", number(best))
            }
            Some(best) => format!("{sides}, so no meeting can cost less than {}", number(best)),
        }
    }

    /// If this iteration found the cheapest meeting so far.
    pub fn meeting(&self) -> Option<Phrase> {
        let (timeline, now) = (&self.timeline, self.timeline.now().iteration);
        let (_, it) = timeline.history().meeting_after(now).filter(|it| it.0 == now)?;
        let [near, far, cost] =
            [timeline.g(it.forward), timeline.g(it.backward), it.cost].map(number);
        let news = Tone::Notice.of(format!("The sides meet at {}", self.name(it.forward)));
        Some(news + format!(", for {near} + {far} = {cost}."))
    }

    /// Some rows of the way from a node on the goal's side to the goal. `path` begins at the goal.
    pub fn way_to_goal(&self, path: &[NodeId], rows: Range<usize>) -> Table {
        let row = |&node: &NodeId| {
            vec![
                Tone::Strong.of(self.name(node)),
                self.via(node),
                Tone::G.of(number(self.timeline.g(node))),
            ]
        };
        let headings = vec![Heading::left("state"), Heading::left("then"), Heading::right("to go")];
        Table {
            headings,
            rows: path.iter().rev().skip(rows.start).take(rows.len()).map(row).collect(),
        }
    }
}
