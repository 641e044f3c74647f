//! Notices when a task's files are saved.

use std::path::PathBuf;

use std::time::Duration;

use crate::load::Request;
use crate::tui::platform::Instant;
use crate::tui::platform::files::{Stamp, stamp};
use crate::tui::shell::Context;

const INTERVAL: Duration = Duration::from_millis(400);

/// Polls by name, which also follows editors that save by renaming.
#[derive(Clone, Default)]
pub struct Watch {
    files: Vec<(PathBuf, Option<Stamp>)>,
    next_look: Option<Instant>,
}

impl Watch {
    pub fn of(request: &Request) -> Self {
        let mut watch = Self::default();
        if let Request::Files(paths) = request.unchanged() {
            watch.add(paths.clone());
        }
        watch
    }

    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            if self.files.iter().all(|(known, _)| *known != path) {
                self.files.push((path.clone(), stamp(&path)));
            }
        }
    }

    /// Call this on every tick. It says so once for each save.
    pub fn has_changed(&mut self, cx: &mut Context<'_>) -> bool {
        if self.files.is_empty() {
            return false;
        }
        let mut has_changed = false;
        if self.next_look.is_none_or(|due| due <= cx.now) {
            self.next_look = Some(cx.now + INTERVAL);
            for (path, seen) in &mut self.files {
                // A file that is missing is most likely in the middle of being saved.
                let now = stamp(path).or(*seen);
                has_changed |= std::mem::replace(seen, now) != now;
            }
        }
        cx.wake_in(INTERVAL);
        has_changed
    }
}
