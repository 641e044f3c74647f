//! A game's own plan, which shares the pane of ours.

use ratatui::layout::Constraint::{Fill, Length};

use super::PaneArea;
use crate::tui::session::GamePlan;
use crate::tui::widgets::{Frame, columns};

/// In a narrower pane, ours is shown alone. Zooming makes room for both.
const NARROWEST: u16 = 44;

/// Takes the right of the pane's area, and leaves it the rest.
pub fn draw(game: &GamePlan, place: &mut PaneArea<'_, '_>) {
    let area = place.area;
    if area.width < NARROWEST {
        return;
    }
    let table: usize = game.table.widths().iter().map(|width| width + 2).sum();
    let wanted = (table + 2).max(game.title.chars().count() + 5).min(usize::from(area.width / 2));
    let [ours, theirs] = columns(area, [Fill(1), Length(wanted as u16)]);
    let room = place.canvas.pane(theirs, Frame::new(&game.title));
    // A copy, so that the two scroll together and clicks go to ours.
    place.canvas.whole_table(room, &place.scroll.clone(), &game.table, game.steps.len());
    place.area = ours;
}
