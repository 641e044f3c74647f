//! The problem, stated so that it can be solved from the sheet alone.

use std::io;

use super::document::{Document, Entry};
use super::graph::{Graph, Vertex, estimate_table};
use super::rules::Conventions;
use super::states::StateNames;
use super::{actions, drawing, terrain};
use crate::model::{Binding, Picture};
use crate::planner::{HeuristicSpec, Run};
use crate::search::Order;
use crate::sort::StableSort;
use crate::source::text::number;

/// The drawing of a graph with up to this many nodes is legible beside its table.
const FEW_NODES: usize = 12;

/// `graph` is the task's, if it is one. Any other task is stated by its actions.
pub fn write(
    document: &mut Document<'_>,
    run: &Run,
    conventions: &Conventions,
    graph: Option<&Graph>,
) -> io::Result<()> {
    let task = &run.space.ground().task;
    if let Some(Picture::Board(places)) = &task.presentation.picture
        && let Some(svg) = drawing::board(task, places)
    {
        document.picture("The start", &svg)?;
    }
    let formula = match &conventions.heuristic {
        Some(HeuristicSpec::Formula(formula, _)) => Some(&**formula),
        _ => None,
    };
    match graph {
        Some(graph) => write_graph(document, run, graph)?,
        None if let Some(terrain) = task.plain_terrain() => {
            terrain::write(document, task, terrain)?
        }
        None => actions::write(document, run, formula)?,
    }
    match &conventions.heuristic {
        Some(spec) if !graph.is_some_and(Graph::has_estimates) => {
            write_heuristic(document, run, spec, &conventions.names)
        }
        _ => Ok(()),
    }
}

fn write_graph(document: &mut Document<'_>, run: &Run, graph: &Graph) -> io::Result<()> {
    let mut nodes = Vec::from_iter(&graph.nodes);
    match run.backward {
        // That is the order in which regression meets the edges into a node.
        Some(_) => nodes.stable_sort_by_key(|node| node.place),
        None => nodes[1..].stable_sort_by_key(|node| (node.is_goal, node.name.to_lowercase())),
    }
    let goals = Vec::from_iter(nodes.iter().filter(|it| it.is_goal).map(|it| it.name.as_str()));
    let task = &run.space.ground().task;
    let goal = match goals[..] {
        [] => task.show_expr(&task.goal, &Binding::default()),
        _ => goals.join(" or "),
    };
    let mut sentences =
        vec![format!("The start is {}, and the goal is {goal}.", graph.nodes[0].name)];
    let svg = drawing::graph(task, graph, &[]);
    if svg.is_some() && drawing::has_two_way_edge(graph) {
        sentences.push("A line without an arrow runs both ways.".into());
    }
    document.paragraph(&sentences)?;

    document.open(if nodes.len() <= FEW_NODES { "beside small" } else { "beside" })?;
    svg.map_or(Ok(()), |svg| document.picture("The graph", &svg))?;
    let mut headings = vec!["Node", "Edges (cost)"];
    headings.splice(1..1, graph.has_estimates().then_some("h"));
    document.table("edges", &headings)?;
    for node in nodes {
        let mut cells = vec![vec![node.name.clone().into()]];
        cells.extend(node.h.map(|h| vec![number(h).into()]));
        cells.push(edges(graph, node, run.search.rules().order == Order::Name));
        document.row_of_lists(&cells)?;
    }
    document.end_table()?;
    document.close()
}

fn edges(graph: &Graph, from: &Vertex, is_sorted: bool) -> Vec<Entry> {
    let mut edges =
        Vec::from_iter(from.edges.iter().map(|&(to, cost)| (&graph.nodes[to].name, cost)));
    if is_sorted {
        edges.stable_sort_by_key(|(name, _)| name.to_lowercase());
    }
    let entry = |(to, cost)| format!("{} → {to} ({})", from.name, number(cost)).into();
    edges.into_iter().map(entry).collect()
}

/// A formula can be worked out by hand. The values of any other are listed, if they are few.
fn write_heuristic(
    document: &mut Document<'_>,
    run: &Run,
    spec: &HeuristicSpec,
    names: &StateNames,
) -> io::Result<()> {
    if let HeuristicSpec::Formula(formula, _) = spec {
        let formula = run.space.ground().task.show_expr(formula, &Binding::default());
        return document.field("Heuristic", Some(&format!("h = {formula}")));
    }
    if let (HeuristicSpec::Distance(distance), Some(terrain)) =
        (spec, &run.space.ground().task.terrain)
    {
        let (formula, scale) = (distance.formula(), terrain.cost_range.0);
        let h = if scale == 1.0 { formula.into() } else { format!("{scale} × ({formula})") };
        let h = format!("h = {h}, where dx and dy are the columns and rows to the goal");
        return document.field("Heuristic", Some(&h));
    }
    let about = if let HeuristicSpec::BuiltIn(it) = spec { Some(it.about()) } else { None };
    let about = about.map(|about| format!(", {about}."));
    document
        .field("Heuristic", Some(&(run.config.heuristic.clone() + &about.unwrap_or_default())))?;
    let Some(rows) = estimate_table(run, names) else {
        return document.paragraph(&[match run.space.has_rewards() {
            true => "Where actions earn rewards, h is not listed. Work it out for each state.",
            false => "There are too many states to list h. Work it out for each.",
        }]);
    };
    document.table("edges", &[if run.backward.is_some() { "Subgoal" } else { "State" }, "h"])?;
    rows.into_iter().try_for_each(|(state, h)| document.row([state, number(h)]))?;
    document.end_table()
}
