//! The action graph for Graphviz, and as JSON.

use std::io::{self, Write};

use petgraph::dot::{Config, Dot};
use petgraph::graph::NodeIndex;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::dot_text;
use crate::analysis::action_graph::{ActionGraph, NodeKind, NodeMark};
use crate::model::World;
use crate::source::json::json_number;
use crate::source::text::number;

/// Each node says in words how it stands in `world`, so the picture survives a black-and-white print.
pub fn write_dot(graph: &ActionGraph, world: &World, out: &mut dyn Write) -> io::Result<()> {
    let marks = graph.marks(world);
    let label = |node: NodeIndex| {
        let cost = graph.cost(node, world).map(|cost| format!(", cost {}", number(cost)));
        let status = dot_text(&graph.status(node, marks[node.index()], world));
        format!("{}\n{status}{}\n", dot_text(&graph.graph[node].label), cost.unwrap_or_default())
    };
    let style = |_, (node, _): (NodeIndex, &String)| {
        let shape = match graph.graph[node].kind {
            NodeKind::Goal => "penwidth = 3 style = \"rounded,",
            NodeKind::Condition(_) => "style = \"rounded,",
            NodeKind::Action(_) => "style = \"bold,",
        };
        let fill = match marks[node.index()] {
            NodeMark::Met => "filled\" fillcolor = palegreen",
            NodeMark::Unmet => "solid\"",
            NodeMark::Dead => "filled,dashed\" fillcolor = mistyrose",
        };
        format!("{shape}{fill} ")
    };
    let labelled = graph.graph.map(|node, _| label(node), |_, ()| "");
    let config = [Config::GraphContentOnly, Config::EdgeNoLabel];
    writeln!(out, "digraph actions {{\n    rankdir = LR")?;
    writeln!(out, "    node [shape = box, fontname = Helvetica]")?;
    writeln!(out, "{}}}", Dot::with_attr_getters(&labelled, &config, &|_, _| String::new(), &style))
}

/// The nodes, with the goal first. `children` holds positions in this same array.
pub fn json<'a>(graph: &'a ActionGraph, world: &'a World) -> impl Serialize + 'a {
    Nodes(graph, world)
}

/// Made a node at a time, since a tree of them all takes several times the graph's memory.
struct Nodes<'a>(&'a ActionGraph, &'a World);

impl Serialize for Nodes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(graph, world) = *self;
        let marks = graph.marks(world);
        let describe = |node: NodeIndex| {
            let kind = match graph.graph[node].kind {
                NodeKind::Goal => "goal",
                NodeKind::Condition(_) => "condition",
                NodeKind::Action(_) => "action",
            };
            json!({
                "kind": kind,
                "label": graph.graph[node].label,
                "mark": marks[node.index()],
                "cost": graph.cost(node, world).map(json_number),
                "children": Vec::from_iter(graph.children(node).into_iter().map(NodeIndex::index)),
            })
        };
        serializer.collect_seq(graph.graph.node_indices().map(describe))
    }
}
