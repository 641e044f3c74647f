//! Questions about what a search is about to do, with their answers and the reasons.

use super::SearchViewModel;
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::search::{NodeId, Strategy, Ties};
use crate::sort::StableSort;
use crate::source::text::number;
use crate::timeline::MapUpdate;

/// The most open nodes that a question offers.
const MOST_CANDIDATES: usize = 6;
/// Lets an answer be rounded to two decimals, from figures that are shown with three.
const TOLERANCE: f64 = 0.0061;

pub struct Question {
    pub text: Phrase,
    /// The table shown with the question, and the same with the answer filled in.
    pub tables: [Table; 2],
    pub answer: QuizAnswer,
    pub reason: Phrase,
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
        let timeline = &self.timeline;
        let mut nodes: Vec<_> = timeline.open(0..MOST_CANDIDATES).collect();
        let (next, rival) = (*nodes.first()?, *nodes.get(1)?);
        // In order of age, since the open list's own order would give the answer away.
        nodes.stable_sort();
        let mut text = Tone::Strong.of("Which node is popped next?")
            + format!(" The {} goes first", self.merit());
        text = text + format!("; on a tie, {}.", self.tie_rule());
        if nodes.len() < timeline.open_len() {
            text = text
                + format!(
                    " It is one of these, of the {} that are open.",
                    number(timeline.open_len() as f64)
                );
        }
        let priority = |node| timeline.history().key(node).map(|key| key.priority);
        let mut reason =
            Tone::Strong.of(self.name(next)) + format!(" is next: the {}", self.merit());
        if self.has_f() {
            reason = reason + ", with " + self.sum(next);
        }
        reason = reason
            + match priority(next) == priority(rival) {
                true => format!(". {} ties, but {}.", self.name(rival), self.lost_tie(rival, next)),
                false => ".".into(),
            };
        let answer = QuizAnswer::Row(nodes.iter().position(|&node| node == next)?);
        Some(Question {
            text,
            tables: [false, true].map(|is_told| self.candidates(&nodes, is_told)),
            answer,
            reason,
        })
    }

    fn tie_rule(&self) -> &'static str {
        match self.rules().ties {
            Ties::H if self.has_f() => "the lower h, then the older",
            Ties::H | Ties::Fifo => "the older",
            Ties::Lifo => "the newer",
            Ties::Name => "the first by name",
        }
    }

    fn candidates(&self, nodes: &[NodeId], is_told: bool) -> Table {
        let (timeline, is_informed) = (&self.timeline, self.rules().strategy.is_informed());
        let first = if self.has_f() {
            Some(Tone::F.of("f"))
        } else {
            (!is_informed).then(|| "depth".into())
        };
        let row = |&node: &NodeId| {
            let first = first.as_ref().map(|_| match (self.has_f(), is_told) {
                (true, true) => Tone::F.of(number(timeline.f(node))),
                (true, false) => Tone::Faint.of("?"),
                (false, _) => timeline.nodes().path(node).len().to_string().into(),
            });
            let scores =
                [Tone::G.of(number(timeline.g(node))), Tone::H.of(number(timeline.h(node)))];
            [Tone::Strong.of(self.name(node))]
                .into_iter()
                .chain(scores)
                .chain(first)
                .chain([self.via(node)])
                .collect()
        };
        let scores =
            [Tone::G.of("g"), Tone::H.of("h")].into_iter().chain(first.clone()).map(Heading::right);
        let headings =
            [Heading::left("node")].into_iter().chain(scores).chain([Heading::left("via")]);
        Table { headings: headings.collect(), rows: nodes.iter().map(row).collect() }
    }

    /// What is the f of a node that this iteration pushed? Its g, in a search that has no f.
    pub fn successor_question(&self) -> Option<Question> {
        let (timeline, iteration) = (&self.timeline, self.timeline.now().iteration);
        let (parent, _) = timeline.current()?;
        let pushed = timeline.history().pushed_in(iteration).map(NodeId);
        let mut pushed: Vec<_> = pushed.filter(|&node| timeline.h(node).is_finite()).collect();
        let turn = iteration.checked_rem(pushed.len())?;
        pushed.rotate_left(turn);
        // A second path to a state has more to teach than a first.
        let node = *pushed
            .iter()
            .find(|&&node| timeline.entry(node) != MapUpdate::Added)
            .unwrap_or(&pushed[0]);
        let (before, after) = (timeline.g(parent), timeline.g(node));
        let (letter, answer) = if self.has_f() { ("f", timeline.f(node)) } else { ("g", after) };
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
                    format!("h of {}", self.name(node)).into(),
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
        let older =
            timeline.history().older(node).filter(|_| timeline.mapped_in(node) == iteration);
        let rival = older.map(|older| {
            format!(" That beats the g of {} that the map had.", number(timeline.g(older)))
        });
        let reason = reason + "." + rival.unwrap_or_default();
        Some(Question {
            text,
            tables: [table(false), table(true)],
            answer: QuizAnswer::Number(answer),
            reason,
        })
    }
}
