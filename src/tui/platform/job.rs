//! Slow work in the background, so that it never blocks a key.

use std::sync::{Arc, Mutex};

#[cfg(target_family = "wasm")]
use super::queued_jobs::spawn;
use crate::limits::Progress;

/// Dropping a job cancels it. The work notices when it next polls its limits.
pub struct Job<T> {
    progress: Arc<Progress>,
    /// Shared with the work until that has ended.
    result: Option<Arc<Mutex<Option<T>>>>,
}

/// Not generic, so that the standard library's thread code is compiled once, not for every job.
#[cfg(not(target_family = "wasm"))]
fn spawn(work: Box<dyn FnOnce() + Send>) {
    crate::limits::worker().spawn(work).expect("the system can start a thread");
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (progress, result) = (Arc::new(Progress::default()), Arc::new(Mutex::new(None)));
        let (shared, slot) = (Arc::clone(&progress), Arc::clone(&result));
        spawn(Box::new(move || {
            *slot.lock().expect("not locked before") = Some(shared.track(work))
        }));
        Self { progress, result: Some(result) }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn is_running(&self) -> bool {
        self.result.is_some()
    }

    /// The result, once, when the work has ended. Views call `poll`, which keeps the ticks coming.
    pub fn try_finish(&mut self) -> Option<T> {
        let slot = self.result.take_if(|slot| Arc::strong_count(slot) == 1)?;
        let result = slot.lock().ok().and_then(|mut result| result.take());
        Some(result.expect("the job did not panic"))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// Returns when every piece of work is done.
pub fn in_parallel(pieces: impl Iterator<Item = impl FnOnce() + Send>) {
    if cfg!(target_family = "wasm") {
        return pieces.for_each(|piece| piece());
    }
    std::thread::scope(|scope| {
        for piece in pieces {
            crate::limits::worker()
                .spawn_scoped(scope, piece)
                .expect("the system can start a thread");
        }
    });
}
