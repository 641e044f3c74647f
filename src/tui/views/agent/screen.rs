//! The whole screen: a header, the panes, the loop, and a sentence on what has just happened.

use ratatui::layout::Rect;

use super::layout::AgentLayout;
use super::panes::{AgentSlot, PANES};
use super::{AgentView, narration};
use crate::explain::Tone;
use crate::tui::widgets::{Canvas, Scroll, progress};

pub fn draw(view: &AgentView, canvas: &mut Canvas<'_>, area: Rect) {
    let stage = view.mind().last_stage().filter(|_| view.is_by_stage);
    let top = canvas.narration(area, &[narration::tell(view, stage)]);

    view.draw_panes(canvas, top);
}

impl AgentView {
    /// Everything except the narration, for a lesson, which has its own caption.
    pub fn draw_panes(&self, canvas: &mut Canvas<'_>, area: Rect) {
        draw_panes(self, canvas, area);
    }
}

fn draw_panes(view: &AgentView, canvas: &mut Canvas<'_>, area: Rect) {
    let stage = view.mind().last_stage().filter(|_| view.is_by_stage);
    let body = draw_header(view, canvas, area);
    let find = |stage| {
        let mut panes = PANES.iter().enumerate();
        panes.find_map(|(id, pane)| Some((id, pane.stages.iter().find(|it| it.0 == stage)?.1)))
    };
    let of_stage = stage.and_then(find).map(|(pane, _)| pane);
    let (lit, resting) = (view.layout.focus.or(of_stage), Scroll::default());
    for (pane, area) in view.layout.lay_out(&view.history.now, body) {
        let scroll = if view.layout.focus == Some(pane) { &view.layout.scroll } else { &resting };
        let number = AgentLayout::number(view.mind().compiled.behaviour(), pane);
        let slot = AgentSlot { area, scroll, number, is_highlighted: lit == Some(pane) };
        (PANES[pane].draw)(&view.history, canvas, &slot);
    }
    let word = |&it| Some((find(it)?.1.into(), stage == Some(it)));
    canvas.loop_strip(body, view.mind().compiled.stages.iter().filter_map(word));
    view.reload.draw(canvas, body);
}

fn draw_header(view: &AgentView, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let mind = view.mind();
    let mode = Tone::H.of(mind.mode_name().unwrap_or_default());
    let remarks = vec![mode, Tone::Notice.of(&view.setup.remark), view.reload.badge(&view.setup)];
    let clock = view.playback.badge() + progress("Tick", mind.tick());
    let seed = Tone::Faint.of("seed ") + view.seed.to_string();
    canvas.header(area, &mind.compiled.task.presentation.title, remarks, clock, vec![seed])
}
