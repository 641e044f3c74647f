//! The table that exams ask for: the open and closed lists after each iteration.

use std::collections::BTreeMap;

use super::document::Entry;
use super::rules::Conventions;
use crate::explain::queue_name;
use crate::export::names;
use crate::search::{Cut, GoalTest, NodeId, Queue, Strategy};
use crate::source::text::number;
use crate::timeline::{NodeStatus, PopResult, Timeline};

/// No one fills in a longer list by hand, and whole lists would make the table grow as a square.
const LONGEST_LIST: usize = 24;

/// Makes each row as the timeline reaches its iteration.
pub struct Lists<'a> {
    conventions: &'a Conventions,
    has_rounds: bool,
    /// By the iteration that closed each.
    closed: BTreeMap<usize, NodeId>,
}

impl<'a> Lists<'a> {
    pub fn new(conventions: &'a Conventions, timeline: &Timeline) -> Self {
        let has_rounds = timeline.history().round_after(0).is_some();
        Self { conventions, has_rounds, closed: BTreeMap::new() }
    }

    pub fn headings(&self) -> Vec<&'static str> {
        let closed = (!self.conventions.rules.is_tree_search()).then_some("Closed list");
        let all = [
            Some("Iteration"),
            Some("Popped"),
            Some("Open list"),
            closed,
            self.has_rounds.then_some(if self.conventions.rules.strategy == Strategy::Lrta {
                "The start's h as the trial began"
            } else {
                "Bound"
            }),
        ];
        all.into_iter().flatten().collect()
    }

    /// The lists and the bound are as the iteration leaves them.
    pub fn row(&mut self, timeline: &Timeline) -> Vec<Vec<Entry>> {
        let now = timeline.now().iteration;
        let open = timeline.open(0..LONGEST_LIST).map(|node| {
            let mark = if timeline.history().is_preferred(node) { " preferred" } else { "" };
            let (entry, status) = (self.entry(timeline, node), timeline.status(node));
            Entry { text: entry.text + mark, is_struck_out: status == NodeStatus::Stale, ..entry }
        });
        let mut cells = vec![
            vec![now.to_string().into()],
            Vec::from_iter(self.popped(timeline)),
            list(open, timeline.open_len()),
        ];
        if !self.conventions.rules.is_tree_search() {
            self.update_closed(timeline);
            let closed = self.closed.values().map(|&node| self.name(timeline, node));
            cells.push(list(closed, self.closed.len()));
        }
        cells.extend(
            timeline.history().round_after(now).map(|round| vec![number(round.bound).into()]),
        );
        cells
    }

    fn update_closed(&mut self, timeline: &Timeline) {
        let (history, now) = (timeline.history(), timeline.now().iteration);
        let Some((node, outcome)) = timeline.current() else { return };
        if matches!(outcome, PopResult::Expanded | PopResult::Rejected | PopResult::DeadEnd) {
            self.closed.insert(now, node);
        }
        if let Some(round) = history.round_begun_in(now) {
            self.closed.retain(|_, closed| *closed == round.root);
        }
        let written = history.pushed_in(now).map(NodeId).chain([node]);
        let superseded =
            written.filter(|&it| timeline.mapped_in(it) == now).filter_map(|it| history.older(it));
        for closed_in in superseded.filter_map(|older| history.popped_in(older)) {
            self.closed.remove(&closed_in);
        }
    }

    /// The node, what became of it, and what else the lists do not show.
    fn popped(&self, timeline: &Timeline) -> Option<Entry> {
        let (run, history, now) = (timeline.run(), timeline.history(), timeline.now().iteration);
        let (node, outcome) = timeline.current()?;
        let goal = if run.backward.is_some() { "met by the start" } else { "the goal" };
        let is_walk = self.conventions.rules.strategy == Strategy::Lrta;
        let Entry { board, mut text, .. } = self.entry(timeline, node);
        if self.conventions.is_numbered() {
            text += &format!(" {}", names::describe(run, timeline.nodes().state(node)));
        }
        if let Some(queue) = history.queue_of(now).filter(|&queue| queue != Queue::All) {
            text += &format!(", from {}", queue_name(queue));
        }
        text.extend(
            timeline.late_h(node).map(|h| {
                format!(", {} {}", if is_walk { "h rises to" } else { "own h" }, number(h))
            }),
        );
        text.extend(
            match outcome {
                PopResult::Expanded => None,
                PopResult::Skipped => Some("skipped"),
                PopResult::Goal => Some(goal),
                PopResult::Rejected => Some("a rejected goal"),
                PopResult::CutOff(Cut::Cost | Cut::Depth | Cut::Below) => Some("cut off"),
                PopResult::CutOff(Cut::NoBetter) => Some("no better than its parent"),
                PopResult::CutOff(Cut::Met) => Some("the search stops"),
                PopResult::CutOff(Cut::Trial) => Some(goal),
                PopResult::DeadEnd => Some("a dead end"),
            }
            .map(|remark| format!(", {remark}")),
        );

        let with_status = |status| {
            Vec::from_iter(
                history.successors_in(now).map(NodeId).filter(|&it| timeline.status(it) == status),
            )
        };
        let is_early = self.conventions.rules.goal_test == GoalTest::Push;
        for (remark, nodes) in [
            ("dropped", history.dropped_in(now..now + 1).to_vec()),
            ("not novel", with_status(NodeStatus::Pruned)),
            ("h is ∞ for", with_status(NodeStatus::DeadEnd)),
            ("stops on pushing", if is_early { with_status(NodeStatus::Goal) } else { Vec::new() }),
        ] {
            let labels = list(nodes.iter().map(|&it| self.name(timeline, it)), nodes.len());
            let labels = Vec::from_iter(labels.iter().map(Entry::to_string)).join(", ");
            text.extend((!nodes.is_empty()).then(|| format!("; {remark} {labels}")));
        }
        if let Some((node, _)) = history.backed_up_in(now) {
            text += &format!(
                "; {} is backed up to {}",
                self.name(timeline, node),
                number(timeline.f(node))
            );
        }
        if let Some((_, it)) = history.meeting_after(now).filter(|it| it.0 == now) {
            text += &format!(
                "; the sides meet at {} for {}",
                self.name(timeline, it.forward),
                number(it.cost)
            );
        }
        let has_way_on = history.successors_in(now).any(|it| history.h(NodeId(it)).is_finite());
        if is_walk && has_way_on && timeline.h(node).is_infinite() {
            text += "; shut in: every state that it can reach has been walked through";
        }
        let again = if is_walk { "; a new trial begins" } else { "; a new round begins" };
        text.extend(history.round_begun_in(now).map(|_| again));
        Some(Entry { board, text, is_struck_out: false })
    }

    /// `Birch (3 + 7 = 10)`, or `#5 Sleep (8 + 2 = 10)` where states have no names.
    fn entry(&self, timeline: &Timeline, node: NodeId) -> Entry {
        let via = names::action(timeline.run(), node).filter(|_| self.conventions.is_numbered());
        let mut entry = self.name(timeline, node);
        entry.text.extend(via.map(|action| format!(" {action}")));
        entry.text += &format!(" ({})", self.conventions.score(timeline, node));
        entry
    }

    fn name(&self, timeline: &Timeline, node: NodeId) -> Entry {
        self.conventions.names.node(timeline.run(), node)
    }
}

fn list(entries: impl Iterator<Item = Entry>, count: usize) -> Vec<Entry> {
    let rest = (count > LONGEST_LIST).then(|| format!("and {} more", count - LONGEST_LIST).into());
    entries.take(LONGEST_LIST).chain(rest).collect()
}
