//! Shows that long work is alive, when standard error is a terminal.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::console::is_capable;
use crate::source::text::printable;

/// Work that ends sooner than this is never announced.
const PATIENCE: Duration = Duration::from_millis(700);
const REFRESH: Duration = Duration::from_millis(125);

/// Does `work` on this thread, while another shows what `describe` says of it. Any second
/// line of that is a hint.
pub fn while_working<T>(describe: impl Fn() -> String + Sync, work: impl FnOnce() -> T) -> T {
    let mut result = None;
    spin(&describe, Box::new(|| result = Some(work())));
    result.expect("the work has run")
}

/// Not generic, so that it is compiled once.
fn spin(describe: &(dyn Fn() -> String + Sync), work: Box<dyn FnOnce() + '_>) {
    if !is_capable(io::stderr()) {
        return work();
    }
    thread::scope(|scope| {
        // Dropping the sender wakes the watcher, even in a panic.
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let goes_on = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !goes_on(PATIENCE) {
                return;
            }
            let style = |template| {
                let style = ProgressStyle::with_template(template);
                style.expect("the template is valid").tick_chars(r"-\|/ ")
            };
            let bar = ProgressBar::new_spinner().with_elapsed(PATIENCE);
            while goes_on(REFRESH) {
                let text = describe();
                let (line, hint) = text.rsplit_once('\n').unwrap_or((&text, ""));
                bar.set_style(style(match hint {
                    "" => "{spinner} {elapsed} {wide_msg}",
                    _ => "{spinner} {elapsed} {wide_msg}\n  {prefix}",
                }));
                bar.set_message(printable(line).into_owned());
                bar.set_prefix(printable(hint).into_owned());
                bar.tick();
            }
            bar.finish_and_clear();
        });
        work()
    })
}
