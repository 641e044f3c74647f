//! The action graph, unfolded like a file tree and marked for one state.

mod keys;
mod screen;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::sync::Arc;

use petgraph::graph::NodeIndex;

use super::why_not::WhyNotView;
use crate::analysis::action_graph::{ActionGraph, NodeKind, NodeMark, OutlineRow};
use crate::analysis::why_not::Subject;
use crate::export::action_graph::write_dot;
use crate::limits::Halt;
use crate::model::World;
use crate::tui::popups::Prompt;
use crate::tui::session::{Reload, Setup, prepare};
use crate::tui::shell::Context;
use crate::tui::views::explorer::Explorer;
use crate::tui::widgets::Scroll;

const OPENING_ROWS: usize = 60;

pub struct GraphView {
    setup: Setup,
    graph: Arc<ActionGraph>,
    world: World,
    /// The name of the state `world`, for the title.
    place: String,
    /// Indexed by node, as is `is_open`.
    marks: Vec<NodeMark>,
    is_open: Vec<bool>,
    rows: Vec<OutlineRow>,
    list: Scroll,
    reload: Box<Reload<Self>>,
}

impl GraphView {
    /// On the explorer's inspected state or, where a node is no state, on the start.
    pub fn open(explorer: &Explorer, cx: &mut Context<'_>) {
        let (setup, view_model, node) =
            (explorer.setup.clone(), &explorer.view_model, explorer.inspection.node);
        // While actions run, a state means something only to their starts and ends.
        let (world, place) = match view_model.formatter.world() {
            Some(world) if node.0 > 0 && view_model.running(node).is_empty() => {
                (world.clone(), view_model.name(node))
            }
            _ => (setup.start(), "the start".into()),
        };
        let work = move || Self::new(setup, world, place);
        prepare(cx, "Building the action graph", work, |view, cx| cx.open(view));
    }

    fn new(setup: Setup, world: World, place: String) -> Result<Self, Halt> {
        let graph = Arc::new(ActionGraph::new(setup.task())?);
        let marks = graph.marks(&world);
        let is_open = graph.graph.node_indices().map(|it| graph.starts_open(it, &marks)).collect();
        let (rows, list, reload) = (Vec::new(), Scroll::at(0), Box::default());
        let mut view = Self { setup, graph, world, place, marks, is_open, rows, list, reload };
        view.lay_out();
        view.fold_the_depths();
        Ok(view)
    }

    /// A state of the old text means nothing in the new, so it goes back to the start.
    fn follow_files(&mut self, cx: &mut Context<'_>) {
        let build = |setup: &Setup| Self::new(setup.clone(), setup.start(), "the start".into());
        if let Some(view) = self.reload.poll(&mut self.setup, cx, build) {
            *self = view;
        }
    }

    /// The list knows its length only from its last drawing, so its cursor may be past the end.
    fn cursor(&self) -> usize {
        self.list.selected().unwrap_or(0).min(self.rows.len() - 1)
    }

    fn selected(&self) -> &OutlineRow {
        &self.rows[self.cursor()]
    }

    /// The cursor stays on its node, wherever that is now unfolded.
    fn lay_out(&mut self) {
        let node = self.list.selected().and_then(|row| self.rows.get(row)).map(|row| row.node);
        self.rows = self.graph.outline(|node| self.is_open[node.index()]);
        let home = self.rows.iter().position(|row| Some(row.node) == node && row.home.is_none());
        self.list.select(home.or(Some(0)));
    }

    /// A large graph opens on its first levels, so that the goal's conditions can be seen together.
    fn fold_the_depths(&mut self) {
        let mut depths: Vec<_> = self.rows.iter().map(|row| row.depth).collect();
        depths.sort_unstable();
        let Some(&too_deep) = depths.get(OPENING_ROWS) else { return };
        for row in self.rows.iter().filter(|row| row.is_open && row.depth + 1 >= too_deep.max(2)) {
            self.is_open[row.node.index()] = false;
        }
        self.lay_out();
    }

    fn set_open(&mut self, node: NodeIndex, is_open: bool) {
        self.is_open[node.index()] = is_open;
        self.lay_out();
    }

    fn has_children(&self) -> bool {
        self.graph.graph.neighbors(self.selected().node).next().is_some()
    }

    fn go_in(&mut self, _: &mut Context<'_>) {
        match *self.selected() {
            _ if !self.has_children() => {}
            OutlineRow { is_open: true, .. } => self.list.select(Some(self.cursor() + 1)),
            OutlineRow { node, .. } => self.set_open(node, true),
        }
    }

    fn go_out(&mut self, _: &mut Context<'_>) {
        match *self.selected() {
            OutlineRow { node, is_open: true, .. } if self.has_children() => {
                self.set_open(node, false)
            }
            OutlineRow { parent, .. } => self.list.select(parent.or(Some(0))),
        }
    }

    fn toggle(&mut self, _: &mut Context<'_>) {
        if self.has_children() {
            self.set_open(self.selected().node, !self.selected().is_open);
        }
    }

    fn toggle_all(&mut self, _: &mut Context<'_>) {
        let is_all_open = !self.is_open.contains(&false);
        self.is_open.fill(!is_all_open);
        self.set_open(self.graph.root(), true);
    }

    fn ask_why_not(&mut self, cx: &mut Context<'_>) {
        let NodeKind::Action(call) = &self.graph.graph[self.selected().node].kind else {
            return cx.notify("Select an action first.");
        };
        let subject = Subject::new(self.setup.task(), call.action, call.args.clone());
        WhyNotView::open(&self.setup, Some(subject), cx);
    }

    fn export(&mut self, cx: &mut Context<'_>) {
        let (graph, world) = (self.graph.clone(), self.world.clone());
        let write = move |out: &mut dyn Write| write_dot(&graph, &world, out);
        cx.open(Prompt::save_as("Export the graph as DOT", "dot", write));
    }
}
