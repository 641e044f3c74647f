//! The search tree for Graphviz.
//!
//! DOT lets a later statement restyle a node, so the whole tree is never held.

use std::io::{self, Write};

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
        for event in events {
            let (node, label) = (event.node.0, quoted(&label(run, event)));
            writeln!(out, "    {node} [ label = {label} {}]", style(event.kind))?;
        }
        for &Event { node, .. } in events.iter().filter(|it| !matches!(it.kind, Kind::Popped(_))) {
            if let Some((parent, action)) = names::parent(run, node).zip(names::action(run, node)) {
                let label = quoted(&dot_text(&action));
                writeln!(out, "    {} -> {} [ label = {label} ]", parent.0, node.0)?;
            }
        }
        Ok(())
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

/// `\l` ends a line, and aligns it to the left.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\l"))
}
