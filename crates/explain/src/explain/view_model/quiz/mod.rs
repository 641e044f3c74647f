//! Questions about what a search is about to do, with their answers and the reasons.

mod own;
mod values;

use super::{Score, SearchViewModel};
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::search::{Merit, NodeId, Queue, Strategy, Ties};
use crate::sort::StableSort;
use crate::source::text::number;
use crate::timeline::MapUpdate;

/// The most open nodes that a question offers.
const MOST_CANDIDATES: usize = 6;
/// Lets an answer be rounded to two decimals, from figures that are shown with three.
const TOLERANCE: f64 = 0.0061;
const KNOWN: &str = "What is known";

pub struct Question {
    pub text: Phrase,
    /// Of the table.
    pub title: &'static str,
    /// The table shown with the question, and the same with the answer filled in.
    pub tables: [Table; 2],
    pub answer: QuizAnswer,
    pub reason: Phrase,
    /// Otherwise it is about the iteration on screen.
    pub is_about_next_pop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QuizAnswer {
    /// A row of the table.
    Row(usize),
    Number(f64),
}

impl QuizAnswer {
    pub fn accepts(self, given: Self) -> bool {
        match (self, given) {
            (Self::Number(right), Self::Number(given)) => (right - given).abs() <= TOLERANCE,
            _ => self == given,
        }
    }
}

impl SearchViewModel {
    /// Which node will be popped? `None` when there is no choice.
    pub fn pop_question(&self) -> Option<Question> {
        let (timeline, history) = (&self.timeline, self.timeline.history());
        let next = timeline.next()?;
        let queue = history.queue_of(timeline.now().iteration + 1);
        let others = timeline.open(0..MOST_CANDIDATES).filter(|&node| node != next);
        let mut nodes = Vec::from_iter(others.take(MOST_CANDIDATES - 1));
        let competes = |node: &NodeId| {
            self.are_rivals(*node, next)
                && (queue != Some(Queue::Preferred) || history.is_preferred(*node))
        };
        let rival = nodes.iter().copied().find(competes);
        nodes.first()?;
        nodes.push(next);
        // In order of age, since the open list's own order would give the answer away.
        nodes.stable_sort();
        let among = match queue {
            None if self.rules().beam.is_some() => " Among the shallowest, the",
            None => " The",
            Some(Queue::All) => " It is the main queue's turn, which has every node. The",
            Some(Queue::Preferred) => {
                " It is the preferred queue's turn. Among those marked *, the"
            }
            // Its order is by numbers that no pane shows.
            Some(Queue::Ranked { .. }) => return None,
        };
        let mut text = Tone::Strong.of("Which node is popped next?")
            + format!("{among} {} goes first; on a tie, {}.", self.merit(), self.tie_rule());
        if nodes.len() < timeline.open_len() {
            let open = number(timeline.open_len() as f64);
            text = text + format!(" It is one of these, of the {open} that are open.");
        }
        let mut reason =
            Tone::Strong.of(self.name(next)) + format!(" is next: the {}", self.merit());
        if queue == Some(Queue::Preferred) {
            reason = reason + " of the preferred nodes";
        } else if self.rules().beam.is_some() {
            reason = reason + format!(" at depth {}", timeline.depth(next));
        }
        if self.rules().strategy.merit() == Merit::LowestF {
            reason = reason + ", with " + self.sum(next);
        }
        reason = reason + ".";
        if let Some(rival) = rival.filter(|&rival| self.are_tied(rival, next)) {
            let tie = format!(" {} ties, but {}.", self.name(rival), self.lost_tie(rival, next));
            reason = reason + tie;
        }
        Some(Question {
            text,
            title: "Open nodes, the oldest first",
            tables: self.candidates(&nodes),
            answer: QuizAnswer::Row(nodes.iter().position(|&node| node == next)?),
            reason,
            is_about_next_pop: true,
        })
    }

    /// A question on what this iteration did: one that is this search's own, or else a sum.
    pub fn iteration_question(&self) -> Option<Question> {
        self.value_question().or_else(|| self.own_question()).or_else(|| self.successor_question())
    }

    fn tie_rule(&self) -> &'static str {
        match self.rules().ties {
            _ if self.rules().strategy == Strategy::Rbfs => {
                "the deeper, then the earlier successor"
            }
            Ties::H if self.has_f() && self.rules().strategy.merit() == Merit::LowestF => {
                "the lower h, then the older"
            }
            Ties::H | Ties::Fifo => "the older",
            Ties::Lifo => "the newer",
            Ties::Name => "the first by name",
        }
    }

