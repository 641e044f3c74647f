//! The picture of the inspected node.

use super::{Explorer, Pane, PaneArea};
use crate::explain::Tone;
use crate::tui::shell::Context;

const MOST_COLUMNS: usize = 200;
const FRAME: u16 = 4;

pub fn draw(explorer: &Explorer, mut place: PaneArea<'_, '_>) {
    let Some(renderer) = &explorer.renderer else { return };
    let keys = match place.is_focused {
        _ if !renderer.is_terrain() || explorer.is_presented => None,
        true => Some(Tone::Faint.of("↑ ↓ zoom · a click pans")),
        false => Some(Tone::Accent.of("d") + Tone::Faint.of(" draws")),
    };
    let inside = place.frame(renderer.title(), renderer.note().or(keys));
    renderer.draw(place.canvas, inside, &explorer.view_model, &explorer.inspection.path, true);
}

impl Explorer {
    /// Tells the layout whether to make room for a picture.
    pub(in crate::tui::views::explorer) fn update_picture_layout(&mut self) {
        let renderer = self.renderer.as_ref().filter(|_| !self.hides_picture);
        self.layout.picture = renderer.map(|renderer| renderer.format());
        self.layout.plan_width = self.view_model.plan_width().min(MOST_COLUMNS) as u16 + FRAME;
        if self.layout.picture.is_none() && self.layout.focused() == Pane::Picture {
            self.layout.focus(Pane::Open);
        }
    }

    pub(in crate::tui::views::explorer) fn toggle_picture(&mut self, cx: &mut Context<'_>) {
        if self.renderer.is_none() {
            return cx.notify(
                "There is no picture: these nodes are not states, or nothing in them changes.",
            );
        }
        self.hides_picture ^= true;
        self.update_picture_layout();
    }

    pub fn update_picture(&mut self, cx: &mut Context<'_>) {
        self.renderer.iter_mut().for_each(|renderer| renderer.catch_up(&self.view_model, cx));
    }
}
