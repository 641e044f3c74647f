//! Slow work on another thread, so that it never blocks a key.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use super::Context;
use crate::limits::{Progress, worker};

const POLL: Duration = Duration::from_millis(15);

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

    /// Call this on every tick. It gives the result once, and until then keeps the ticks coming.
    pub fn poll(&mut self, cx: &mut Context<'_>) -> Option<T> {
        if !self.worker.as_ref()?.is_finished() {
            cx.wake_in(POLL);
            return None;
        }
        cx.redraw();
        self.worker.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.result.lock().ok()?.take()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
