//! A picture for each search, and what the next stroke will do.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Direction, Layout, Rect, Spacing};

use super::{DrawView, Tool};
use crate::explain::{Phrase, Tone};
use crate::tui::playback::Plays;
use crate::tui::widgets::{Canvas, Frame, counter, is_narrow, progress};

pub fn draw<T: Tool>(view: &DrawView<T>, canvas: &mut Canvas<'_>, area: Rect) {
    let (searches, setup) = (&view.searches, &view.searches.setup);
    canvas.takes_drags = true;
    let guidance = match &view.failure {
        Some(why) => Tone::Bad.of("The file does not load: ") + why,
        None => T::guidance(view),
    };
    // Always two rows, so that the picture does not move under the pointer.
    let guidance = canvas.fitted(&guidance, usize::from(area.width.saturating_sub(10)) * 2);
    let area = canvas.narration(area, &[guidance]);
    let remarks =
        vec!["drawing".into(), Tone::Notice.of(if setup.is_unsaved() { "not saved" } else { "" })];
    let clock = view.playback.badge() + progress("Iteration", view.position() as u64);
    let body = canvas.header(area, setup.title(), remarks, clock, Vec::new());
    let direction = if is_narrow(body) { Direction::Vertical } else { Direction::Horizontal };
    let areas =
        Layout::new(direction, searches.lanes.iter().map(|_| Fill(1))).spacing(Spacing::Overlap(1));
    for (index, (lane, &area)) in searches.lanes.iter().zip(areas.split(body).iter()).enumerate() {
        let (view_model, timeline) = (&lane.view_model, &lane.view_model.timeline);
        let frame = Frame::new(timeline.run().config.full_label());
        let inside = canvas.pane(area, frame.focused(index == searches.focus));
        let expanded = counter("expanded", timeline.counters().expanded);
        let result = [searches.status(lane), expanded];
        let lines = match Phrase::join(result.clone(), " · ") {
            line if inside.width >= 48 => vec![line],
            _ => result.into(),
        };
        canvas.spoken.extend(lines.iter().cloned());
        canvas.lines(inside, &lines);
        let taken = inside.height.min(lines.len() as u16);
        let picture = Rect { y: inside.y + taken, height: inside.height - taken, ..inside };
        match (&lane.renderer, T::easel(view)) {
            (Some(it), Some(easel)) => {
                it.draw_on_easel(canvas, picture, (view_model, &lane.path), &easel)
            }
            (it, _) => {
                it.iter().for_each(|it| it.draw(canvas, picture, view_model, &lane.path, true))
            }
        }
    }
}
