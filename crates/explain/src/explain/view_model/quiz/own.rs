//! The questions that only some searches raise: on bounds, climbs, beams, novelty and late h.

use super::{KNOWN, MOST_CANDIDATES, Question, QuizAnswer};
use crate::explain::view_model::waiting::tuple;
use crate::explain::view_model::{Score, SearchViewModel};
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::search::{Cut, NodeId, Strategy};
use crate::sort::StableSort;
use crate::source::text::number;
use crate::timeline::{NodeStatus, PopResult};

/// A row is chosen by one digit.
const MOST_ROWS: usize = 9;

impl SearchViewModel {
    pub(super) fn own_question(&self) -> Option<Question> {
        let (node, outcome) = self.timeline.current()?;
        // Every other expansion is left to the question on a successor.
        let is_due = outcome != PopResult::Expanded
            || self.timeline.history().round_begun_in(self.timeline.now().iteration).is_some()
            || self.timeline.counters().expanded.is_multiple_of(2);
        (self.bound_question())
            .or_else(|| self.beam_question(node))
            .or_else(|| self.novelty_question())
            .or_else(|| self.fate_question(node, outcome).filter(|_| is_due))
            .or_else(|| self.inheritance_question(node).filter(|_| is_due))
    }

    /// What is the bound of IDA*'s next round?
    fn bound_question(&self) -> Option<Question> {
        let (timeline, history) = (&self.timeline, self.timeline.history());
        let round = self.restart().filter(|_| self.rules().strategy == Strategy::IdaStar)?;
        let ended = history.round_of(round.iteration)?;
        let pops = (ended.iteration + 1..=round.iteration).filter_map(|at| history.pop(at));
        let cut = pops.filter(|pop| pop.1 == PopResult::CutOff(Cut::Cost)).map(|pop| pop.0);
        let lowest = cut.clone().find(|&node| timeline.f(node) == round.bound)?;
        let others = cut.rev().filter(|&node| node != lowest).take(MOST_CANDIDATES - 1);
        let mut nodes = Vec::from_iter(others.chain([lowest]));
        nodes.stable_sort();
        let opening = format!("The round with bound {} has found no plan. ", number(ended.bound));
        let reason = Phrase::from("It is the lowest f that was cut off: ")
            + Tone::Strong.of(self.name(lowest))
            + ", with "
            + self.sum(lowest)
            + ".";
        Some(Question {
            text: Phrase::from(opening)
                + Tone::Strong.of("What is the next bound?")
                + " One of these nodes decides it.",
            title: "Nodes that were cut off",
            tables: self.candidates(&nodes),
            answer: QuizAnswer::Number(round.bound),
            reason,
            is_about_next_pop: false,
        })
    }

    /// Which node just misses the beam? Only where all that it kept can be listed.
    fn beam_question(&self, popped: NodeId) -> Option<Question> {
        let timeline = &self.timeline;
        let width = self.rules().beam.filter(|&width| (width as usize) < MOST_CANDIDATES)?;
        let is_live = |&node: &NodeId| {
            let newer = timeline.superseded_by(node);
            newer.is_none_or(|newer| !self.are_rivals(newer, node))
        };
        let mut dropped = timeline.dropped().iter().copied().filter(is_live);
        let first = dropped.next()?;
        let waiting = timeline.open(0..timeline.open_len());
        let kept = waiting.take_while(|&node| self.are_rivals(node, popped)).chain([popped]);
        let mut nodes =
            Vec::from_iter(kept.filter(is_live).chain([first]).chain(dropped).take(MOST_ROWS));
        nodes.stable_sort();
        let (merit, ties) = (self.merit(), self.tie_rule());
        let rule = format!("The beam keeps {width} of each depth: the {merit}; on a tie, {ties}. ");
        let place = format!(" comes in place {}, with ", width + 1);
        Some(Question {
            text: Phrase::from(rule) + Tone::Strong.of("Which is the best node that it drops?"),
            title: "Nodes of this depth, the oldest first",
            tables: self.candidates(&nodes),
            answer: QuizAnswer::Row(nodes.iter().position(|&node| node == first)?),
            reason: Tone::Strong.of(self.name(first)) + place + self.sum(first) + ".",
            is_about_next_pop: false,
        })
    }

