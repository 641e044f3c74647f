//! Why has this node not been expanded yet?

use super::SearchViewModel;
use crate::explain::{Phrase, Tone};
use crate::planner::Termination;
use crate::search::NodeId;
use crate::source::text::{number, numbers_apart, plural};
use crate::timeline::NodeStatus;

impl SearchViewModel {
    /// A few short paragraphs, for a node of any status.
    pub fn why_unexpanded(&self, node: NodeId) -> Vec<Phrase> {
        let timeline = &self.timeline;
        let popped = number(timeline.popped_by_now(node).unwrap_or(0) as f64);
        let best = timeline.best(node).unwrap_or(node);
        let [best_g, g] = numbers_apart(timeline.g(best), timeline.g(node));
        let rival = format!(
            "its state is reached for g {best_g} (by {}), against {g} here",
            self.via(best)
        );
        let mut lines =
            vec![Tone::Strong.of(self.name(node)) + ": " + self.sum(node), Phrase::default()];
        lines.extend(match timeline.status(node) {
            NodeStatus::Open => self.queue_ahead(node),
            NodeStatus::Closed => vec![format!("It has been expanded, in iteration {popped}.").into()],
            NodeStatus::Goal => vec![format!("{}, so the search stopped instead of expanding it.", self.by_direction("It is a goal", "The start meets it")).into()],
            NodeStatus::Skipped => vec![format!("It was popped in iteration {popped}, and skipped: {rival}.").into()],
            NodeStatus::Stale => vec![format!("It never will be: {rival}. When it is popped, it will be skipped.").into()],
            NodeStatus::CutOff | NodeStatus::Dropped | NodeStatus::Pruned => vec![self.status(node)],
            NodeStatus::DeadEnd => vec![
                "It never will be. Its h is infinite: the heuristic has proved that the goal is out of reach from here."
                    .into(),
            ],
        });
        lines
    }

    fn queue_ahead(&self, node: NodeId) -> Vec<Phrase> {
        let (timeline, history) = (&self.timeline, self.timeline.history());
        let rank = timeline.open_rank(node).unwrap_or(0);
        let at = |rank: usize| timeline.open(rank..rank + 1).next().unwrap_or(node);
        let priority = |node| history.key(node).map(|key| key.priority);
        let ties =
            timeline.open(0..rank).filter(|&other| priority(other) == priority(node)).count();
        let mut lines: Vec<Phrase> = vec![match rank {
            0 => "It is first on the open list.".into(),
            _ => format!(
                "The open list pops the {} first, and has {} ahead of it.",
                self.merit(),
                plural(rank, "node")
            )
            .into(),
        }];
        if rank > ties {
            lines.push(
                Phrase::from(format!("The first is {}, with ", self.name(at(0))))
                    + self.sum(at(0))
                    + ".",
            );
        }
        if ties > 0 {
            let (rival, why) = (self.name(at(rank - 1)), self.lost_tie(node, at(rank - 1)));
            lines.push(
                format!(
                    "It ties with {} of them, and comes after {rival} because it {why}.",
                    number(ties as f64)
                )
                .into(),
            );
        }
        lines.push(match (timeline.ending(), history.popped_in(node)) {
            (Some(Termination::Solved(goal)), _) => format!(
                "The search is over: a goal of cost {} came first.",
                number(timeline.g(*goal))
            )
            .into(),
            (Some(_), _) => "The search stopped before its turn came.".into(),
            (None, Some(turn)) => {
                format!("Its turn comes in iteration {}.", number(turn as f64)).into()
            }
            (None, None) if timeline.recorder.is_complete() => {
                "The search will end before its turn comes.".into()
            }
            (None, None) if rank == 0 => "The next step pops it.".into(),
            (None, None) => "Their successors may get ahead of it too.".into(),
        });
        lines
    }
}
