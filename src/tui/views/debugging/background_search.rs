//! An answer that is searched for in the background.

use crate::analysis::Searcher;
use crate::explain::{Phrase, Tone, no_answer};
use crate::limits::Halt;
use crate::tui::platform::Job;
use crate::tui::session::Setup;
use crate::tui::shell::Context;

/// Dropping it stops the search.
pub enum BackgroundSearch<T> {
    Working(Job<Result<T, Halt>>),
    Done(T),
    /// With a sentence that says why.
    Failed(Phrase),
}

impl<T: Send + 'static> BackgroundSearch<T> {
    pub fn start(
        setup: &Setup,
        work: impl FnOnce(Searcher) -> Result<T, Halt> + Send + 'static,
    ) -> Self {
        let limits = setup.flags.limits;
        Self::Working(Job::start(move || limits.within(|| work(Searcher { limits }))))
    }

    /// Call this on every tick. It says so once, when the work ends.
    pub fn poll(&mut self, cx: &mut Context<'_>) -> bool {
        let Self::Working(job) = self else { return false };
        let Some(result) = job.poll(cx) else { return false };
        *self = match result {
            Ok(answer) => Self::Done(answer),
            Err(halt @ (Halt::Stopped(_) | Halt::GaveUp(_))) => Self::Failed(no_answer(halt)),
            Err(Halt::Failed(error)) => Self::Failed(Tone::Bad.of(error.summary())),
        };
        true
    }

    /// The answer, or else what to say in its place.
    pub fn get(&self) -> Result<&T, Phrase> {
        match self {
            Self::Working(_) => Err(Tone::Faint.of("Searching…")),
            Self::Done(answer) => Ok(answer),
            Self::Failed(reason) => Err(reason.clone()),
        }
    }
}
