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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pane {
    Open,
    Best,
    Node,
    Plan,
    Picture,
    State,
    Heuristic,
    Algorithm,
    Chart,
    Tree,
}

/// A pane's place on screen, before it has given itself a title.
pub struct Place<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    pub scroll: &'a Scroll,
    slot: &'a Slot,
    pane: Pane,
    is_focused: bool,
}

impl Pane {
    pub const ALL: [Self; 10] = {
        use Pane::*;
        [Open, Best, Node, Plan, Picture, State, Heuristic, Algorithm, Chart, Tree]
    };

    /// Whether its cursor selects a node.
    pub(super) fn lists_nodes(self) -> bool {
        matches!(self, Self::Open | Self::Best | Self::Tree)
    }

    fn word(self) -> String {
        if self == Self::Best { "map".into() } else { format!("{self:?}").to_lowercase() }
    }

    pub(super) fn draw(self, explorer: &Explorer, canvas: &mut Canvas<'_>, slot: &Slot) {
        let draw = match self {
            Self::Open => lists::open,
            Self::Best => lists::best,
            Self::Node => node::actions,
            Self::Plan => node::plan,
            Self::Picture => picture::draw,
            Self::State => node::state,
            Self::Heuristic => node::heuristic,
            Self::Algorithm => algorithm::draw,
            Self::Chart => chart::draw,
            Self::Tree => tree::draw,
        };
        let (scroll, is_focused) = (explorer.deck.scroll(self), explorer.deck.focused() == self);
        draw(explorer, Place { canvas, scroll, slot, pane: self, is_focused });
    }
}

impl Place<'_, '_> {
    /// Draws the frame, and returns its inside. Without a note it names the panes behind this one.
    pub fn frame(
        &mut self,
        title: impl Into<Phrase>,
        note: Option<Phrase>,
    ) -> ratatui::layout::Rect {
        let behind = self.slot.panes.iter().filter(|&&pane| pane != self.pane);
        let behind = Phrase::join(behind.map(|pane| Tone::Faint.of(pane.word())), " · ");
        let behind = if behind.is_empty() { behind } else { Tone::Faint.of("Tab: ") + behind };
        let frame = Frame::new(title).note(note.unwrap_or(behind)).focused(self.is_focused);
        self.canvas.pane(self.slot.area, frame)
    }
}
