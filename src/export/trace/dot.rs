//! The search tree for Graphviz.
//!
//! petgraph writes each iteration as a graph of its own. DOT lets a later statement restyle a
//! node, so the whole tree is never held.

use std::io::{self, Write};
use std::iter::Copied;
use std::slice::Iter;

use petgraph::Directed;
use petgraph::dot::{Config, Dot};
use petgraph::visit::{
    Data, GraphBase, GraphProp, GraphRef, IntoEdgeReferences, IntoNodeReferences, NodeIndexable,
};

use super::{Event, Kind, Sink, names};
use crate::export::dot_text;
use crate::planner::{Run, Termination};
use crate::search::Pop;
use crate::source::text::number;

pub struct Tree;

impl Sink for Tree {
    fn begin(&mut self, _: &Run, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "digraph search {{\n    ordering = out")?;
        writeln!(out, "    node [shape = box, style = rounded, fontname = Helvetica]")?;
        writeln!(out, "    edge [fontname = Helvetica, fontsize = 11]")
    }

    fn iteration(&mut self, run: &Run, events: &[Event], out: &mut dyn Write) -> io::Result<()> {
        let labels = Vec::from_iter(events.iter().map(|event| label(run, event)));
        let nodes = Vec::from_iter(events.iter().map(|event| event.node.0).zip(&labels));
        let pushes = events.iter().filter(|event| !matches!(event.kind, Kind::Popped(_)));
        let links = Vec::from_iter(pushes.filter_map(|&Event { node, .. }| {
            Some((names::parent(run, node)?.0, node.0, dot_text(&names::action(run, node)?)))
        }));
        let edges = Vec::from_iter(links.iter().map(|(from, to, action)| (*from, *to, action)));
        let style = |_, (node, _): (u32, &String)| {
            let place = events.binary_search_by_key(&node, |event| event.node.0);
            place.map_or("", |place| style(events[place].kind)).to_owned()
        };
        let (piece, plain) = (Piece { nodes: &nodes, edges: &edges }, |_, _| String::new());
        write!(
            out,
            "{}",
            Dot::with_attr_getters(piece, &[Config::GraphContentOnly], &plain, &style)
        )
    }

    fn end(&mut self, run: &Run, ending: &Termination, out: &mut dyn Write) -> io::Result<()> {
        if let Termination::Solved(goal) = ending {
            let path = run.search.nodes().path(*goal).into_iter().map(|(_, node)| node.0);
            for node in [0].into_iter().chain(path) {
                writeln!(out, "    {node} [ penwidth = 3 ]")?;
            }
        }
        writeln!(out, "}}")
    }
}

fn label(run: &Run, event: &Event) -> String {
    let iteration = run.search.counters().iterations;
    let note = match event.kind {
        Kind::Popped(Pop::Expanded) => format!("expanded in {iteration}\n"),
        Kind::Popped(Pop::Skipped) => format!("skipped in {iteration}\n"),
        Kind::Popped(Pop::Goal) => format!("goal in {iteration}\n"),
        Kind::DeadEnd => "dead end\n".into(),
        Kind::Pushed | Kind::Improved | Kind::Reopened => String::new(),
    };
    let [f, g, h] = [event.f, event.g, event.h].map(number);
    format!("{}\nf {f}, g {g}, h {h}\n{note}", dot_text(&names::label(run, event.node)))
}

fn style(kind: Kind) -> &'static str {
    match kind {
        Kind::Popped(Pop::Expanded) => r#"style = "rounded,filled" fillcolor = gray90 "#,
        Kind::Popped(Pop::Goal) => r#"style = "rounded,filled" fillcolor = palegreen "#,
        Kind::Popped(Pop::Skipped) | Kind::DeadEnd => r#"style = "rounded,dashed" "#,
        Kind::Pushed | Kind::Improved | Kind::Reopened => "",
    }
}

/// Some nodes and edges that keep the ids that they have in the whole tree.
#[derive(Clone, Copy)]
struct Piece<'a> {
    nodes: &'a [(u32, &'a String)],
    edges: &'a [(u32, u32, &'a String)],
}

impl GraphRef for Piece<'_> {}

impl GraphBase for Piece<'_> {
    type NodeId = u32;
    type EdgeId = (u32, u32);
}

impl Data for Piece<'_> {
    type NodeWeight = String;
    type EdgeWeight = String;
}

impl GraphProp for Piece<'_> {
    type EdgeType = Directed;
}

impl NodeIndexable for Piece<'_> {
    fn node_bound(&self) -> usize {
        u32::MAX as usize
    }

    fn to_index(&self, node: u32) -> usize {
        node as usize
    }

    fn from_index(&self, index: usize) -> u32 {
        index as u32
    }
}

impl<'a> petgraph::visit::IntoNodeIdentifiers for Piece<'a> {
    type NodeIdentifiers = std::iter::Map<Iter<'a, (u32, &'a String)>, fn(&(u32, &String)) -> u32>;

    fn node_identifiers(self) -> Self::NodeIdentifiers {
        self.nodes.iter().map(|(node, _)| *node)
    }
}

impl<'a> IntoNodeReferences for Piece<'a> {
    type NodeRef = (u32, &'a String);
    type NodeReferences = Copied<Iter<'a, Self::NodeRef>>;

    fn node_references(self) -> Self::NodeReferences {
        self.nodes.iter().copied()
    }
}

impl<'a> IntoEdgeReferences for Piece<'a> {
    type EdgeRef = (u32, u32, &'a String);
    type EdgeReferences = Copied<Iter<'a, Self::EdgeRef>>;

    fn edge_references(self) -> Self::EdgeReferences {
        self.edges.iter().copied()
    }
}
