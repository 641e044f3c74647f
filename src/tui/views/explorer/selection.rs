//! The selected node, which all panes share.

use std::ops::Range;

use ratatui::layout::Position;

use super::{Explorer, Pane, PaneLayout};
use crate::search::NodeId;
use crate::timeline::SuccessorStatus;
use crate::tui::playback::Plays;
use crate::tui::shell::Context;
use crate::tui::widgets::Motion;

impl Explorer {
    /// `None` goes back to following the node just popped.
    pub fn select(&mut self, node: Option<NodeId>) {
        self.selected = node.filter(|node| node.0 < self.timeline().node_count());
        self.refresh();
    }

    pub fn focus(&mut self, pane: Pane) {
        self.layout.shows_tree |= pane == Pane::Tree;
        self.layout.focus(pane);
        self.refresh();
    }

    /// Shows the pane first, if it is the tree or the picture and is hidden.
    pub(super) fn go_to_pane(&mut self, pane: Pane, cx: &mut Context<'_>) {
        match pane {
            Pane::Tree if !self.layout.shows_tree => self.toggle_tree(),
            Pane::Picture if self.layout.picture.is_none() => self.toggle_picture(cx),
            _ => {}
        }
        if pane != Pane::Picture || self.layout.picture.is_some() {
            self.layout.focus(pane);
        }
    }

    /// Puts the panes back as they were at first, and then focuses one.
    pub fn present(&mut self, pane: Pane) {
        (self.layout, self.is_presented) = (PaneLayout::default(), true);
        self.layout.focus(pane);
        self.update_picture_layout();
        self.refresh();
    }

    /// For a link: the focused pane, whether it is zoomed, and whether the tree is shown.
    #[cfg(target_family = "wasm")]
    pub fn arrangement(&self) -> (Pane, bool, bool) {
        (self.layout.focused(), self.layout.is_zoomed, self.layout.shows_tree)
    }

    /// What is on screen that a link does not hold.
    #[cfg(target_family = "wasm")]
    pub fn left_out_of_link(&self) -> impl Iterator<Item = &'static str> {
        let parts = [
            (self.breakpoint.is_some(), "the breakpoint"),
            (self.filter.is_some(), "the filter"),
            (self.selected.is_some(), "the selected node"),
            (self.line.is_some(), "the line of the algorithm"),
        ];
        parts.into_iter().filter_map(|(is_there, name)| is_there.then_some(name))
    }

    #[cfg(target_family = "wasm")]
    pub fn arrange(&mut self, pane: Pane, is_zoomed: bool, shows_tree: bool) {
        if shows_tree {
            self.toggle_tree();
        }
        self.layout.is_zoomed = is_zoomed;
        if pane != Pane::Tree || shows_tree {
            self.focus(pane);
        }
    }

    /// Some rows of the open list or the best-cost map, as filtered.
    pub(super) fn listed(&self, list: Pane, rows: Range<usize>) -> Vec<NodeId> {
        let timeline = &self.view_model.timeline;
        match self.matches(list) {
            Some(matches) => matches.nodes.get(rows).unwrap_or_default().to_vec(),
            None if list == Pane::Open => timeline.open(rows).collect(),
            None => rows
                .filter(|&row| row < timeline.map_len())
                .map(|row| timeline.map_row(row))
                .collect(),
        }
    }

    fn row_of(&self, list: Pane, node: NodeId) -> Option<usize> {
        match self.matches(list) {
            _ if list == Pane::Tree => self.tree.row_of(node),
            Some(matches) => matches.nodes.iter().position(|&other| other == node),
            None if list == Pane::Open => self.timeline().open_rank(node),
            None => self.timeline().map_rank(node),
        }
    }

    /// Puts every list's cursor on the selected node.
    pub(super) fn align_lists(&mut self) {
        for &list in Pane::ALL.iter().filter(|pane| pane.lists_nodes()) {
            let row = self.selected.and_then(|node| self.row_of(list, node));
            self.layout.scroll_mut(list).select(row);
        }
    }

    /// Selects the node under the focused pane's cursor, and leaves that cursor where it is.
    fn follow_cursor(&mut self) {
        let pane = self.layout.focused();
        let Some(row) = self.layout.scroll(pane).selected().filter(|_| pane.lists_nodes()) else {
            return;
        };
        let node = match pane {
            Pane::Tree => self.tree.rows().get(row).map(|row| row.node),
            _ => self.listed(pane, row..row + 1).pop(),
        };
        self.select(node);
        self.layout.scroll_mut(pane).select(Some(row));
    }

    pub(super) fn click_pane(&mut self, at: Position) {
        let Some(pane) = self.layout.focus_at(at) else { return };
        if let Some(map) =
            self.renderer.as_mut().filter(|it| pane == Pane::Picture && it.is_terrain())
        {
            map.camera.centre = map.placement.get().and_then(|it| it.squares(at).pop());
        }
        let before = self.layout.scroll(pane).selected();
        if self.layout.scroll_mut(pane).click(at) {
            self.follow_cursor();
            if pane == Pane::Tree && self.layout.scroll(pane).selected() == before {
                self.fold_at_cursor();
            }
        }
    }

    pub(super) fn enter(&mut self, cx: &mut Context<'_>) {
        self.interrupt();
        let (pane, inspection) = (self.layout.focused(), &self.inspection);
        match (pane, self.layout.scroll(pane).selected()) {
            (Pane::Tree, Some(_)) => self.fold_at_cursor(),
            (Pane::Plan, Some(row)) => {
                let (path, from_end) =
                    (&inspection.path, inspection.path.len().wrapping_sub(row + 1));
                self.select(path.get(self.view_model.by_direction(row, from_end)).copied());
            }
            (Pane::Node, Some(0)) | (Pane::Heuristic, _) => self.open_working(cx),
            (Pane::Node, Some(row)) if row <= inspection.action_count() => {
                match inspection.attempts.get(row - 1).map(|attempt| attempt.fate) {
                    Some(SuccessorStatus::Pushed(node) | SuccessorStatus::Known(node)) => {
                        self.select(Some(node))
                    }
                    _ => cx.open(self.action_in_full(row - 1)),
                }
            }
            _ if self.explain_no_plan(cx) => {}
            _ => cx.open(self.node_in_full()),
        }
    }

    pub(super) fn move_cursor(&mut self, motion: Motion) {
        let pane = self.layout.focused();
        if let Some(map) =
            self.renderer.as_mut().filter(|it| pane == Pane::Picture && it.is_terrain())
            && let Motion::Rows(by) = motion
        {
            return map.zoom(-by.signum() as i32);
        }
        self.layout.scroll_mut(pane).go(motion);
        self.follow_cursor();
    }
}
