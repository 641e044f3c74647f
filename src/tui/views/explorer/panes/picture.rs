//! The scenario's picture of the inspected node.

use super::{Explorer, Pane, Place};
use crate::tui::shell::Context;

pub fn draw(explorer: &Explorer, mut place: Place<'_, '_>) {
    let Some(painter) = &explorer.painter else { return };
    let inside = place.frame(painter.title(), None);
    painter.draw(place.canvas, inside, &explorer.view_model, &explorer.inspection.path, true);
}

impl Explorer {
    /// Tells the layout whether to make room for a picture.
    pub(in crate::tui::views::explorer) fn hang_picture(&mut self) {
        let painter = self.painter.as_ref().filter(|_| !self.hides_picture);
        self.deck.picture = painter.map(|painter| painter.format());
        if self.deck.picture.is_none() && self.deck.focused() == Pane::Picture {
            self.deck.focus(Pane::Open);
        }
    }

    pub(in crate::tui::views::explorer) fn toggle_picture(&mut self, cx: &mut Context<'_>) {
        if self.painter.is_none() {
            return cx.notify("There is no picture of these nodes. A scenario can declare one.");
        }
        self.hides_picture ^= true;
        self.hang_picture();
    }

    pub fn update_picture(&mut self, cx: &mut Context<'_>) {
        self.painter.iter_mut().for_each(|painter| painter.catch_up(&self.view_model, cx));
    }
}
