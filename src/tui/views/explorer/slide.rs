//! The explorer as a slide: its panes and its narration, with no offer of keys.

use ratatui::layout::Rect;

use super::Explorer;
use crate::tui::playback::Plays;
use crate::tui::widgets::Canvas;

impl Explorer {
    /// Shows a recorded iteration, with all done that would otherwise wait for a tick.
    pub fn pose(&mut self, iteration: usize) {
        self.layout.is_slide = true;
        self.seek(iteration);
        self.renderer.iter_mut().for_each(|renderer| renderer.finish(&self.view_model));
    }

    pub fn draw_slide(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let panes = canvas.narration(area, &[self.view_model.sentence()]);
        self.draw_panes(canvas, panes);
    }
}
