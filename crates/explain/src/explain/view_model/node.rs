//! One node in detail: its path, its estimate, and every action with its outcome.

use std::cell::OnceCell;
use std::ops::Range;

use super::SearchViewModel;
use super::goal::GoalProgress;
use crate::explain::{Heading, NearMiss, Phrase, Table, Tone};
use crate::heuristics::Explanation;
use crate::model::Schedule;
use crate::search::{NodeId, Strategy};
use crate::source::text::{number, numbers_apart};
use crate::timeline::{MapUpdate, NodeStatus, Successor, SuccessorStatus};

/// A node's costly details, cached while it is on screen.
#[derive(Default)]
pub struct Inspection {
    pub node: NodeId,
    /// From the start to the node, both included.
    pub path: Vec<NodeId>,
    /// Worked out when a pane first shows it.
    estimate: OnceCell<Explanation>,
    pub attempts: Vec<Successor>,
    pub misses: Vec<NearMiss>,
    pub goal: GoalProgress,
    /// Where the plan so far has times: those, and the time that it has come to.
    pub schedule: Option<(Schedule, f64)>,
}

impl Inspection {
    pub fn has_estimate(&self) -> bool {
        self.estimate.get().is_some()
    }

    pub fn action_count(&self) -> usize {
        self.attempts.len() + self.misses.len()
    }
}

impl SearchViewModel {
    /// False once a node has been popped without being expanded.
    pub fn tries_actions(&self, node: NodeId) -> bool {
        let is_undecided = self.timeline.now().is_midway && node == self.current();
        match self.timeline.status(node) {
            NodeStatus::Goal | NodeStatus::Skipped | NodeStatus::CutOff => is_undecided,
            NodeStatus::DeadEnd => is_undecided || self.timeline.popped_by_now(node).is_none(),
            _ => true,
        }
    }

    /// Focuses the formatter on a node, and returns the nodes from the start to it.
    pub fn focus(&mut self, node: NodeId) -> Vec<NodeId> {
        let (timeline, path) = (&self.timeline, self.timeline.nodes().path(node));
        let steps: Vec<_> = path.iter().map(|&(via, node)| (via, timeline.g(node))).collect();
        match timeline.run().is_from_goal(node) {
            true => self.formatter.jump_to(timeline.nodes().state(node)),
            false => self.formatter.focus(&steps, timeline.nodes().state(node)),
        }
        let root = timeline.nodes().ancestry(node).last();
        root.into_iter().chain(path.iter().map(|step| step.1)).collect()
    }

    /// Also focuses the formatter on the node.
    pub fn inspect(&mut self, node: NodeId) -> Inspection {
        let path = self.focus(node);
        let (timeline, tries_actions) = (&self.timeline, self.tries_actions(node));
        let attempts = if tries_actions { timeline.attempts(node) } else { Vec::new() };
        let tried: Vec<_> = attempts.iter().map(|attempt| attempt.operator).collect();
        Inspection {
            node,
            path,
            estimate: OnceCell::new(),
            misses: if tries_actions && !timeline.run().is_from_goal(node) {
                self.misses(node, tried)
            } else {
                Vec::new()
            },
            attempts,
            goal: self.goal_progress(),
            schedule: self.schedule(node),
        }
    }

