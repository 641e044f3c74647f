//! One plain sentence on what has just happened, and why.

use super::{Score, SearchViewModel};
use crate::explain::rewards::best_plan;
use crate::explain::{Phrase, Tone, tell, tell_claim};
use crate::heuristics::Ranking;
use crate::planner::Termination;
use crate::search::{Cut, Duplicates, GoalTest, NodeId, Queue, Strategy, Ties};
use crate::source::text::{number, numbers_apart, plural};
use crate::timeline::{MapUpdate, PopResult};

/// As in "the preferred landmark queue".
pub fn queue_name(queue: Queue) -> String {
    let order = match queue {
        Queue::All => "main ",
        Queue::Preferred => "",
        Queue::Ranked { by: Ranking::Landmarks, .. } => "landmark ",
        Queue::Ranked { by: Ranking::Novelty, .. } => "novelty ",
        Queue::Ranked { by: Ranking::Sum, .. } => "sum ",
    };
    format!("the {}{order}queue", if queue.is_preferred() { "preferred " } else { "" })
}

impl SearchViewModel {
    pub fn sentence(&self) -> Phrase {
        if let Some(best) = self.timeline.goal().and_then(|_| best_plan(self.timeline.run())) {
            return best;
        }
        let root = self.by_direction("start", "goal");
        let story = match self.timeline.current() {
            None if self.timeline.open_len() == 0 => format!("h is infinite at the {root}.").into(),
            None => self.first_words(),
            Some((node, outcome)) => match self.timeline.goal() {
                Some(goal) => return self.goal_sentence(node, goal),
                None => self.iteration_story(node, outcome) + self.second_words(),
            },
        };
        match self.timeline.ending() {
            None | Some(Termination::Solved(_)) => story,
            Some(ending @ Termination::Failed(_)) => tell(&self.timeline.run().outcome(ending)),
            Some(ending) => tell(&self.timeline.run().outcome(ending)) + " " + story,
        }
    }

    /// What the scores are, for someone who has had one lecture.
    fn first_words(&self) -> Phrase {
        if self.timeline.run().is_two_way() {
            return "One side searches from the start, and one, marked ‹, from the goal. On that side g is the cost to the goal.".into();
        }
        let [g, h] = [Score::G, Score::H].map(|score| self.named_score(NodeId(0), score));
        let root = self.by_direction("start", "goal");
        let scores = g + " is the cost so far, and " + h + " estimates the cost still to go";
        let sum = match self.rules().strategy {
            Strategy::ASTAR | Strategy::IdaStar | Strategy::Rbfs | Strategy::Lrta => {
                Phrase::from("; their sum is ") + self.named_score(NodeId(0), Score::F)
            }
            _ => Phrase::default(),
        };
        Phrase::from(format!("At the {root}, ")) + scores + sum + "."
    }

    /// After the first iteration, how the scores choose the next node.
    fn second_words(&self) -> Phrase {
        let (timeline, rules) = (&self.timeline, self.rules());
        let is_due = timeline.now().iteration == 1 && timeline.open_len() > 1;
        let is_plain = rules.strategy == Strategy::ASTAR && rules.is_plain();
        let Some(next) = timeline.next().filter(|_| is_due && is_plain) else {
            return Phrase::default();
        };
        let [f, g, h] = [Score::F, Score::G, Score::H].map(|score| self.named_score(next, score));
        let next = Phrase::from(" ") + Tone::Strong.of(self.name(next));
        next + " is next, with the lowest " + f + " = " + g + " + " + h + "."
    }

