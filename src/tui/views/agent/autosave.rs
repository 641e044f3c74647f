//! Keeps the learned file up to date while the view is open, and as it closes.

use std::path::PathBuf;
use std::sync::Arc;

use crate::agent::learned_file::{self, SAVE_EVERY};
use crate::agent::mind::LearnedStats;
use crate::model::Task;
use crate::source::Error;
use crate::tui::platform::Instant;
use crate::tui::shell::Context;

pub struct Autosave {
    path: Option<PathBuf>,
    task: Arc<Task>,
    latest: LearnedStats,
    /// When `latest` is to be saved, if it has not been.
    due: Option<Instant>,
}

impl Autosave {
    pub fn new(path: Option<PathBuf>, task: Arc<Task>, latest: LearnedStats) -> Self {
        Self { path, task, latest, due: None }
    }

    pub fn keep(&mut self, knowledge: &LearnedStats, cx: &mut Context<'_>) -> Result<(), Error> {
        if self.path.is_some() && self.latest != *knowledge {
            self.latest = knowledge.clone();
            self.due.get_or_insert(cx.now + SAVE_EVERY);
        }
        match self.due {
            Some(due) if due <= cx.now => return self.save(),
            Some(due) => cx.wake_in(due - cx.now),
            None => {}
        }
        Ok(())
    }

    /// Saves what is not yet in the file. After a failure that stays so, to be tried again.
    pub fn save(&mut self) -> Result<(), Error> {
        if let (Some(due), Some(path)) = (&mut self.due, &self.path) {
            *due += SAVE_EVERY;
            learned_file::save(path, &self.task, &self.latest)?;
        }
        self.due = None;
        Ok(())
    }
}
