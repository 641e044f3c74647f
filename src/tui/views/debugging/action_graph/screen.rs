//! The outline, and a sentence on the selected row.

use ratatui::layout::Rect;

use super::GraphView;
use crate::analysis::Cause;
use crate::analysis::action_graph::{NodeKind, NodeMark};
use crate::explain::{Phrase, Tone, cost_working};
use crate::tui::views::debugging::draw_chrome;
use crate::tui::widgets::{Canvas, Frame, TableRows};

pub fn draw(view: &GraphView, canvas: &mut Canvas<'_>, area: Rect) {
    let body = draw_chrome(canvas, area, &view.setup, "Action graph", &words(view));
    let inside = canvas.pane(body, Frame::new(format!("What the goal needs, at {}", view.place)));
    let cells = |row| vec![view.graph.show_row(&view.rows, row, &view.marks, &view.world)];
    canvas.list(inside, &view.list, TableRows::new(view.rows.len()), cells);
}

fn words(view: &GraphView) -> Vec<Phrase> {
    let id = view.selected().node;
    let (node, mark) = (&view.graph.graph[id], view.marks[id.index()]);
    let refusal = view.graph.refusal(id, &view.world).map(|why| format!(" {why}."));
    let story = match (&node.kind, mark) {
        _ if let Some(refusal) = &refusal => refusal,
        (NodeKind::Action(_), NodeMark::Met) => " has all that it needs.",
        (NodeKind::Action(_), NodeMark::Unmet) => " needs every condition under it.",
        (NodeKind::Action(_), NodeMark::Dead) => {
            " needs a condition that cannot come true from here."
        }
        (NodeKind::Goal, NodeMark::Met) => ": all its conditions are true.",
        (NodeKind::Goal, NodeMark::Unmet) => ": it needs every condition under it.",
        (NodeKind::Goal, NodeMark::Dead) => ": one of its conditions cannot come true from here.",
        (NodeKind::Condition(_), NodeMark::Met) => " is true.",
        (NodeKind::Condition(_), NodeMark::Unmet) => {
            " is false. The actions under it work towards it."
        }
        (NodeKind::Condition(_), NodeMark::Dead) if view.has_children() => {
            " is false, and every action for it is dead."
        }
        (_, NodeMark::Dead) if let Some(why) = &node.why_dead => &format!(" is false: {why}."),
        (NodeKind::Condition(_), NodeMark::Dead) => " is false, and no action can make it true.",
    };
    let mut words = vec![Cause::new(Tone::Strong.of(&node.label) + story, &node.span).line()];
    if let NodeKind::Action(call) = &node.kind {
        let working =
            Some(cost_working(view.setup.task(), call, &view.world)).filter(|w| !w.is_empty());
        words.extend(working.map(|working| Tone::Faint.of("  Its cost here is ") + working));
    }
    words
}