    /// The working of the inspected node's h.
    pub fn estimate<'a>(&self, inspection: &'a Inspection) -> &'a Explanation {
        let state = self.timeline.nodes().state(inspection.node);
        let heuristic = self.timeline.run().search.heuristic_of(inspection.node);
        inspection.estimate.get_or_init(|| {
            let mut working = heuristic.explain(state);
            let (timeline, mut same) = (&self.timeline, self.timeline.history().learned());
            let is_here =
                |it: NodeId| timeline.nodes().state(it) == state && timeline.late_h(it).is_some();
            if self.rules().strategy == Strategy::Lrta && same.any(is_here) {
                working.summary = format!("as learned; at first, {}", working.summary);
            }
            working
        })
    }

    /// Some of the inspected node's actions: first those that apply, and then those that do not.
    pub fn action_table(&self, inspection: &Inspection, rows: Range<usize>) -> Table {
        let row = |index: usize| match inspection.attempts.get(index) {
            Some(attempt) => self.attempt_row(inspection.node, attempt),
            None => {
                let miss = &inspection.misses[index - inspection.attempts.len()];
                vec![Tone::Bad.of("✗"), Tone::Faint.of(&miss.call), miss.reason.clone()]
            }
        };
        let mut rows: Vec<_> = rows.map(row).collect();
        // A reason starts where the outcomes do, so those share a column with their details.
        let width = rows.iter().filter(|row| row.len() > 3).map(|row| row[2].width()).max();
        for row in rows.iter_mut().filter(|row| row.len() > 3) {
            let (detail, outcome) = (row.remove(3), row.remove(2));
            row.push(outcome.padded(width.unwrap_or(0) + 2) + detail);
        }
        Table { headings: vec![Heading::left(""); 3], rows }
    }

    fn attempt_row(&self, parent: NodeId, attempt: &Successor) -> Vec<Phrase> {
        let timeline = &self.timeline;
        let effect = match timeline.run().is_from_goal(parent) {
            true => Tone::Faint.of("leads here"),
            false => self.formatter.effect(attempt.operator),
        };
        let g = number(attempt.g);
        let is_held = timeline.now().is_midway && parent == self.current();
        let (mark, outcome, detail) = match attempt.fate {
            _ if is_held => (Tone::Good.of("·"), Tone::G.of(format!("g {g}")), effect),
            SuccessorStatus::Untried => (Tone::Good.of("·"), Tone::G.of(format!("g {g}")), effect),
            SuccessorStatus::Pruned => {
                let why = "a cheapest plan can begin otherwise";
                (Tone::Faint.of("–"), Tone::Faint.of("pruned"), Tone::Faint.of(why))
            }
            SuccessorStatus::Known(known) => {
                let [g, old] = numbers_apart(attempt.g, timeline.g(known));
                let why = match attempt.g < timeline.g(known) {
                    _ if self.rules().is_tree_search() => "it is already on the path".into(),
                    true => format!("g {g} is below {old}, but this search keeps the first path"),
                    false => format!("g {g} is not below {old}"),
                };
                (
                    Tone::Faint.of("="),
                    Tone::Faint.of(format!("known {}", self.name(known))),
                    Tone::Faint.of(why),
                )
            }
            SuccessorStatus::Pushed(node) => self.push_outcome(node, effect),
        };
        vec![mark, self.action(attempt.operator).into(), outcome, detail]
    }

    fn push_outcome(&self, node: NodeId, effect: Phrase) -> (Phrase, Phrase, Phrase) {
        let (timeline, name) = (&self.timeline, self.name(node));
        let is_checked = timeline.mapped_in(node) == timeline.history().born_in(node);
        let (tone, mark, word) = match timeline.entry(node) {
            _ if timeline.h(node).is_infinite() => (Tone::Bad, "∅", "dead end"),
            _ if timeline.status(node) == NodeStatus::Pruned => (Tone::Faint, "×", "not novel"),
            _ if timeline.history().is_preferred(node) => (Tone::Good, "✓", "preferred"),
            _ if !is_checked => (Tone::Good, "✓", "pushed"),
            MapUpdate::Added => (Tone::Good, "✓", "new"),
            MapUpdate::Improved => (Tone::Notice, "↓", "cheaper"),
            MapUpdate::Reopened => (Tone::Notice, "↺", "reopened"),
        };
        let detail = match timeline.beaten(node).filter(|_| is_checked) {
            Some(old) => {
                let [g, old] = numbers_apart(timeline.g(node), timeline.g(old));
                format!("g {g} is below {old}").into()
            }
            None if self.has_names() && (self.has_f() || timeline.run().is_two_way()) => {
                self.sum(node)
            }
            None => self.sum(node) + "  " + effect,
        };
        (tone.of(mark), tone.of(format!("{word} {name}")), detail)
    }
}