    /// Nodes with their scores. Their f is left to be worked out, and then told.
    fn candidates(&self, nodes: &[NodeId]) -> [Table; 2] {
        let mut scores = self.shown_scores();
        scores.stable_sort_by_key(|&score| score == Score::F);
        // Beside a picture there is no room for the action as well as a depth and an f.
        let has_via = scores.len() < 4;
        [false, true].map(|is_told| {
            let row = |&node: &NodeId| {
                let cell = |&score: &Score| match score {
                    // Under RBFS it may not follow from g and h.
                    Score::F if !is_told && self.rules().strategy != Strategy::Rbfs => {
                        Tone::Faint.of("?")
                    }
                    _ => self.score(node, score),
                };
                let mut cells = vec![Tone::Strong.of(self.name(node)) + self.preferred_mark(node)];
                cells.extend(scores.iter().map(cell).chain(has_via.then(|| self.via(node))));
                cells
            };
            let mut headings = vec![Heading::left("node")];
            headings.extend(scores.iter().map(|score| score.heading()));
            headings.extend(has_via.then(|| Heading::left("via")));
            Table { headings, rows: nodes.iter().map(row).collect() }
        })
    }

    /// What is the f of a node that this iteration pushed? Its g, in a search that has no f.
    fn successor_question(&self) -> Option<Question> {
        let (timeline, iteration) = (&self.timeline, self.timeline.now().iteration);
        let (parent, _) = timeline.current().filter(|it| timeline.expanded_in(it.0).is_some())?;
        let pushed = timeline.history().successors_in(iteration).map(NodeId);
        let is_a_sum =
            |&node: &NodeId| timeline.h(node).is_finite() && self.raised_sum(node).is_none();
        let mut pushed: Vec<_> = pushed.filter(is_a_sum).collect();
        let turn = iteration.checked_rem(pushed.len())?;
        pushed.rotate_left(turn);
        // A second path to a state has more to teach than a first.
        let node = *pushed
            .iter()
            .find(|&&node| timeline.entry(node) != MapUpdate::Added)
            .unwrap_or(&pushed[0]);
        let (before, after) = (timeline.g(parent), timeline.g(node));
        let (letter, answer) = if self.has_f() { ("f", timeline.f(node)) } else { ("g", after) };
        let evaluated = if timeline.inherits_h(node) { parent } else { node };
        let weight = match self.rules().strategy {
            Strategy::AStar { weight } if weight != 1.0 => {
                format!(" Here h has a weight of {}.", number(weight))
            }
            _ => String::new(),
        };
        let text = Phrase::from(format!("{} is expanded, and ", self.name(parent)))
            + self.via(node)
            + format!(" leads to {}. ", self.name(node))
            + Tone::Strong.of(format!("What is its {letter}?"))
            + weight;
        let table = |is_told: bool| {
            let told = |tone: Tone, value| {
                if is_told { tone.of(number(value)) } else { Tone::Faint.of("?") }
            };
            let mut rows = vec![
                vec![format!("g of {}", self.name(parent)).into(), Tone::G.of(number(before))],
                vec![Phrase::from("cost of ") + self.via(node), Tone::G.of(number(after - before))],
                vec![
                    format!("h of {}", self.name(evaluated)).into(),
                    Tone::H.of(number(timeline.h(node))),
                ],
            ];
            rows.push(vec![
                Tone::Strong.of(format!("{letter} of {}", self.name(node))),
                told(Tone::F, answer),
            ]);
            Table { headings: vec![Heading::left(""), Heading::right("")], rows }
        };
        let mut reason = Tone::G.of(format!(
            "g {} = {} + {}",
            number(after),
            number(before),
            number(after - before)
        ));
        if self.has_f() {
            reason = reason + ", so " + self.sum(node);
        }
        let older = timeline.beaten(node).filter(|_| timeline.mapped_in(node) == iteration);
        let rival = older.map(|older| {
            format!(" That beats the g of {} that the map had.", number(timeline.g(older)))
        });
        let reason = reason + "." + rival.unwrap_or_default();
        Some(Question {
            text,
            title: KNOWN,
            tables: [table(false), table(true)],
            answer: QuizAnswer::Number(answer),
            reason,
            is_about_next_pop: false,
        })
    }
}
