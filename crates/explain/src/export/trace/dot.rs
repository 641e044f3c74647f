//! The search tree for Graphviz.
//!
//! DOT lets a later statement restyle a node, so the whole tree is never held.

use std::io::{self, Write};

use super::{EventKind, Sink, TraceEvent, names};
use crate::export::dot_text;
use crate::planner::{Run, Termination};
use crate::search::Pop;
use crate::source::text::number;

pub struct DotTree;

impl Sink for DotTree {
    fn begin(&mut self, _: &Run, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "digraph search {{\n    ordering = out")?;
        writeln!(out, "    node [shape = box, style = rounded, fontname = Helvetica]")?;
        writeln!(out, "    edge [fontname = Helvetica, fontsize = 11]")
    }

    fn step(&mut self, run: &Run, events: &[TraceEvent], out: &mut dyn Write) -> io::Result<()> {
        for event in events.iter().filter(|event| event.kind != EventKind::Round) {
            let (node, label) = (event.node.0, quoted(&label(run, event)));
            writeln!(out, "    {node} [ label = {label} {}]", style(event.kind))?;
        }
        let pushes = events.iter().filter(|it| it.kind.is_birth());
        for &TraceEvent { node, .. } in pushes {
            if let Some((parent, action)) = names::parent(run, node).zip(names::action(run, node)) {
                let label = quoted(&dot_text(&action));
                writeln!(out, "    {} -> {} [ label = {label} ]", parent.0, node.0)?;
            }
        }
        Ok(())
    }

    fn end(&mut self, run: &Run, ending: &Termination, out: &mut dyn Write) -> io::Result<()> {
        if let Termination::Solved(goal) = ending {
            let path = Vec::from_iter(run.search.nodes().ancestry(*goal).map(|node| node.0));
            for node in path.into_iter().rev() {
                writeln!(out, "    {node} [ penwidth = 3 ]")?;
            }
        }
        writeln!(out, "}}")
    }
}

fn label(run: &Run, event: &TraceEvent) -> String {
    let iteration = run.search.counters().iterations;
    let note = match event.kind {
        EventKind::Popped(Pop::Expanded) => format!("expanded in {iteration}\n"),
        EventKind::Popped(Pop::Skipped) => format!("skipped in {iteration}\n"),
        EventKind::Popped(Pop::Goal) => format!("goal in {iteration}\n"),
        EventKind::Popped(Pop::CutOff(_)) => format!("cut off in {iteration}\n"),
        EventKind::Dropped => format!("dropped in {iteration}\n"),
        EventKind::DeadEnd | EventKind::Popped(Pop::DeadEnd) => "dead end\n".into(),
        EventKind::Pruned => "not novel\n".into(),
        EventKind::Joined => "joined\n".into(),
        EventKind::Pushed | EventKind::Improved | EventKind::Reopened | EventKind::Round => {
            String::new()
        }
    };
    let [f, g, h] = [event.f, event.g, event.h].map(number);
    format!("{}\nf {f}, g {g}, h {h}\n{note}", dot_text(&names::label(run, event.node)))
}

fn style(kind: EventKind) -> &'static str {
    match kind {
        EventKind::Popped(Pop::Expanded) => r#"style = "rounded,filled" fillcolor = gray90 "#,
        EventKind::Popped(Pop::Goal) => r#"style = "rounded,filled" fillcolor = palegreen "#,
        EventKind::Pushed | EventKind::Improved | EventKind::Reopened | EventKind::Round => "",
        _ => r#"style = "rounded,dashed" "#,
    }
}

/// `\l` ends a line, and aligns it to the left.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\l"))
}
