//! The pen for a graph.

use super::{DrawView, Tool};
use crate::analysis::estimates::Estimates;
use crate::explain::{Phrase, Tone};
use crate::goap::drawing::{Edited, GraphStroke};
use crate::model::{ObjectId, Square, parse_number};
use crate::source::text::plural;
use crate::tui::picture::Easel;
use crate::tui::popups::Prompt;
use crate::tui::session::Tunes;
use crate::tui::shell::{Context, KeyBinding};

type Draw = DrawView<GraphTool>;

/// The places that are always there to put a node on.
const SMALLEST: Square = [7, 5];

#[derive(Default)]
pub struct GraphTool {
    nodes: Vec<(ObjectId, Square)>,
    estimates: Estimates,
    /// The node from which an edge is being drawn, or which is being moved.
    picked: Option<Square>,
    is_one_way: bool,
}

fn amount(text: &str) -> Result<f64, String> {
    let value = parse_number(text).filter(|it| (0.0..1e15).contains(it));
    value.ok_or("Type a number that is 0 or more, such as 4 or 2.5.".into())
}

impl Draw {
    fn node_at(&self, at: Square) -> Option<(ObjectId, String)> {
        let &(node, _) = self.tool.nodes.iter().find(|it| it.1 == at)?;
        Some((node, self.task().objects[node].name.clone()))
    }

    fn apply(&mut self, stroke: &GraphStroke, cx: &mut Context<'_>) -> Edited<()> {
        let named = |&(node, at): &(ObjectId, Square)| (self.task().objects[node].name.clone(), at);
        let places = Vec::from_iter(self.tool.nodes.iter().map(named));
        self.edit(stroke.apply(&self.text(), &places), false, cx).map(drop)
    }

    fn apply_or_say(&mut self, stroke: &GraphStroke, cx: &mut Context<'_>) {
        self.apply(stroke, cx).unwrap_or_else(|why| cx.notify(Tone::Bad.of(why)));
    }

    fn node_here(&mut self, cx: &mut Context<'_>) -> Option<(ObjectId, String)> {
        self.tool.picked = None;
        self.node_at(self.cursor).or_else(|| {
            cx.notify("Put the cursor on a node first.");
            None
        })
    }

    fn on_node(&mut self, stroke: fn(String) -> GraphStroke, cx: &mut Context<'_>) {
        if let Some((_, name)) = self.node_here(cx) {
            self.apply_or_say(&stroke(name), cx);
        }
    }

    /// Adds a node or picks one up; with one picked, joins it to this one or moves it here.
    fn touch(&mut self, cx: &mut Context<'_>) {
        let (picked, here) = (self.tool.picked.take().and_then(|it| self.node_at(it)), self.cursor);
        match (picked, self.node_at(here)) {
            (None, Some(_)) => self.tool.picked = Some(here),
            (None, None) => {
                let names = ('A'..='Z').map(String::from).chain((1..).map(|it| format!("N{it}")));
                let is_free = |name: &String| {
                    !self.task().objects.iter().any(|it| it.name.eq_ignore_ascii_case(name))
                };
                let name = names.into_iter().find(is_free).unwrap_or_default();
                self.apply_or_say(&GraphStroke::Add(name, here), cx);
            }
            (Some((_, name)), None) => self.apply_or_say(&GraphStroke::Move(name, here), cx),
            (Some(from), Some(to)) if from != to => self.ask_for_cost(from, to, cx),
            _ => {}
        }
    }

    fn ask_for_cost(
        &mut self,
        from: (ObjectId, String),
        to: (ObjectId, String),
        cx: &mut Context<'_>,
    ) {
        let links = self.renderer().and_then(|it| it.graph()).map_or(&[][..], |it| it.1);
        let old = links.iter().find(|it| (it.from, it.to) == (from.0, to.0)).and_then(|it| it.cost);
        let (from, to, both_ways) = (from.1, to.1, !self.tool.is_one_way);
        let title = format!("The cost of {from} {} {to}", if both_ways { "<->" } else { "->" });
        let submit = move |view: &mut Self, text: &str, cx: &mut Context<'_>| {
            let cost = match text {
                "x" | "X" => None,
                "" => old.or(Some(1.0)),
                _ => Some(amount(text)?),
            };
            view.apply(
                &GraphStroke::Join { from: from.clone(), to: to.clone(), both_ways, cost },
                cx,
            )
        };
        let hint = old.map_or("Enter alone makes it 1.".into(), |it| {
            format!("It is {it}. x removes the edge.")
        });
        cx.open(Prompt::new(title, submit).with_hint(hint));
    }

    fn ask_for_h(&mut self, cx: &mut Context<'_>) {
        let Some((_, node)) = self.node_here(cx) else { return };
        let title = format!("The h of {node}");
        let submit = move |view: &mut Self, text: &str, cx: &mut Context<'_>| {
            let table = view.tool.estimates.table.clone();
            view.apply(&GraphStroke::Estimate { table, node: node.clone(), h: amount(text)? }, cx)
        };
        cx.open(
            Prompt::new(title, submit).with_hint("An estimate of the cost from here to the goal."),
        );
    }

    fn ask_for_name(&mut self, cx: &mut Context<'_>) {
        let Some((_, old)) = self.node_here(cx) else { return };
        let title = format!("A new name for {old}");
        cx.open(Prompt::new(title, move |view: &mut Self, new: &str, cx: &mut Context<'_>| {
            view.apply(&GraphStroke::Rename(old.clone(), new.replace(' ', "_")), cx)
        }));
    }
}

