//! A search trace for the Posthoc visualiser, which draws it as a tree with a column for each depth.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde_json::json;

use super::records::fields;
use super::{EventKind, Sink, TraceEvent, names};
use crate::planner::{Run, Termination};
use crate::search::{NodeId, Pop};
use crate::source::json::json_text;

/// What Posthoc draws for each event: an edge from the parent, and a box in the event's colour.
const PICTURE: &str = r#""views":{"main":[
{"$":"path","$if":"${{ $.pId != null }}","fill":"grey","line-width":0.1,"points":[
{"x":"${{ ($.depth - 1) * 24 + 18 }}","y":"${{ $.parentRow * 3 + 1 }}"},
{"x":"${{ $.depth * 24 }}","y":"${{ $.row * 3 + 1 }}"}]},
{"$":"rect","x":"${{ $.depth * 24 }}","y":"${{ $.row * 3 }}","width":18,"height":2,
"fill":"${{ color[$.type] }}","label":"${{ $.id.slice(0, 30) }}",
"label-x":0.5,"label-y":1.4,"label-size":1,"label-color":"black"}]},
"pivot":{"x":"${{ $.depth * 24 + 9 }}","y":"${{ $.row * 3 + 1 }}","scale":1}"#;

#[derive(Default)]
pub struct Posthoc {
    /// Each node's depth and row.
    places: FxHashMap<NodeId, (u32, u32)>,
    /// The first free row at each depth.
    free_rows: FxHashMap<u32, u32>,
}

impl Posthoc {
    /// A node goes level with its parent, or else in the first free row below.
    fn place(&mut self, node: NodeId, parent: Option<(u32, u32)>) -> (u32, u32) {
        *self.places.entry(node).or_insert_with(|| {
            let (depth, row) = parent.map_or((0, 0), |(depth, row)| (depth + 1, row));
            let free = self.free_rows.entry(depth).or_default();
            *free = row.max(*free) + 1;
            (depth, *free - 1)
        })
    }
}

impl Sink for Posthoc {
    fn begin(&mut self, _: &Run, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"version":"1.4.0",{PICTURE},"events":["#)
    }

    fn step(&mut self, run: &Run, events: &[TraceEvent], out: &mut dyn Write) -> io::Result<()> {
        let closing = events.first().filter(|event| event.kind == EventKind::Popped(Pop::Expanded));
        let typed = events
            .iter()
            .filter(|it| it.kind != EventKind::Round)
            .map(|event| (event_type(event), event));
        for (kind, event) in typed.chain(closing.map(|event| ("closing", event))) {
            let [.., action, g, h, f, state] = fields(run, event);
            let parent = names::parent(run, event.node);
            let parent_place = parent.and_then(|parent| self.places.get(&parent).copied());
            let (depth, row) = self.place(event.node, parent_place);
            let record = json!({"type": kind, "id": id(run, event.node),
                "pId": parent.map(|parent| id(run, parent)),
                "f": f, "g": g, "h": h, "action": action, "state": state,
                "depth": depth, "row": row, "parentRow": parent_place.map(|(_, row)| row)});
            write!(out, "{}\n{}", if kind == "source" { "" } else { "," }, json_text(&record))?;
        }
        Ok(())
    }

    fn end(&mut self, _: &Run, _: &Termination, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n]}}")
    }
}

/// Posthoc labels a node with its id, so that holds the state's name, or else the action's.
fn id(run: &Run, node: NodeId) -> String {
    let name = names::name(run, node).or_else(|| names::action(run, node));
    format!("#{} {}", node.0, name.as_deref().unwrap_or("start"))
}

fn event_type(event: &TraceEvent) -> &'static str {
    match event.kind {
        EventKind::Popped(Pop::Expanded) => "expanding",
        EventKind::Popped(Pop::Goal) => "end",
        EventKind::Popped(_) | EventKind::Dropped | EventKind::Round => "closing",
        _ if event.node.0 == 0 => "source",
        EventKind::Pushed | EventKind::DeadEnd | EventKind::Pruned | EventKind::Joined => {
            "generating"
        }
        EventKind::Improved | EventKind::Reopened => "updating",
    }
}
