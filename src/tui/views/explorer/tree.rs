//! Which branches of the search tree are unfolded, and the rows that they make.
//!
//! Only unfolded branches are ever walked, so the cost follows what can be scrolled to.

use rustc_hash::FxHashMap;

use super::{Explorer, Pane};
use crate::explain::SearchViewModel;
use crate::search::NodeId;
use crate::source::text::number;
use crate::timeline::{Successor, SuccessorStatus, Timeline};
use crate::tui::shell::Context;

/// A tree with no more successors than this starts unfolded.
const SMALL: u64 = 150;
/// More rows than this would take several frames to list.
const MOST_UNFOLDED: u64 = 1_000_000;

#[derive(Default)]
pub struct TreeOutline {
    /// Branches that were folded or unfolded one by one.
    chosen: FxHashMap<NodeId, bool>,
    /// Whether all other branches are unfolded. If unset, the size of the tree decides.
    unfolds_all: Option<bool>,
    rows: Vec<TreeRow>,
}

#[derive(Clone, Copy)]
pub struct TreeRow {
    pub node: NodeId,
    /// For a duplicate's row: its index among the duplicate successors of `node`.
    pub duplicate: Option<u32>,
    pub depth: u32,
    pub parent_row: u32,
    pub is_last: bool,
    /// How many successors a fold hides.
    pub folded: u32,
}

impl TreeRow {
    /// A duplicate's action, and the node that was known.
    pub fn known(&self, timeline: &Timeline) -> Option<(Successor, NodeId)> {
        let nth = self.duplicate? as usize;
        let known = |attempt: Successor| match attempt.fate {
            SuccessorStatus::Known(node) => Some((attempt, node)),
            _ => None,
        };
        timeline.attempts(self.node).into_iter().filter_map(known).nth(nth)
    }
}

impl TreeOutline {
    pub fn rows(&self) -> &[TreeRow] {
        &self.rows
    }

    pub fn row_of(&self, node: NodeId) -> Option<usize> {
        self.rows.iter().position(|row| row.node == node)
    }

    pub fn expire(&mut self) {
        self.rows.clear();
    }

    fn is_all_unfolded(&self, timeline: &Timeline) -> bool {
        let size = timeline.counters().generated;
        self.unfolds_all.unwrap_or(size <= SMALL) && size <= MOST_UNFOLDED
    }

    /// `path` leads to the inspected node. Ids rise along it.
    fn grow(&mut self, SearchViewModel { timeline, .. }: &SearchViewModel, path: &[NodeId]) {
        let (is_all_unfolded, history) = (self.is_all_unfolded(timeline), timeline.history());
        for ancestor in &path[..path.len() - 1] {
            self.chosen.remove(ancestor);
        }
        self.rows.clear();
        let root = TreeRow {
            node: path[0],
            duplicate: None,
            depth: 0,
            parent_row: 0,
            is_last: true,
            folded: 0,
        };
        // Both sides of a bidirectional search, or else the tree that the inspected node is in.
        let roots = if timeline.run().is_two_way() {
            history.pushed_in(0)
        } else {
            path[0].0..path[0].0 + 1
        };
        let mut pending =
            Vec::from_iter(roots.rev().map(|id| TreeRow { node: NodeId(id), ..root }));
        while let Some(row) = pending.pop() {
            let expanded =
                timeline.expanded_in(row.node).filter(|&at| at <= timeline.now().finished());
            let total = expanded
                .filter(|_| row.duplicate.is_none())
                .map_or(0, |at| history.generated_in(at) as u32);
            let is_unfolded = total > 0
                && (self.chosen.get(&row.node).copied())
                    .unwrap_or_else(|| is_all_unfolded || path.binary_search(&row.node).is_ok());
            if is_unfolded {
                let children = timeline.children(row.node);
                let duplicates =
                    (0..total - children.len() as u32).map(|nth| (row.node, Some(nth)));
                let all =
                    children.map(|id| (timeline.latest_wait(NodeId(id)), None)).chain(duplicates);
                let (depth, parent_row) = (row.depth + 1, self.rows.len() as u32);
                let child = TreeRow { depth, parent_row, ..root };
                pending.extend(all.rev().enumerate().map(|(from_end, (node, duplicate))| {
                    TreeRow { node, duplicate, is_last: from_end == 0, ..child }
                }));
            }
            self.rows.push(TreeRow { folded: if is_unfolded { 0 } else { total }, ..row });
        }
    }
}

impl Explorer {
    /// Lists the rows again if time has moved, or if a fold hides the inspected node.
    pub(super) fn refresh_tree(&mut self) {
        if self.layout.shows_tree && self.tree.row_of(self.inspection.node).is_none() {
            self.tree.grow(&self.view_model, &self.inspection.path);
        }
    }

    pub(super) fn toggle_tree(&mut self) {
        self.layout.shows_tree ^= true;
        self.layout.is_zoomed = false;
        self.focus(if self.layout.shows_tree { Pane::Tree } else { Pane::Open });
    }

    /// On a duplicate, goes to the node that it repeats instead.
    pub(super) fn fold_at_cursor(&mut self) {
        let Some(at) =
            self.layout.scroll(Pane::Tree).selected().filter(|&at| at < self.tree.rows.len())
        else {
            return;
        };
        let row = self.tree.rows[at];
        if let Some((_, known)) = row.known(&self.view_model.timeline) {
            return self.select(Some(known));
        }
        // Branches that are unfolded because they are on the path must stay so when it changes.
        let parents = self.tree.rows.iter().map(|row| self.tree.rows[row.parent_row as usize].node);
        if !self.tree.is_all_unfolded(&self.view_model.timeline) {
            self.tree.chosen.extend(parents.map(|parent| (parent, true)));
        }
        if self.timeline().expanded_in(row.node).is_some() {
            self.tree.chosen.insert(row.node, row.folded > 0);
        }
        self.tree.expire();
        self.select(Some(row.node));
    }

    pub(super) fn toggle_whole_tree(&mut self, cx: &mut Context<'_>) {
        let unfolds = !self.tree.is_all_unfolded(&self.view_model.timeline);
        if unfolds && self.timeline().counters().generated > MOST_UNFOLDED {
            let most = number(MOST_UNFOLDED as f64);
            return cx
                .notify(format!("Above {most} nodes, unfold one branch at a time with Enter."));
        }
        self.tree = TreeOutline { unfolds_all: Some(unfolds), ..TreeOutline::default() };
        self.focus(Pane::Tree);
    }
}
