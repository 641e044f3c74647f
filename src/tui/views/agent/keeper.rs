//! Keeps the learned file up to date while the view is open, and as it closes.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crate::agent::learned_file::{self, SAVE_EVERY};
use crate::agent::mind::Knowledge;
use crate::model::Task;
use crate::source::Error;
use crate::tui::shell::Context;

pub struct Keeper {
    path: Option<PathBuf>,
    task: Arc<Task>,
    latest: Knowledge,
    /// When `latest` is to be saved, if it has not been.
    due: Option<Instant>,
}

impl Keeper {
    pub fn new(path: Option<PathBuf>, task: Arc<Task>, latest: Knowledge) -> Self {
        Self { path, task, latest, due: None }
    }

    pub fn keep(&mut self, knowledge: &Knowledge, cx: &mut Context<'_>) -> Result<(), Error> {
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

    fn save(&mut self) -> Result<(), Error> {
        match (self.due.take(), &self.path) {
            (Some(_), Some(path)) => learned_file::save(path, &self.task, &self.latest),
            _ => Ok(()),
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // There is no screen left to report a failure on, and the old file stays whole.
        let _ = self.save();
    }
}