impl Tool for GraphTool {
    const LEGEND: &'static [(&'static str, &'static str)] = &[
        ("+", "a place for a node"),
        ("▸ ★", "the start, and a goal"),
        ("!", "a node whose h is inadmissible, in red, or inconsistent"),
    ];

    fn bindings() -> Vec<KeyBinding<Draw>> {
        let (bind, end) = (KeyBinding::<Draw>::new, "make this node the start or the goal");
        vec![
            bind("Space Enter", "add a node, or pick one to join or move", Draw::touch)
                .footer("node")
                .section("Drawing"),
            bind("e", "type this node's h", Draw::ask_for_h).footer("set h"),
            bind("x Delete", "delete this node", |it, cx| it.on_node(GraphStroke::Delete, cx))
                .footer("delete"),
            bind("r", "rename this node", Draw::ask_for_name).footer("rename"),
            bind("b", "draw one-way or two-way edges", |it, _| it.tool.is_one_way ^= true)
                .footer("one-way"),
            bind("s", "make this node the start", |it, cx| it.on_node(GraphStroke::Start, cx))
                .group(end)
                .footer("start"),
            bind("g", "make this node the goal", |it, cx| it.on_node(GraphStroke::Goal, cx))
                .group(end)
                .footer("goal"),
        ]
    }

    /// One place further than is shown, which is how the sheet grows.
    fn size(view: &Draw) -> Square {
        let used = |axis: usize| view.tool.nodes.iter().map(|it| it.1[axis] + 2).max().unwrap_or(0);
        [0, 1].map(|axis| used(axis).max(SMALLEST[axis]))
    }

    fn press(view: &mut Draw, _: Vec<Square>, cx: &mut Context<'_>) {
        // A click on an empty place adds a node, and only a drag moves one.
        view.tool.picked.take_if(|_| view.tool.nodes.iter().all(|it| it.1 != view.cursor));
        view.touch(cx);
    }

    fn drag(_: &mut Draw, _: Vec<Square>, _: &mut Context<'_>) {}

    fn release(view: &mut Draw, cx: &mut Context<'_>) {
        if view.tool.picked.is_some_and(|it| it != view.cursor) {
            view.touch(cx);
        }
        view.tool.picked = None;
    }

    fn let_go(&mut self) -> bool {
        self.picked.take().is_some()
    }

    fn follow(view: &mut Draw) {
        let Some((places, links)) = view.renderer().and_then(|it| it.graph()) else { return };
        let nodes = Vec::from_iter(
            places.grid.cells().map(|(node, row, col)| (node, [col as u32, row as u32])),
        );
        let ids = &view.task().types[places.grid.ty].members;
        view.tool.estimates =
            Estimates::of(view.task(), ids, links, &view.config().heuristic).unwrap_or_default();
        view.tool.nodes = nodes;
    }

    fn easel(view: &Draw) -> Option<Easel<'_>> {
        let GraphTool { nodes, estimates, picked, .. } = &view.tool;
        let extent = |axis: usize| {
            nodes.iter().map(|it| it.1).chain([view.cursor]).map(move |it| it[axis] + 1)
        };
        let size = [0, 1].map(|axis| extent(axis).fold(SMALLEST[axis], u32::max));
        Some(Easel { size, cursor: view.cursor, picked: *picked, estimates })
    }

    fn guidance(view: &Draw) -> Phrase {
        let (faults, here) =
            (&view.tool.estimates.faults, view.node_at(view.cursor).map(|it| it.0));
        let ways = if view.tool.is_one_way { "a one-way" } else { "a two-way" };
        match (view.tool.picked.and_then(|it| view.node_at(it)), faults.iter().find(|it| Some(it.0) == here).or(faults.first())) {
            (Some((_, name)), _) => format!("Take {name} to another node for {ways} edge, or to an empty place to move it.").into(),
            (_, Some((_, fault))) if faults.len() == 1 => fault.clone(),
            (_, Some((_, fault))) => fault.clone() + Tone::Faint.of(format!(" ! marks {} in all.", plural(faults.len(), "fault"))),
            _ => format!("Click a + to add a node. Drag from one node to another for {ways} edge, or to a + to move it.").into(),
        }
    }
}
