//! Waits for a job, with its progress and a key to cancel it.

use ratatui::layout::Rect;
use std::time::Duration;

use crate::explain::{Phrase, Tone};
use crate::source::text::number;
use crate::tui::platform::{Instant, Job, KeyCode, KeyPress};
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Frame};

/// Work that ends sooner shows no popup, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(150);

type Then<T> = Box<dyn FnOnce(T, &mut Context<'_>)>;

pub struct ProgressPopup<T> {
    title: String,
    job: Job<T>,
    then: Option<Then<T>>,
    started: Instant,
    /// Keys typed during the wait, which are replayed on the next view.
    typed_ahead: Vec<KeyPress>,
}

impl<T: Send + 'static> ProgressPopup<T> {
    /// Closes itself when `work` is done, and hands the result to `then`.
    pub fn new(
        title: impl Into<String>,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut Context<'_>) + 'static,
    ) -> Self {
        let (title, job, started) = (title.into(), Job::start(work), Instant::now());
        Self { title, job, then: Some(Box::new(then)), started, typed_ahead: Vec::new() }
    }
}

impl<T: Send + 'static> View for ProgressPopup<T> {
    fn is_popup(&self) -> bool {
        true
    }

    fn bindings() -> Vec<KeyBinding<Self>> {
        vec![KeyBinding::new("Esc", "cancel", |_, cx| cx.close()).footer("cancel")]
    }

    fn type_key(&mut self, key: KeyPress, _: &mut Context<'_>) -> bool {
        let is_urgent = key.code == KeyCode::Char('q') || key.ctrl;
        self.typed_ahead.extend((!is_urgent).then_some(key));
        !is_urgent
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        cx.redraw();
        if let Some(result) = self.job.poll(cx)
            && let Some(then) = self.then.take()
        {
            cx.close();
            then(result, cx);
            cx.press(self.typed_ahead.drain(..));
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let waited = self.started.elapsed();
        if waited < PATIENCE {
            return;
        }
        let mut line = Phrase::from(format!("Working for {:.1} s", waited.as_secs_f64()));
        if let found @ 1.. = self.job.progress().count() {
            line = line + Tone::Faint.of(format!(" · {} found so far", number(found as f64)));
        }
        let inside = canvas.popup(area, (self.title.len().max(48), 1), Frame::new(&self.title));
        canvas.text(inside, &line);
    }
}
