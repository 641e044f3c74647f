//! The limits in force on this thread, and the one place where they are checked.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use web_time::Instant;

use super::{Limit, Limits, Progress, heap};

/// A unit of work is one turn of a loop: from a few nanoseconds to a few microseconds.
const WORK_BETWEEN_POLLS: usize = 4096;

#[derive(Clone, Default)]
struct ActiveLimits {
    deadline: Option<Instant>,
    /// The limit in megabytes, and the heap count from which it is measured.
    memory: Option<(usize, isize)>,
    progress: Option<Arc<Progress>>,
    /// The units of work that remain, under [`at_most`].
    work: Option<usize>,
    stopped: Option<Limit>,
}

thread_local! {
    static SCOPE: RefCell<ActiveLimits> = RefCell::default();
    /// Apart from the scope, since hot loops touch it. It stays at 0 once the work is stopped.
    static WORK_LEFT: Cell<usize> = const { Cell::new(0) };
}

/// Whether the work may go on. This reads the clock, so a tight loop calls [`spend`] instead.
pub fn poll() -> Result<(), Limit> {
    #[cfg(all(feature = "ui", target_family = "wasm"))]
    yield_if_due();
    let megabytes_used = bytes_used() >> 20;
    let stopped = SCOPE.with_borrow_mut(|scope| {
        scope.work = scope.work.map(|work| work.saturating_sub(work_since_poll()));
        scope.stopped = scope.stopped.or_else(|| match scope {
            ActiveLimits { work: Some(0), .. } => Some(Limit::Cancelled),
            ActiveLimits { progress: Some(it), .. } if it.cancelled.load(Relaxed) => {
                Some(Limit::Cancelled)
            }
            ActiveLimits { memory: Some((most, _)), .. } if megabytes_used >= *most => {
                Some(Limit::Memory(*most))
            }
            _ => scope.deadline.filter(|&end| Instant::now() >= end).map(|_| Limit::Time),
        });
        scope.stopped
    });
    WORK_LEFT.set(if stopped.is_some() { 0 } else { WORK_BETWEEN_POLLS });
    stopped.map_or(Ok(()), Err)
}

#[cfg(all(feature = "ui", target_family = "wasm"))]
type LastYield = (fn(), Instant);

#[cfg(all(feature = "ui", target_family = "wasm"))]
thread_local!(static YIELD: Cell<Option<LastYield>> = const { Cell::new(None) });

/// Where there are no threads, tracked work calls this now and then, so that other work can run.
#[cfg(all(feature = "ui", target_family = "wasm"))]
pub fn yield_with(let_others_run: fn()) {
    YIELD.set(Some((let_others_run, Instant::now())));
}

#[cfg(all(feature = "ui", target_family = "wasm"))]
fn yield_if_due() {
    if SCOPE.with_borrow(|scope| scope.progress.is_some())
        && let Some((let_others_run, since)) = YIELD.get()
        && since.elapsed().as_millis() >= 15
    {
        yield_with(let_others_run);
        lifted(let_others_run);
        yield_with(let_others_run);
    }
}

/// Does `work` under none of the limits in force.
pub fn lifted<T>(work: impl FnOnce() -> T) -> T {
    let _restore = ScopeGuard { outer: SCOPE.take(), heap_at_entry: heap::allocated() };
    let result = work();
    WORK_LEFT.set(0);
    result
}

/// Counts units of work, and polls once enough have been done.
#[inline]
pub fn spend(work: usize) -> Result<(), Limit> {
    let left = WORK_LEFT.with(|left| {
        left.set(left.get().saturating_sub(work));
        left.get()
    });
    if left == 0 { poll() } else { Ok(()) }
}

fn work_since_poll() -> usize {
    WORK_BETWEEN_POLLS.saturating_sub(WORK_LEFT.get())
}

/// Does `work`, unless it takes more than so many units. Also says how many it took.
#[cfg_attr(not(feature = "ui"), allow(dead_code))]
pub fn at_most<T>(units: usize, work: impl FnOnce() -> T) -> (Option<T>, usize) {
    let outer = SCOPE.with_borrow(ActiveLimits::clone);
    let _restore = ScopeGuard { outer, heap_at_entry: heap::allocated() };
    let _ = poll();
    SCOPE.with_borrow_mut(|scope| scope.work = Some(units));
    let result = work();
    let is_finished = poll().is_ok();
    (is_finished.then_some(result), units - SCOPE.with_borrow(|scope| scope.work.unwrap_or(0)))
}

/// The limit that a poll has already met, if any. Results since then may be unfinished.
pub fn stopped() -> Option<Limit> {
    SCOPE.with_borrow(|scope| scope.stopped)
}

/// Tells whoever is watching how many things the work has found.
pub fn report(count: usize) {
    SCOPE.with_borrow(|scope| scope.progress.iter().for_each(|it| it.count.store(count, Relaxed)));
}

/// The memory that counts towards the limit in force.
pub fn bytes_used() -> usize {
    let memory = SCOPE.with_borrow(|scope| scope.memory);
    memory.map_or(0, |(_, base)| heap::allocated().wrapping_sub(base).max(0) as usize)
}

impl Limits {
    /// Does `work` under the limits on time and memory. If it meets one, its result is discarded.
    pub fn within<T, E: From<Limit>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let _scope = self.enter();
        let result = work();
        stopped().map_or(result, |limit| Err(limit.into()))
    }

    /// Puts the limits on time and memory in force until the guard is dropped. An enclosing
    /// deadline still holds, but memory counts only towards the innermost limit.
    pub fn enter(&self) -> ScopeGuard {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let outer = SCOPE.with_borrow(ActiveLimits::clone);
        SCOPE.with_borrow_mut(|scope| {
            scope.deadline = scope.deadline.into_iter().chain(deadline).min();
            scope.memory = Some((self.megabytes, heap::allocated()));
        });
        WORK_LEFT.set(if outer.stopped.is_some() { 0 } else { WORK_BETWEEN_POLLS });
        ScopeGuard { outer, heap_at_entry: heap::allocated() }
    }
}

impl Progress {
    /// Does `work`, which reports here and stops when this is cancelled.
    #[cfg_attr(not(feature = "ui"), allow(dead_code))]
    pub fn track<T>(self: &Arc<Self>, work: impl FnOnce() -> T) -> T {
        let outer = SCOPE.with_borrow_mut(|scope| scope.progress.replace(self.clone()));
        let result = work();
        SCOPE.with_borrow_mut(|scope| scope.progress = outer);
        result
    }
}

/// Restores the enclosing limits, even in a panic.
#[must_use]
pub struct ScopeGuard {
    outer: ActiveLimits,
    heap_at_entry: isize,
}

impl Drop for ScopeGuard {
    fn drop(&mut self) {
        if let Some((_, base)) = &mut self.outer.memory {
            *base = base.wrapping_add(heap::allocated().wrapping_sub(self.heap_at_entry));
        }
        // The enclosing work must know if it was its own limit that was met.
        if SCOPE.replace(std::mem::take(&mut self.outer)).stopped.is_some() {
            let _ = poll();
        }
    }
}

/// Does `work` as if its time ran out after so many units.
#[cfg(test)]
pub fn stop_after<T>(
    units: usize,
    work: impl FnOnce() -> Result<T, super::Halt>,
) -> Result<T, super::Halt> {
    Limits { time: Some(std::time::Duration::ZERO), ..Limits::default() }.within(|| {
        WORK_LEFT.set(units);
        work()
    })
}
