//! Reads and judges a growing capture in the background, a batch at a time.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::limits::{self, Limits};
use crate::tui::platform::files::{Stamp, stamp};
use crate::tui::platform::{Instant, Job};
use crate::tui::shell::Context;
use crate::watch::{Event, Follower, JudgedCall};

/// How often a file that has been read to its end is looked at.
const INTERVAL: Duration = Duration::from_millis(100);
/// A batch ends after this long, or this many calls, so that the screen can show them.
const BATCH: (Duration, usize) = (Duration::from_millis(200), 1000);

struct Batch {
    follower: Follower,
    events: Vec<Event>,
    /// Whether there is more to read.
    outcome: io::Result<bool>,
}

pub struct Feed {
    pub path: PathBuf,
    /// The job has it while it runs.
    follower: Option<Follower>,
    job: Option<Job<Batch>>,
    /// The file's when the last batch began, or `None` if there was no file.
    pub seen: Option<Stamp>,
    pub is_behind: bool,
    pub unfinished_line: Option<usize>,
    pub failure: Option<String>,
    /// Calls for the next job to free. Each has thousands of small blocks, and a thread that frees
    /// another's blocks must also wait for that thread's allocator.
    pub forgotten: Vec<(usize, Arc<JudgedCall>)>,
}

impl Feed {
    pub fn new(path: PathBuf, limits: Limits) -> Self {
        let follower = Some(Follower::new(path.clone(), limits));
        let (job, seen, unfinished_line, failure, forgotten) = Default::default();
        Self { path, follower, job, seen, is_behind: false, unfinished_line, failure, forgotten }
    }

    /// Call this on every tick.
    pub fn poll(&mut self, cx: &mut Context<'_>) -> Vec<Event> {
        let mut events = Vec::new();
        if let Some(batch) = self.job.as_mut().and_then(|job| job.poll(cx)) {
            self.is_behind = matches!(batch.outcome, Ok(true));
            self.failure = batch.outcome.err().map(|cause| cause.to_string());
            self.unfinished_line = batch.follower.unfinished_line();
            (self.job, self.follower, events) = (None, Some(batch.follower), batch.events);
        }
        cx.wake_in(INTERVAL);
        let now = stamp(&self.path);
        let has_work = self.is_behind || now != self.seen || !self.forgotten.is_empty();
        if let Some(follower) = self.follower.take_if(|_| has_work) {
            let forgotten = std::mem::take(&mut self.forgotten);
            let work = move || {
                drop(forgotten);
                read(follower)
            };
            (self.seen, self.job) = (now, Some(Job::start(work)));
            cx.wake_in(Duration::ZERO);
        }
        events
    }

    pub fn is_reading(&self) -> bool {
        self.job.is_some()
    }
}

fn read(mut follower: Follower) -> Batch {
    let (started, mut events) = (Instant::now(), Vec::new());
    loop {
        let outcome = follower.advance(&mut events);
        let is_full = started.elapsed() >= BATCH.0 || events.len() >= BATCH.1;
        if !matches!(outcome, Ok(true)) || is_full || limits::poll().is_err() {
            return Batch { follower, events, outcome };
        }
    }
}
