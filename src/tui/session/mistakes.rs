//! Diagnostics in a popup, and slow work that may end in them.

use ratatui::layout::Rect;

use super::watch::Watch;
use crate::explain::{Phrase, Tone, diagnostic_lines};
use crate::limits::Halt;
use crate::source::Diagnostic;
use crate::tui::popups::{ProgressPopup, reading_bindings};
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll};

const WIDEST: u16 = 110;

type Retry = Box<dyn Fn(&mut Context<'_>)>;

pub struct Mistakes {
    title: String,
    diagnostics: Vec<Diagnostic>,
    scroll: Scroll,
    retry: Option<(Watch, Retry)>,
}

/// Does `work` on another thread, and hands its result to `then`. Esc cancels, and a failure is shown.
pub fn prepare<T: Send + 'static>(
    cx: &mut Context<'_>,
    title: impl Into<String>,
    work: impl FnOnce() -> Result<T, Halt> + Send + 'static,
    then: impl FnOnce(T, &mut Context<'_>) + 'static,
) {
    cx.open(ProgressPopup::new(title, work, |result, cx| match result {
        Ok(done) => then(done, cx),
        Err(halt) => cx.open(Mistakes::new("That did not work", halt.into_error().diagnostics)),
    }));
}

impl Mistakes {
    pub fn new(title: impl Into<String>, diagnostics: Vec<Diagnostic>) -> Self {
        Self { title: title.into(), diagnostics, scroll: Scroll::default(), retry: None }
    }

    /// Closes itself when one of the files is saved, and calls `retry`.
    pub fn until_saved(self, watch: Watch, retry: impl Fn(&mut Context<'_>) + 'static) -> Self {
        Self { retry: Some((watch, Box::new(retry))), ..self }
    }
}

impl View for Mistakes {
    fn is_popup(&self) -> bool {
        true
    }

    fn bindings() -> Vec<KeyBinding<Self>> {
        reading_bindings("scroll", "Esc Enter")
    }

    fn scroll(&mut self, motion: Motion) {
        self.scroll.go(motion);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if let Some((watch, retry)) = &mut self.retry
            && watch.has_changed(cx)
        {
            cx.close();
            retry(cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let room = area.width.saturating_sub(4).min(WIDEST);
        let mut lines = diagnostic_lines(&self.diagnostics, room.into());
        if self.retry.is_some() {
            let advice = match cfg!(target_family = "wasm") {
                true => "It opens when the text is put right.",
                false => "Save the file to try again.",
            };
            lines.extend([Phrase::default(), Tone::Faint.of(advice)]);
        }
        let lines = canvas.wrap(&lines, room);
        let width = lines.iter().map(Phrase::width).fold(self.title.len(), usize::max);
        let inside = canvas.popup(area, (width, lines.len()), Frame::new(&self.title));
        canvas.scrolled(inside, &self.scroll, &lines);
    }
}
