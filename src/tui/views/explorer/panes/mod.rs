//! The panes. Each draws itself from the explorer, and changes nothing.

mod algorithm;
mod chart;
mod lists;
mod node;
mod picture;
mod tree;

use super::Explorer;
use super::layout::Slot;
use crate::explain::{Phrase, Tone};
use crate::tui::widgets::{Canvas, Frame, Scroll};

macro_rules! panes {
    ($($pane:ident: $name:literal, $draw:path;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Pane { $($pane,)* }

        impl Pane {
            pub const ALL: &[Self] = &[$(Self::$pane,)*];
            const NAMES: &[&str] = &[$($name,)*];
            const DRAW: &[fn(&Explorer, PaneArea<'_, '_>)] = &[$($draw,)*];
        }
    };
}

// To add a pane, add a row: its variant, its name after "Tab:", and what draws it. Unless `layout`
// gives it a slot, it shares the heuristic's.
panes! {
    Open: "open", lists::open;
    BestCost: "map", lists::best;
    Node: "node", node::actions;
    Plan: "plan", node::plan;
    Picture: "picture", picture::draw;
    State: "state", node::state;
    Heuristic: "heuristic", node::heuristic;
    Algorithm: "algorithm", algorithm::draw;
    Chart: "chart", chart::draw;
    Tree: "tree", tree::draw;
}

/// Where a pane is drawn. The pane calls `frame` first, with its title.
pub struct PaneArea<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    pub scroll: &'a Scroll,
    slot: &'a Slot,
    pane: Pane,
    is_focused: bool,
}

impl Pane {
    /// On screen, and in links, so it must not change.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether its cursor selects a node.
    pub(super) fn lists_nodes(self) -> bool {
        matches!(self, Self::Open | Self::BestCost | Self::Tree)
    }

    pub(super) fn draw(self, explorer: &Explorer, canvas: &mut Canvas<'_>, slot: &Slot) {
        let (layout, draw) = (&explorer.layout, Self::DRAW[self as usize]);
        let (scroll, is_focused) = (layout.scroll(self), layout.focused() == self);
        draw(explorer, PaneArea { canvas, scroll, slot, pane: self, is_focused });
    }
}

impl PaneArea<'_, '_> {
    /// Draws the frame, and returns its inside. Without a note it names the panes behind this one.
    pub fn frame(
        &mut self,
        title: impl Into<Phrase>,
        note: Option<Phrase>,
    ) -> ratatui::layout::Rect {
        let behind = self.slot.panes.iter().filter(|&&pane| pane != self.pane);
        let behind = Phrase::join(behind.map(|&pane| Tone::Faint.of(pane.name())), " · ");
        let behind = if behind.is_empty() { behind } else { Tone::Faint.of("Tab: ") + behind };
        let frame = Frame::new(title).note(note.unwrap_or(behind)).focused(self.is_focused);
        self.canvas.pane(self.slot.area, frame)
    }
}
