//! Why has this node not been expanded yet?

use super::SearchViewModel;
use super::narration::queue_name;
use crate::explain::{Phrase, Tone};
use crate::planner::Termination;
use crate::search::{NodeId, Queue, Strategy};
use crate::source::text::{number, numbers_apart, plural};
use crate::timeline::{NodeStatus, PopResult};

/// What a state must be the first to have, to be novel within a width.
pub fn tuple(width: f64) -> &'static str {
    ["fact", "pair of facts", "triple of facts"][width as usize - 1]
}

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
            NodeStatus::CutOff | NodeStatus::Dropped | NodeStatus::Pruned => vec![self.why_given_up(node).into()],
            NodeStatus::Joined => vec!["It was copied from the goal's side, to complete the plan.".into()],
            NodeStatus::DeadEnd => vec![
                "It never will be. Its h is infinite: the heuristic has proved that the goal is out of reach from here."
                    .into(),
            ],
        });
        lines
    }

    fn why_given_up(&self, node: NodeId) -> String {
        let history = self.timeline.history();
        let Some(left) = history.left_in(node) else {
            let width = history.round_of(history.born_in(node)).map_or(1.0, |round| round.bound);
            return format!(
                "It was pruned: it is not the first state to have any {}.",
                tuple(width)
            );
        };
        let why = match (history.pop(left), self.rules().beam) {
            (Some((popped, PopResult::CutOff(cut))), _) if popped == node => {
                format!("cut off: {}", self.cut_reason(node, cut))
            }
            (_, Some(width)) => format!("dropped: the beam keeps only {width} of each depth"),
            (popped, None) => {
                let rival = self.name(popped.map_or(node, |(rival, _)| rival));
                let how = match self.rules().strategy {
                    Strategy::EnforcedHillClimbing => "the climb started afresh from",
                    Strategy::Rbfs => "its branch was forgotten for that of",
                    Strategy::Lrta => "the walk went to",
                    _ => "the climb went to",
                };
                format!("dropped: {how} {rival}")
            }
        };
        format!("In iteration {} it was {why}.", number(left as f64))
    }

    fn queue_ahead(&self, node: NodeId) -> Vec<Phrase> {
        let (timeline, history) = (&self.timeline, self.timeline.history());
        let rank = timeline.open_rank(node).unwrap_or(0);
        let at = |rank: usize| timeline.open(rank..rank + 1).next().unwrap_or(node);
        let ties = timeline.open(0..rank).filter(|&other| self.are_tied(other, node)).count();
        let order = if self.rules().beam.is_some() { " of the shallowest" } else { "" };
        let mut lines: Vec<Phrase> = vec![match rank {
            0 => "It is first on the open list.".into(),
            _ => format!(
                "The open list pops the {}{order} first, and has {} ahead of it.",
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
        if let Some(queue) = history.queue_of(timeline.now().iteration + 1) {
            let own = if history.is_preferred(node) { "in" } else { "not in" };
            let (preferred, next) = (queue_name(Queue::Preferred), queue_name(queue));
            lines.push(format!("It is {own} {preferred}. The next turn goes to {next}.").into());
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
            (None, None) if let Some(turn) = history.left_in(node) => {
                format!("It will be dropped in iteration {}.", number(turn as f64)).into()
            }
            (None, None) if timeline.recorder.is_complete() => {
                "The search will end before its turn comes.".into()
            }
            (None, None) if timeline.next() == Some(node) => "The next step pops it.".into(),
            (None, None) => "Their successors may get ahead of it too.".into(),
        });
        lines
    }
}
