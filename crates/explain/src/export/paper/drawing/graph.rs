//! A graph with its costs and estimates. Its nodes lie as they do on screen.

use super::routing::{self, Curve, Pill, Point, between, distance};
use super::{svg, text, width};
use crate::explain::structure::arrange;
use crate::export::paper::graph::{Graph, Vertex};
use crate::model::{Link, Picture, Task};
use crate::source::text::number;

const RADIUS: f64 = 21.0;
/// The least room between two nodes side by side, and the distance between two rows.
const GAP: f64 = 64.0;
const ROW_PITCH: f64 = 92.0;
const FONT: f64 = 15.0;
const MOST_EDGES: usize = 400;

struct Edge {
    ends: [usize; 2],
    cost: f64,
    is_two_way: bool,
}

/// The start is shaded, a goal has two rings, and the `path` is bold. `None` if it is too large.
pub fn graph(task: &Task, graph: &Graph, path: &[usize]) -> Option<String> {
    let edges = Some(edges(graph)).filter(|edges| edges.len() <= MOST_EDGES)?;
    let nodes = place(task, graph)?;
    let curves = routing::curves(&nodes, &Vec::from_iter(edges.iter().map(|edge| edge.ends)));
    let mut body = String::new();
    for (edge, curve) in edges.iter().zip(&curves) {
        let [from, to] = edge.ends;
        let is_taken = |step: &[usize]| step == [from, to] || edge.is_two_way && step == [to, from];
        body += &line(curve, edge.is_two_way, path.windows(2).any(is_taken));
    }
    for (edge, spot @ [x, y]) in edges.iter().zip(routing::label_spots(&curves)) {
        let cost = number(edge.cost);
        let (wide, top) = (width(&cost, FONT) + 6.0, y - 9.0);
        let left = x - wide / 2.0;
        body += &format!(
            "<rect x='{left:.0}' y='{top:.0}' width='{wide:.0}' height='18' rx='6' fill='white'/>"
        );
        body += &text(spot, FONT, &cost);
    }
    for (at, (node, pill)) in graph.nodes.iter().zip(&nodes).enumerate() {
        body += &outline(pill, 0.0, if at == 0 { "gainsboro" } else { "white" });
        body.extend(node.is_goal.then(|| outline(pill, 3.0, "none")));
        let ([x, y], rise) = (pill.centre, if node.h.is_some() { 6.0 } else { 0.0 });
        body += &format!("<g font-weight='bold'>{}</g>", text([x, y - rise], FONT, &node.name));
        body.extend(node.h.map(|h| text([x, y + 8.0], 11.0, &estimate(h))));
    }

    let reach = |it: &Pill, side: f64| {
        [it.centre[0] + side * (it.radius + it.half_length), it.centre[1] + side * it.radius]
    };
    let corners = nodes.iter().flat_map(|node| [reach(node, -1.0), reach(node, 1.0)]);
    let points = Vec::from_iter(corners.chain(curves.iter().flat_map(Curve::points)));
    let bound = |pick: fn(f64, f64) -> f64| {
        [0, 1].map(|axis| points.iter().map(|point| point[axis]).fold(points[0][axis], pick))
    };
    let (low, high) = (bound(f64::min).map(|it| it - 10.0), bound(f64::max).map(|it| it + 10.0));
    Some(svg(low, [high[0] - low[0], high[1] - low[1]], &body))
}

pub fn has_two_way_edge(graph: &Graph) -> bool {
    edges(graph).iter().any(|edge| edge.is_two_way)
}

fn estimate(h: f64) -> String {
    format!("h={}", number(h))
}

/// Two opposite edges of one cost become one line.
fn edges(graph: &Graph) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (from, node) in graph.nodes.iter().enumerate() {
        for &(to, cost) in &node.edges {
            let is_two_way = from != to && graph.nodes[to].edges.contains(&(from, cost));
            edges.extend((!is_two_way || from < to).then_some(Edge {
                ends: [from, to],
                cost,
                is_two_way,
            }));
        }
    }
    edges
}

fn place(task: &Task, graph: &Graph) -> Option<Vec<Pill>> {
    let mut places = Vec::from_iter(graph.nodes.iter().map(|node| node.place));
    places.sort_unstable();
    let rows = match &task.presentation.picture {
        Some(Picture::Map(map, _))
            if places.iter().all(|&it| map.grid.cells().any(|(cell, ..)| cell == it)) =>
        {
            map.grid.rows.clone()
        }
        _ => {
            let link = |Edge { ends: [from, to], .. }: Edge| Link {
                from: graph.nodes[from].place,
                to: graph.nodes[to].place,
                cost: None,
            };
            let links = Vec::from_iter(edges(graph).into_iter().map(link));
            arrange::rows(&places, &links, Some(graph.nodes[0].place))?
        }
    };
    let half_lengths = Vec::from_iter(graph.nodes.iter().map(|node| {
        let wide = width(&node.name, FONT).max(node.h.map_or(0.0, |h| width(&estimate(h), 11.0)));
        (wide / 2.0 + 8.0 - RADIUS).max(0.0)
    }));
    let pitch = GAP + 2.0 * (RADIUS + half_lengths.iter().copied().fold(0.0, f64::max));
    let pill = |(node, &half_length): (&Vertex, &f64)| {
        let mut rows = rows.iter().enumerate();
        let (row, column) = rows.find_map(|(row, cells)| {
            Some((row, cells.iter().position(|&it| it == Some(node.place))?))
        })?;
        Some(Pill {
            centre: [column as f64 * pitch, row as f64 * ROW_PITCH],
            radius: RADIUS,
            half_length,
        })
    };
    graph.nodes.iter().zip(&half_lengths).map(pill).collect()
}

fn outline(pill: &Pill, inset: f64, fill: &str) -> String {
    let ([x, y], radius) = (pill.centre, pill.radius - inset);
    let (left, top) = (x - pill.half_length - radius, y - radius);
    let (wide, high) = (2.0 * (pill.half_length + radius), 2.0 * radius);
    format!(
        "<rect x='{left:.0}' y='{top:.0}' width='{wide:.0}' height='{high:.0}' rx='{radius:.0}' \
         fill='{fill}' stroke='black'/>"
    )
}

fn line(curve: &Curve, is_two_way: bool, is_bold: bool) -> String {
    let show = |[x, y]: Point| format!("{x:.1},{y:.1}");
    let [start, control, tip] = curve.0;
    let (weight, head) = if is_bold { (4.0, 14.0) } else { (1.2, 10.0) };
    let base = between(tip, control, head / distance(tip, control).max(head));
    let [start, control, end] = [start, control, if is_two_way { tip } else { base }].map(show);
    let stroke = format!(
        "<path d='M{start}Q{control},{end}' fill='none' stroke='black' stroke-width='{weight}'/>"
    );
    let barb =
        |side: f64| [base[0] + side * (tip[1] - base[1]), base[1] - side * (tip[0] - base[0])];
    let [tip, left, right] = [tip, barb(0.42), barb(-0.42)].map(show);
    if is_two_way { stroke } else { format!("{stroke}<path d='M{tip}L{left}L{right}z'/>") }
}
