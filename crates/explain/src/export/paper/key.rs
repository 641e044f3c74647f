//! The answer key: the table filled in, the plan, and the nodes in the order of expansion.

use std::io;

use super::document::{Document, Markup};
use super::drawing;
use super::graph::Graph;
use super::lists::Lists;
use super::rules::Conventions;
use super::states::StateNames;
use crate::limits::Limit;
use crate::planner::{Run, Termination};
use crate::search::NodeId;
use crate::source::text::{number, plural};
use crate::timeline::{PopResult, Timeline};

/// Says how the search runs, for a key that stands alone.
pub fn write_rules(document: &mut Document<'_>, run: &Run) -> io::Result<()> {
    let conventions = Conventions::of(run);
    document.paragraph(&conventions.sentences(Graph::of(run, &conventions).is_some()))?;
    let heuristic = conventions.heuristic.is_some().then_some(&run.config.heuristic);
    heuristic.map_or(Ok(()), |name| document.field("Heuristic", Some(name)))
}

pub fn write(document: &mut Document<'_>, timeline: &mut Timeline) -> io::Result<Termination> {
    let conventions = Conventions::of(timeline.run());
    let graph = Graph::of(timeline.run(), &conventions);
    let mut lists = Lists::new(&conventions, timeline);
    document.table("lists", &lists.headings())?;
    let ending = loop {
        document.row_of_lists(&lists.row(timeline))?;
        if let Err(ending) = timeline.next_iteration() {
            break ending;
        }
    };
    document.end_table()?;

    let run = timeline.run();
    let route =
        timeline.goal().zip(graph.as_ref()).and_then(|(goal, graph)| route(run, graph, goal));
    document.open("beside small")?;
    if let Some(graph) = graph.as_ref().filter(|_| document.markup == Markup::Html)
        && let Some(svg) =
            drawing::graph(&run.space.ground().task, graph, route.as_deref().unwrap_or_default())
    {
        document.picture("The graph", &svg)?;
    }
    document.open("results")?;
    match &ending {
        Termination::Solved(goal) => {
            let task = &run.space.ground().task;
            let plan = match graph.as_ref().zip(route) {
                Some((graph, route)) => {
                    Vec::from_iter(route.iter().map(|&at| &*graph.nodes[at].name)).join(" → ")
                }
                None => {
                    Vec::from_iter(run.plan(*goal).iter().map(|it| task.show_call(it))).join(", ")
                }
            };
            document.field(plan_label(graph.as_ref()), Some(&plan))?;
            document.field("Cost", Some(&number(timeline.g(*goal))))?;
        }
        Termination::Limit(Limit::Iterations(_)) => {
            let done = plural(timeline.now().iteration, "iteration");
            document
                .paragraph(&[format!("The table stops after {done}, before the search ends.")])?
        }
        Termination::Limit(_) | Termination::GaveUp(_) => {
            document.paragraph(&[run.outcome(&ending).headline() + "."])?
        }
        Termination::Unsolvable => document.paragraph(&["There is no plan."])?,
        Termination::Failed(_) => document.paragraph(&["The search met a mistake in the task."])?,
    }
    write_order(document, timeline, &conventions.names)?;
    document.close()?;
    document.close().map(|()| ending)
}

/// Courses ask for the nodes that each round of iterative deepening visits, cut off or not.
fn write_order(
    document: &mut Document<'_>,
    timeline: &Timeline,
    names: &StateNames,
) -> io::Result<()> {
    let (run, history) = (timeline.run(), timeline.history());
    let labels = |iterations: &mut dyn Iterator<Item = usize>| {
        Vec::from_iter(iterations.filter_map(|it| Some(names.node(run, history.pop(it)?.0))))
    };
    let all = || 1..=timeline.now().iteration;
    if run.search.rules().strategy.deepens() {
        for iterations in
            Vec::from_iter(all()).chunk_by(|&a, &b| history.round_of(a) == history.round_of(b))
        {
            let bound = history.round_of(iterations[0]).map_or(0.0, |round| round.bound);
            let popped = labels(&mut iterations.iter().copied());
            document.field_of(&format!("Popped under the bound {}", number(bound)), &popped)?;
        }
    }
    let is_expansion = |&it: &usize| {
        matches!(history.pop(it), Some((_, PopResult::Expanded | PopResult::Rejected)))
    };
    document.field_of("Expanded", &labels(&mut all().filter(is_expansion)))
}

pub fn plan_label(graph: Option<&Graph>) -> &'static str {
    if graph.is_some() { "Path" } else { "Plan" }
}

/// The nodes of the graph that a plan passes through, in either direction of search.
fn route(run: &Run, graph: &Graph, goal: NodeId) -> Option<Vec<usize>> {
    let task = &run.space.ground().task;
    let (label, mut world, mut route) =
        (task.presentation.state_name.as_ref()?, task.start(), vec![0]);
    for call in run.plan(goal) {
        task.apply(&mut world, &call).ok()?;
        let place = task.value(label, &world);
        route.push(graph.nodes.iter().position(|node| node.place.value() == place)?);
    }
    Some(route)
}
