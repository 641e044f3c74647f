//! One plain sentence on what has just happened, and why.

use super::SearchViewModel;
use crate::explain::rewards::best_plan;
use crate::explain::{Phrase, Tone};
use crate::planner::Termination;
use crate::search::{Duplicates, Merit, NodeId, Ties};
use crate::source::text::{number, numbers_apart, plural};
use crate::timeline::{MapUpdate, PopResult};

impl SearchViewModel {
    pub fn sentence(&self) -> Phrase {
        if let Some(best) = self.timeline.goal().and_then(|_| best_plan(self.timeline.run())) {
            return best;
        }
        let root = self.by_direction("start", "goal");
        let story = match self.timeline.current() {
            None if self.timeline.open_len() == 0 => format!("h is infinite at the {root}.").into(),
            None => format!("Only the {root} is on the open list. Press Space to pop it.").into(),
            Some((node, PopResult::Goal)) => return self.goal_sentence(node),
            Some((node, PopResult::Skipped)) => self.popping(node) + " " + self.skipping(node),
            Some((node, PopResult::CutOff(_) | PopResult::DeadEnd)) => {
                self.popping(node) + " It is cut off."
            }
            Some((node, PopResult::Rejected)) => {
                let why = format!(" It is a goal, but {}. ", self.why_passed());
                self.popping(node) + why + self.pushing()
            }
            Some((node, PopResult::Expanded)) => {
                self.popping(node)
                    + self.by_direction(" Not a goal. ", " The start does not meet it. ")
                    + self.pushing()
            }
        };
        match self.timeline.ending() {
            Some(Termination::Unsolvable) => {
                Tone::Bad.of("There is no plan: the open list is empty. ") + story
            }
            Some(Termination::Limit(limit)) => {
                Tone::Notice.of(format!("The search {limit}. ")) + story
            }
            Some(Termination::Failed(error)) => {
                let cause = error.summary();
                Tone::Bad.of(format!("The search cannot go on: {cause}."))
            }
            _ => story,
        }
    }

    /// Why the search goes on past a goal.
    pub fn why_passed(&self) -> &'static str {
        match self.timeline.run().maximising {
            Some(_) => "another plan may earn more",
            None => "its plan was rejected",
        }
    }

    /// The order of the open list, in words.
    pub fn merit(&self) -> &'static str {
        match self.rules().strategy.merit() {
            Merit::LowestF => "lowest f",
            Merit::LowestH => "lowest h",
            Merit::Shallowest => "shallowest",
            Merit::Deepest => "deepest",
        }
    }

    pub fn popping(&self, node: NodeId) -> Phrase {
        let (timeline, history) = (&self.timeline, self.timeline.history());
        let fresh = history.pushed_in(timeline.now().iteration);
        let rival = timeline.open(0..fresh.len() + 1).find(|rival| !fresh.contains(&rival.0));
        let priority = |node| history.key(node).map(|key| key.priority);
        let why = match rival {
            None => "the only open node".into(),
            Some(rival) if priority(rival) != priority(node) => {
                format!("the {}", self.merit())
            }
            Some(rival) => format!(
                "the {}; {} ties, but {}",
                self.merit(),
                self.name(rival),
                self.lost_tie(rival, node)
            ),
        };
        Phrase::from("Popped ") + Tone::Strong.of(self.name(node)) + format!(", {why}.")
    }

    /// Why `loser` comes after `winner`, when both have the same priority.
    pub(super) fn lost_tie(&self, loser: NodeId, winner: NodeId) -> &'static str {
        let key = |node| self.timeline.history().key(node);
        match self.rules().ties {
            Ties::Lifo => "is older",
            _ if key(loser) == key(winner) => "is newer",
            Ties::Name => "comes later by name",
            _ => "has a higher h",
        }
    }

    pub fn skipping(&self, node: NodeId) -> Phrase {
        let best = self.timeline.best(node).unwrap_or(node);
        let [best, g] = numbers_apart(self.timeline.g(best), self.timeline.g(node));
        let text = format!("the map already has its state at g {best}, and this path costs {g}.");
        Tone::Notice.of("Skipped: ") + text
    }

    /// What became of this iteration's successors.
    pub fn pushing(&self) -> Phrase {
        let (timeline, history) = (&self.timeline, self.timeline.history());
        let now = timeline.now().iteration;
        let total = history.generated_in(now);
        let is_unchecked = self.rules().duplicates == Duplicates::Pop;
        let mut kinds = [
            (0, Tone::Good, if is_unchecked { "pushed" } else { "new" }),
            (0, Tone::Notice, "on a cheaper path"),
            (0, Tone::Notice, "reopened"),
            (0, Tone::Bad, self.by_direction("cut off from the goal", "out of the start's reach")),
            (total - history.successors_in(now).len(), Tone::Plain, "already known"),
        ];
        for node in history.successors_in(now).map(NodeId) {
            kinds[match timeline.entry(node) {
                _ if timeline.h(node).is_infinite() => 3,
                MapUpdate::Improved if !is_unchecked => 1,
                MapUpdate::Reopened if !is_unchecked => 2,
                _ => 0,
            }]
            .0 += 1;
        }
        let kinds: Vec<_> = kinds.into_iter().filter(|kind| kind.0 > 0).collect();
        match kinds[..] {
            [] => self
                .by_direction("No action leads on from it.", "No action can come before it.")
                .into(),
            [(1, tone, kind)] => Phrase::from("Its one successor is ") + tone.of(kind) + ".",
            [(all, tone, kind)] => {
                Phrase::from(format!("Its {all} successors are ")) + tone.of(kind) + "."
            }
            _ => {
                let counts =
                    kinds.iter().map(|(count, tone, kind)| tone.of(format!("{count} {kind}")));
                Phrase::from(format!("It has {total} successors: "))
                    + Phrase::join(counts, ", ")
                    + "."
            }
        }
    }

    fn goal_sentence(&self, goal: NodeId) -> Phrase {
        let steps = plural(self.timeline.nodes().path(goal).len(), "step");
        let plan = format!("The plan has {steps} and costs {}.", number(self.timeline.g(goal)));
        let claim = match self.timeline.run().suboptimality_reason() {
            None => "No plan is cheaper.".into(),
            Some(suboptimality_reason) => {
                Tone::Notice.of(format!("It may not be the cheapest: {suboptimality_reason}."))
            }
        };
        Phrase::from("Popped ")
            + Tone::Strong.of(self.name(goal))
            + self.by_direction(", a goal. ", ", which the start meets. ")
            + Tone::Good.of(plan)
            + " "
            + claim
    }
}
