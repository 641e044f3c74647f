//! The panes. Each draws itself from the explorer, and changes nothing.

mod algorithm;
mod chart;
mod game_plan;
mod lists;
mod node;
mod picture;
mod tree;

use super::Explorer;
use super::layout::Slot;
use crate::explain::{Phrase, Tone};
use crate::tui::shell::KeyBinding;
use crate::tui::widgets::{Canvas, Frame, Scroll};

macro_rules! panes {
    ($($pane:ident: $name:literal, $key:literal, $what:literal, $draw:path;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Pane { $($pane,)* }

        impl Pane {
            pub const ALL: &[Self] = &[$(Self::$pane,)*];
            const NAMES: &[&str] = &[$($name,)*];
            const KEYS: &[&str] = &[$($key,)*];
            const DRAW: &[fn(&Explorer, PaneArea<'_, '_>)] = &[$($draw,)*];

            pub(super) fn bindings() -> Vec<KeyBinding<Explorer>> {
                let (bind, help) = (KeyBinding::<Explorer>::new, "focus the pane with this number");
                vec![$(
                    bind($key, concat!("focus the pane of ", $what), |it, cx| it.go_to_pane(Self::$pane, cx))
                        .group(help),
                )*]
            }
        }
    };
}

// To add a pane, add a row: its variant, its short name, its key, its name in the palette, and what
// draws it. Unless `layout` gives it a slot, it shares the heuristic's.
panes! {
    Open: "open", "1", "the open list", lists::open;
    BestCost: "map", "2", "the best-cost map", lists::best;
    Node: "node", "3", "the node and its actions", node::actions;
    Plan: "plan", "4", "the plan", node::plan;
    State: "state", "5", "the state", node::state;
    Heuristic: "heuristic", "6", "the working of h", node::heuristic;
    Algorithm: "algorithm", "7", "the algorithm", algorithm::draw;
    Chart: "chart", "8", "the chart", chart::draw;
    Picture: "picture", "9", "the picture", picture::draw;
    Tree: "tree", "0", "the tree", tree::draw;
}

/// Where a pane is drawn. The pane calls `frame` first, with its title.
pub struct PaneArea<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    pub scroll: &'a Scroll,
    slot: &'a Slot,
    /// The slot's, unless the pane has given a part of it away.
    area: ratatui::layout::Rect,
    pane: Pane,
    is_focused: bool,
    is_slide: bool,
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
        draw(
            explorer,
            PaneArea {
                canvas,
                scroll,
                slot,
                area: slot.area,
                pane: self,
                is_focused,
                is_slide: layout.is_slide,
            },
        );
    }
}

impl PaneArea<'_, '_> {
    /// Draws the frame, and returns its inside. Without a note it names the panes behind this one,
    /// if there is room.
    pub fn frame(
        &mut self,
        title: impl Into<Phrase>,
        note: Option<Phrase>,
    ) -> ratatui::layout::Rect {
        if self.is_slide {
            return self.canvas.pane(self.area, Frame::new(title).note(note.unwrap_or_default()));
        }
        let key = |pane: Pane| Tone::Notice.of(Pane::KEYS[pane as usize]);
        let title = key(self.pane) + " " + title;
        let behind = || self.slot.panes.iter().copied().filter(|&pane| pane != self.pane);
        let mut others =
            Phrase::join(behind().map(|it| key(it) + " " + Tone::Faint.of(it.name())), " · ");
        // The corners, and the spaces around both texts.
        if title.width() + others.width() + 6 >= self.area.width.into() {
            others = behind().fold(Phrase::default(), |all, it| all + " " + key(it));
            others = if others.is_empty() { others } else { Tone::Faint.of("also") + others };
        }
        let frame = Frame::new(title).note(note.unwrap_or(others)).focused(self.is_focused);
        self.canvas.pane(self.area, frame)
    }
}