    /// Why the search goes on past a goal.
    pub fn why_passed(&self) -> &'static str {
        match self.timeline.run().maximising {
            Some(_) => "another plan may earn more",
            None => "its plan was rejected",
        }
    }

    fn iteration_story(&self, node: NodeId, outcome: PopResult) -> Phrase {
        let fate = match outcome {
            PopResult::Skipped => self.skipping(node),
            PopResult::CutOff(cut) => self.cutting(node, cut),
            PopResult::DeadEnd => Tone::Bad.of("It is a dead end."),
            PopResult::Goal | PopResult::Rejected => {
                Phrase::from(format!("It is a goal, but {}. ", self.why_passed())) + self.pushing()
            }
            PopResult::Expanded if let Some(learning) = self.learning() => learning,
            PopResult::Expanded
                if self.rules().goal_test == GoalTest::Push || self.timeline.run().is_two_way() =>
            {
                self.pushing()
            }
            PopResult::Expanded => {
                Phrase::from(self.by_direction("Not a goal. ", "The start does not meet it. "))
                    + self.pushing()
            }
        };
        let (popping, fate) = (Some(self.popping(node)), Some(fate));
        let dropping = self.dropping().filter(|_| self.rules().strategy != Strategy::Lrta);
        let parts =
            [popping, dropping, self.evaluating(node), fate, self.meeting(), self.restarting()];
        Phrase::join(parts.into_iter().flatten(), " ")
    }

    pub fn popping(&self, node: NodeId) -> Phrase {
        let (timeline, history) = (&self.timeline, self.timeline.history());
        let opening = Phrase::from("Popped ") + Tone::Strong.of(self.name(node));
        let fresh = history.pushed_in(timeline.now().iteration);
        let waiting = timeline.open(0..fresh.len() + 1).find(|rival| !fresh.contains(&rival.0));
        let rival = waiting.filter(|&rival| self.are_rivals(rival, node));
        let merit = match self.rules().beam {
            Some(_) => format!("the {} at depth {}", self.merit(), timeline.depth(node)),
            None => format!("the {}", self.merit()),
        };
        let queue = history.queue_of(timeline.now().iteration).filter(|_| waiting.is_some());
        let why = match rival.or(timeline.dropped().first().copied()) {
            _ if let Some(queue) = queue.filter(|&queue| queue != Queue::All) => {
                format!("the first in {}, whose turn it is", queue_name(queue))
            }
            None if waiting.is_some() => format!("the last at depth {}", timeline.depth(node)),
            None => "the only open node".into(),
            Some(rival) if !self.are_tied(rival, node) => merit,
            Some(rival) => {
                format!("{merit}; {} ties, but {}", self.name(rival), self.lost_tie(rival, node))
            }
        };
        let source = if queue == Some(Queue::All) { " from the main queue" } else { "" };
        opening + format!("{source}, {why}.")
    }

    /// What a lazy search found the popped node's h to be.
    pub fn evaluating(&self, node: NodeId) -> Option<Phrase> {
        let (own, inherited) = (self.timeline.late_h(node)?, self.timeline.history().h(node));
        self.timeline.nodes().parent(node).filter(|_| self.rules().lazy)?;
        let [own, inherited] = numbers_apart(own, inherited);
        let own = Tone::H.of(format!("Its own h is {own}"));
        Some(own + format!("; it waited under {inherited}."))
    }

    pub fn cutting(&self, node: NodeId, cut: Cut) -> Phrase {
        let verdict = match cut {
            Cut::Met => "The search stops: ",
            Cut::Trial => "This trial is over: ",
            _ => "Cut off: ",
        };
        Tone::Notice.of(verdict) + self.cut_reason(node, cut) + "."
    }

    /// Why `loser` comes after `winner`, when both have the same priority.
    pub(super) fn lost_tie(&self, loser: NodeId, winner: NodeId) -> &'static str {
        let key = |node| self.timeline.history().key(node);
        match self.rules().ties {
            _ if self.rules().strategy == Strategy::Rbfs => {
                let depth = |it| self.timeline.depth(it);
                if depth(loser) < depth(winner) { "is shallower" } else { "is a later successor" }
            }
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
        let is_unchecked = self.rules().duplicates != Duplicates::Push;
        let known =
            if self.rules().is_tree_search() { "already on the path" } else { "already known" };
        let mut kinds = [
            (0, Tone::Good, if is_unchecked { "pushed" } else { "new" }),
            (0, Tone::Notice, "on a cheaper path"),
            (0, Tone::Notice, "reopened"),
            (0, Tone::Bad, self.by_direction("cut off from the goal", "out of the start's reach")),
            (0, Tone::Notice, "not novel"),
            (total - history.successors_in(now).len(), Tone::Plain, known),
        ];
        for node in history.successors_in(now).map(NodeId) {
            kinds[match timeline.entry(node) {
                _ if timeline.h(node).is_infinite() => 3,
                _ if history.key(node).is_none() => 4,
                MapUpdate::Improved if !is_unchecked => 1,
                MapUpdate::Reopened if !is_unchecked => 2,
                _ => 0,
            }]
            .0 += 1;
        }
        let kinds: Vec<_> = kinds.into_iter().filter(|kind| kind.0 > 0).collect();
        let successors = history.successors_in(now).map(NodeId);
        let preferred = match successors.filter(|&node| history.is_preferred(node)).count() {
            0 => String::new(),
            count => format!(" The preferred queue gets {count}."),
        };
        let sentence: Phrase = match kinds[..] {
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
        };
        sentence + preferred
    }

    /// Under the early goal test, the goal is a successor of the popped node.
    fn goal_sentence(&self, popped: NodeId, goal: NodeId) -> Phrase {
        let (steps, cost) = self.timeline.run().size(goal);
        let plan = format!("The plan has {} and costs {}.", plural(steps, "step"), number(cost));
        let claim = tell_claim(&self.timeline.run().claim());
        if let Some(meeting) = self.earlier_meeting() {
            let reason = format!(
                "The sides met at {}, and {}. ",
                self.name(meeting.forward),
                self.stopping()
            );
            return Phrase::from(reason) + Tone::Good.of(plan) + " " + claim;
        } else if self.rules().strategy == Strategy::Lrta {
            let trials = self.timeline.rounds().len();
            let reason =
                format!("Trial {trials} reached {} without raising any h. ", self.name(goal));
            return Phrase::from(reason) + Tone::Good.of(plan) + " " + claim;
        }
        let opening = match popped == goal {
            true => "Popped ".into(),
            false => format!("Popped {}, and pushed ", self.name(popped)),
        };
        Phrase::from(opening)
            + Tone::Strong.of(self.name(goal))
            + self.by_direction(", a goal. ", ", which the start meets. ")
            + Tone::Good.of(plan)
            + " "
            + claim
    }
}