    /// Which state is not novel? Only while all the states of the round can be listed.
    fn novelty_question(&self) -> Option<Question> {
        let (timeline, history) = (&self.timeline, self.timeline.history());
        let (now, root) = (timeline.now().iteration, timeline.root());
        let fresh = history.successors_in(now);
        let pruned =
            fresh.clone().map(NodeId).find(|&node| timeline.status(node) == NodeStatus::Pruned)?;
        let listed = (root.0..fresh.end).map(NodeId);
        let listed = listed.filter(|&node| node == pruned || history.key(node).is_some());
        let nodes = Vec::from_iter(listed.take(MOST_ROWS));
        let row = nodes.iter().position(|&node| node == pruned)?;
        let names = nodes.iter().map(|&node| vec![Tone::Strong.of(self.name(node))]);
        let table = Table { headings: vec![Heading::left("node")], rows: names.collect() };
        let table = self.with_states(&nodes, table);
        let tuple = tuple(history.round_of(now)?.bound);
        let rule = format!("A state is kept only if it is the first to have some {tuple}. ");
        Some(Question {
            text: Phrase::from(rule) + Tone::Strong.of("Which of these is pruned?"),
            title: "States of this round, the oldest first",
            tables: [table.clone(), table],
            answer: QuizAnswer::Row(row),
            reason: Tone::Strong.of(self.name(pruned))
                + format!(" is not novel: each {tuple} that it has is in a state above it."),
            is_about_next_pop: false,
        })
    }

    /// Does the popped node pass the search's test?
    fn fate_question(&self, node: NodeId, outcome: PopResult) -> Option<Question> {
        let (rules, bound) = (self.rules(), number(self.bound_on(node)));
        let named = |score| self.named_score(node, score);
        let cut = match outcome {
            PopResult::CutOff(cut) if ![Cut::Below, Cut::Met, Cut::Trial].contains(&cut) => {
                Some(cut)
            }
            PopResult::Expanded => None,
            _ => return None,
        };
        let depth_limit = self.depth_limit_on(node);
        let on_depth =
            (named(Score::Depth), format!("No node may be deeper than {}", number(depth_limit)));
        let (facts, test) = match rules.strategy {
            _ if cut == Some(Cut::Depth) => on_depth,
            Strategy::IdaStar => {
                (named(Score::G) + " and " + named(Score::H), format!("The bound is {bound}"))
            }
            Strategy::HillClimbing => {
                (named(Score::H), format!("Its parent has h {}", number(self.parent_h(node)?)))
            }
            Strategy::EnforcedHillClimbing => {
                (named(Score::H), format!("The best h so far is {bound}"))
            }
            _ if depth_limit.is_finite() => on_depth,
            _ => return None,
        };
        let is_climb = rules.strategy == Strategy::EnforcedHillClimbing && cut.is_none();
        let afresh = self.dropping().filter(|_| is_climb);
        let choices = match is_climb {
            true => ["The breadth-first search goes on", "The search starts afresh from it"],
            false => ["It is expanded", "It is cut off"],
        };
        let table = Table {
            headings: vec![Heading::left("")],
            rows: choices.map(|choice| vec![choice.into()]).into(),
        };
        Some(Question {
            text: Phrase::from(format!("{} is popped, with ", self.name(node)))
                + facts
                + format!(". {test}. ")
                + Tone::Strong.of("What happens?"),
            title: "Choose one",
            tables: [table.clone(), table],
            answer: QuizAnswer::Row(usize::from(cut.is_some() || afresh.is_some())),
            reason: (cut.map(|cut| self.cutting(node, cut)).or(afresh))
                .unwrap_or_else(|| self.passing(node)),
            is_about_next_pop: false,
        })
    }

    /// Under what h does a lazy search push a successor?
    fn inheritance_question(&self, parent: NodeId) -> Option<Question> {
        let timeline = &self.timeline;
        let child = timeline.children(parent).map(NodeId).find(|&it| timeline.inherits_h(it))?;
        let (name, own) = (self.name(parent), timeline.h(parent));
        let rows = [
            (format!("h under which {name} waited"), timeline.history().h(parent)),
            (format!("h of {name}, evaluated on popping"), own),
        ];
        let table = Table {
            headings: vec![Heading::left(""), Heading::right("")],
            rows: rows.map(|(what, h)| vec![what.into(), Tone::H.of(number(h))]).into(),
        };
        let child = self.name(child);
        Some(Question {
            text: Phrase::from(format!("{name} is expanded, and {child} is pushed. "))
                + Tone::Strong.of("Under what h does it wait?"),
            title: KNOWN,
            tables: [table.clone(), table],
            answer: QuizAnswer::Number(own),
            reason: format!(
                "It inherits h {} from {name}, and is evaluated only if it is popped.",
                number(own)
            )
            .into(),
            is_about_next_pop: false,
        })
    }
}
