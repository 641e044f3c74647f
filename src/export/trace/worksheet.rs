//! The table that exams ask for: the open and closed lists after each iteration.
//!
//! The engine's open list cannot be read, so this keeps a copy, in the same order.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{EventKind, Sink, TraceEvent, names};
use crate::export::table::{markdown_row, markdown_text};
use crate::planner::{Run, Termination};
use crate::search::{Duplicates, Key, NodeId, Pop, Ties};
use crate::source::text::number;

/// No one fills in a longer list by hand, and whole lists would make the table grow as a square.
const LONGEST_LIST: usize = 24;

/// Blank by default.
#[derive(Default)]
pub struct Worksheet {
    is_answered: bool,
    /// In the order of popping, with each node's h.
    open: BTreeMap<(Key, i64), (NodeId, f64)>,
    expanded: Vec<NodeId>,
    /// The places in `expanded` of the nodes that are still closed.
    closed: BTreeSet<usize>,
    places: FxHashMap<NodeId, usize>,
}

impl Worksheet {
    pub fn answered() -> Self {
        Self { is_answered: true, ..Self::default() }
    }

    fn note(&mut self, run: &Run, event: &TraceEvent) {
        if let Some(place) = event.supersedes.and_then(|older| self.places.remove(&older)) {
            self.closed.remove(&place);
        }
        if let Some(key) = event.key {
            let age = if run.search.rules().ties == Ties::Lifo { -1 } else { 1 };
            self.open.insert((key, age * i64::from(event.node.0)), (event.node, event.h));
        } else if let EventKind::Popped(outcome) = event.kind {
            self.open.pop_first();
            if outcome == Pop::Expanded {
                self.places.insert(event.node, self.expanded.len());
                self.closed.insert(self.expanded.len());
                self.expanded.push(event.node);
            }
        }
    }

    fn open_list(&self, run: &Run) -> String {
        let (nodes, rules) = (run.search.nodes(), run.search.rules());
        let entries = self.open.values().map(|&(node, h)| {
            let is_stale =
                rules.duplicates == Duplicates::Push && nodes.best(nodes.state(node)) != Some(node);
            if is_stale { format!("~~{}~~", entry(run, node, h)) } else { entry(run, node, h) }
        });
        list(entries)
    }
}

impl Sink for Worksheet {
    fn begin(&mut self, run: &Run, out: &mut dyn Write) -> io::Result<()> {
        let (title, rules) = (&run.space.ground().task.presentation.title, run.search.rules());
        let kind = if self.is_answered { "Answer key" } else { "Worksheet" };
        writeln!(out, "# {kind}: {}\n", markdown_text(title))?;
        let ties = match rules.ties {
            Ties::H if rules.strategy.is_informed() => "the lower h, and then to the older node",
            Ties::H | Ties::Fifo => "the older node",
            Ties::Lifo => "the newer node",
            Ties::Name => "the name that comes first in the alphabet",
        };
        let pushing = match rules.duplicates {
            Duplicates::Pop => "Every successor is pushed, and duplicates are skipped when popped.",
            Duplicates::Path | Duplicates::Keep => "It is a tree search.",
            Duplicates::Push if !rules.takes_cheaper_path(false) => "Only new states are pushed.",
            Duplicates::Push => {
                "A successor is pushed if it is new or cheaper; an entry that it outdoes is struck \
                 out, and skipped when popped."
            }
        };
        let reopening = if rules.takes_cheaper_path(true) { "can be" } else { "is never" };
        let search = format!("{} with the heuristic {}", rules.strategy, run.config.heuristic);
        writeln!(out, "Search: {}. Ties go to {ties}.\n{pushing}", markdown_text(&search))?;
        write!(out, "A closed state {reopening} reopened. ")?;
        writeln!(out, "The goal is popped, but not expanded.")?;
        writeln!(out, "Each entry shows g + h, and the open list is in the order of popping.\n")?;
        writeln!(out, "| Iteration | Popped | Open list | Closed list |\n| --: | --- | --- | --- |")
    }

    fn step(&mut self, run: &Run, events: &[TraceEvent], out: &mut dyn Write) -> io::Result<()> {
        let iteration = run.search.counters().iterations;
        // The blank sheet gives row 0, as an example.
        if !self.is_answered && iteration > 0 {
            return writeln!(out, "| {iteration} | | | |");
        }
        events.iter().for_each(|event| self.note(run, event));
        let TraceEvent { kind, node, h, .. } = events[0];
        let popped = match kind {
            EventKind::Popped(Pop::Expanded) => entry(run, node, h),
            EventKind::Popped(Pop::Skipped) => entry(run, node, h) + ", skipped",
            EventKind::Popped(Pop::Goal) => entry(run, node, h) + ", the goal",
            _ => String::new(),
        };
        let closed = list(self.closed.iter().map(|&place| label(run, self.expanded[place])));
        markdown_row(out, [iteration.to_string(), popped, self.open_list(run), closed].into_iter())
    }

    fn end(&mut self, run: &Run, ending: &Termination, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_answered {
            return writeln!(out, "\nPlan:\n\nCost:\n\nExpanded:");
        }
        match ending {
            Termination::Solved(goal) => {
                let task = &run.space.ground().task;
                let steps = Vec::from_iter(run.plan(*goal).iter().map(|call| task.show_call(call)));
                let cost = number(run.search.nodes().g(*goal));
                writeln!(out, "\nPlan: {}\n\nCost: {cost}\n", markdown_text(&steps.join(", ")))?;
            }
            Termination::Limit(limit) => writeln!(out, "\nThe search {limit}.\n")?,
            Termination::Unsolvable => writeln!(out, "\nThere is no plan.\n")?,
            Termination::Failed(_) => writeln!(out, "\nThe search met a mistake in the task.\n")?,
        }
        write!(out, "Expanded:")?;
        self.expanded.iter().try_for_each(|&node| write!(out, " {}", label(run, node)))?;
        writeln!(out)
    }
}

fn label(run: &Run, node: NodeId) -> String {
    names::name(run, node).map_or_else(|| names::label(run, node), |name| markdown_text(&name))
}

/// `Birch (3 + 7)`, or `#5 Sleep (8 + 2)` where states have no names.
fn entry(run: &Run, node: NodeId, h: f64) -> String {
    let via = names::action(run, node).filter(|_| names::name(run, node).is_none());
    let via = via.map(|action| format!(" {}", markdown_text(&action))).unwrap_or_default();
    format!("{}{via} ({} + {})", label(run, node), number(run.search.nodes().g(node)), number(h))
}

fn list(entries: impl ExactSizeIterator<Item = String>) -> String {
    let rest = entries.len().checked_sub(LONGEST_LIST).filter(|&rest| rest > 0);
    let rest = rest.map(|rest| format!("and {rest} more"));
    entries.take(LONGEST_LIST).chain(rest).collect::<Vec<_>>().join(", ")
}
