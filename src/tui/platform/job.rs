//! Slow work on another thread, so that it never blocks a key.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use crate::limits::{Progress, worker};

/// Dropping a job cancels it. The work notices when it next polls its limits.
pub struct Job<T> {
    progress: Arc<Progress>,
    worker: Option<JoinHandle<()>>,
    result: Arc<Mutex<Option<T>>>,
}

/// Not generic, so that the standard library's thread code is compiled once, not for every job.
fn spawn(work: Box<dyn FnOnce() + Send>) -> JoinHandle<()> {
    worker().spawn(work).expect("the system can start a thread")
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (progress, result) = (Arc::new(Progress::default()), Arc::new(Mutex::new(None)));
        let (shared, slot) = (Arc::clone(&progress), Arc::clone(&result));
        let run = move || *slot.lock().expect("not locked before") = Some(shared.track(work));
        Self { progress, worker: Some(spawn(Box::new(run))), result }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn is_running(&self) -> bool {
        self.worker.is_some()
    }

    /// The result, once, when the work has ended. Views call `poll`, which keeps the ticks coming.
    pub fn try_finish(&mut self) -> Option<T> {
        self.worker
            .take_if(|worker| worker.is_finished())?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.result.lock().ok()?.take()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// Returns when every piece of work is done.
pub fn in_parallel(pieces: impl Iterator<Item = impl FnOnce() + Send>) {
    std::thread::scope(|scope| {
        for piece in pieces {
            worker().spawn_scoped(scope, piece).expect("the system can start a thread");
        }
    });
}
