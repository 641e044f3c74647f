//! The landmarks as a table: each with its status, after those that are ordered before it.

use super::Progress;
use super::graph::LandmarkGraph;
use crate::heuristics::relaxed::task::{ALWAYS, RelaxedTask};
use crate::heuristics::{Explanation, Given};
use crate::sort::StableSort;
use crate::source::text::plural;

pub(super) fn explain(task: &RelaxedTask, graph: &LandmarkGraph, at: &Progress) -> Explanation {
    let count = graph.landmarks.len();
    let name = |landmark: usize| {
        let props = graph.alternatives(landmark).iter();
        props.map(|&prop| show(task, prop)).collect::<Vec<_>>().join(" or ")
    };
    let list =
        |landmarks: &[usize]| Vec::from_iter(landmarks.iter().map(|&it| name(it))).join(", ");
    let row = |landmark: usize| {
        let status = match (at.wanted[landmark], at.reached[landmark]) {
            (true, false) => "to reach",
            (true, true) => "again",
            (false, _) if at.holding[landmark] => "holds",
            (false, _) => "reached",
        };
        let mark = if landmark < graph.goals { " (goal)" } else { "" };
        let (needs, after) = (&graph.landmarks[landmark].needs, direct(graph, landmark));
        vec![name(landmark) + mark, status.into(), list(needs), list(&after)]
    };
    let mut order = earliest_first(graph);
    order.stable_sort_by_key(|&landmark| !at.wanted[landmark]);

    let (new, again) = (at.reached.count_zeroes(..), at.wanted.intersection_count(&at.reached));
    let of = plural(count, "landmark");
    let summary = match again {
        0 => format!("{new} of {of} still to reach"),
        _ => format!("{new} + {again}: of {of}, {new} still to reach and {again} needed again"),
    };
    let rows = order.into_iter().map(row).collect();
    Explanation::new(summary)
        .with_table(&["Landmark", "Status", "Needs", "Also after"], rows)
        .with_given(Given::FirstColumns(0))
}

fn predecessors(graph: &LandmarkGraph, landmark: usize) -> impl Iterator<Item = usize> {
    let orderings = &graph.landmarks[landmark];
    orderings.needs.iter().chain(&orderings.after).copied()
}

/// The natural orderings that do not follow from two others.
fn direct(graph: &LandmarkGraph, landmark: usize) -> Vec<usize> {
    let mut after = graph.landmarks[landmark].after.clone();
    for implied in predecessors(graph, landmark).flat_map(|it| predecessors(graph, it)) {
        after.retain(|&earlier| earlier != implied);
    }
    after
}

/// Depth first, with each landmark after its predecessors.
fn earliest_first(graph: &LandmarkGraph) -> Vec<usize> {
    let count = graph.landmarks.len();
    let (mut order, mut is_seen) = (Vec::new(), vec![false; count]);
    let mut stack: Vec<_> = (0..count).rev().map(|landmark| (landmark, false)).collect();
    while let Some((landmark, is_finished)) = stack.pop() {
        if is_finished {
            order.push(landmark);
        } else if !std::mem::replace(&mut is_seen[landmark], true) {
            stack.push((landmark, true));
            stack.extend(predecessors(graph, landmark).map(|earlier| (earlier, false)));
        }
    }
    order
}

/// A disjunction is written out from its branches.
pub(super) fn show(task: &RelaxedTask, prop: u32) -> String {
    let branch = |&unary: &u32| {
        let parts = task.preconditions[unary].iter().map(|&part| show(task, part));
        parts.collect::<Vec<_>>().join(" and ")
    };
    task.show_prop(prop).unwrap_or_else(|| match prop {
        ALWAYS => "true".into(),
        _ => format!("({})", Vec::from_iter(task.achievers[prop].iter().map(branch)).join(" or ")),
    })
}
