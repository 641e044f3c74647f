//! The editing loop: loads a task again when it is saved, and keeps the last good one meanwhile.

use ratatui::layout::Rect;
use ratatui::widgets::Clear;

use super::{Mistakes, Setup};
use crate::explain::{Phrase, Tone, diagnostic_lines};
use crate::limits::Halt;
use crate::source::text::plural;
use crate::source::{Diagnostic, Error};
use crate::tui::platform::Job;
use crate::tui::shell::Context;
use crate::tui::widgets::{Canvas, Frame};

/// `T` is what a view prepares from a task.
pub struct Reload<T = ()> {
    job: Option<Job<Result<(Setup, T), Halt>>>,
    /// Why the files as last saved could not be used.
    failure: Option<Error>,
    is_dismissed: bool,
}

impl<T> Default for Reload<T> {
    fn default() -> Self {
        Self { job: None, failure: None, is_dismissed: false }
    }
}

impl Reload {
    /// Call this on every tick. After a good save it updates `setup`, and says so.
    pub fn follow(&mut self, setup: &mut Setup, cx: &mut Context<'_>) -> bool {
        self.poll(setup, cx, |_| Ok(())).is_some()
    }
}

impl<T: Send + 'static> Reload<T> {
    /// Call this on every tick. After a good save it updates `setup`, and gives what `prepare` made.
    pub fn poll(
        &mut self,
        setup: &mut Setup,
        cx: &mut Context<'_>,
        prepare: impl FnOnce(&Setup) -> Result<T, Halt> + Send + 'static,
    ) -> Option<T> {
        if setup.is_outdated(cx) {
            let (flags, request) = (setup.flags.clone(), setup.request()?.clone());
            self.job = Some(Job::start(move || {
                let setup = flags.load(&request)?;
                prepare(&setup).map(|prepared| (setup, prepared))
            }));
            cx.redraw();
        }
        let result = self.job.as_mut()?.poll(cx)?;
        *self = Self::default();
        match result {
            Ok((fresh, prepared)) => {
                *setup = fresh;
                cx.notify(Tone::Good.of("Reloaded."));
                return Some(prepared);
            }
            Err(halt) => self.failure = Some(halt.into_error()),
        }
        None
    }

    /// Cancels a reload or hides its mistakes, and says whether there was either.
    pub fn dismiss(&mut self) -> bool {
        self.job.take().is_some()
            || (self.failure.is_some() && !std::mem::replace(&mut self.is_dismissed, true))
    }

    fn diagnostics<'a>(&'a self, setup: &'a Setup) -> &'a [Diagnostic] {
        self.failure.as_ref().map_or(&setup.warnings, |failure| &failure.diagnostics)
    }

    pub fn open_diagnostics(&self, setup: &Setup, cx: &mut Context<'_>) {
        match self.diagnostics(setup) {
            [] => cx.notify("There are no errors or warnings."),
            all => cx.open(Mistakes::new("Errors and warnings", all.to_vec())),
        }
    }

    /// Whether what is on screen is for the latest text.
    pub fn is_current(&self) -> bool {
        self.job.is_none() && self.failure.is_none()
    }

    /// For a header: empty while all is well.
    pub fn badge(&self, setup: &Setup) -> Phrase {
        match (&self.job, &self.failure, setup.warnings.len()) {
            (Some(_), ..) => Tone::Notice.of("reloading…"),
            (_, Some(_), _) => Tone::Bad.of("! out of date"),
            (.., 0) => Phrase::default(),
            (.., warnings) => Tone::Notice.of(format!("! {}", plural(warnings, "warning"))),
        }
    }

    /// Covers the bottom of `area` with the mistakes of the last save, if it had any.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        self.draw_with("! shows all · Esc hides", canvas, area);
    }

    /// For a view that has no keys for them.
    pub fn draw_plain(&self, canvas: &mut Canvas<'_>, area: Rect) {
        self.draw_with("", canvas, area);
    }

    fn draw_with(&self, keys: &str, canvas: &mut Canvas<'_>, area: Rect) {
        let Some(failure) = self.failure.as_ref().filter(|_| !self.is_dismissed) else { return };
        let room = area.width.saturating_sub(4);
        let lines = canvas.wrap(&diagnostic_lines(&failure.diagnostics, room.into()), room);
        let height = (lines.len() + 2).min(usize::from(area.height) * 2 / 3) as u16;
        let pane = Rect { y: area.bottom() - height, height, ..area };
        canvas.widget(pane, Clear);
        let frame = Frame::new("Not reloaded: this is the last good task");
        let inside = canvas.pane(pane, frame.note(Tone::Faint.of(keys)));
        canvas.lines(inside, &lines);
    }
}
