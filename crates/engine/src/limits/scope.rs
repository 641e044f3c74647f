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
    memory: Option<MemoryLimit>,
    /// From [`Limits::cover`]. It comes into force with each scope that is entered.
    covering: Option<MemoryLimit>,
    /// Bytes that searches have allocated and not yet written, which cost nothing.
    reserved: isize,
    progress: Option<Arc<Progress>>,
    /// The units of work that remain, under [`at_most`].
    work: Option<usize>,
    stopped: Option<Limit>,
}

#[derive(Clone, Copy, PartialEq)]
struct MemoryLimit {
    megabytes: usize,
    /// What the thread held when the limit was set.
    base: isize,
}

impl ActiveLimits {
    fn held(&self) -> isize {
        heap::allocated().wrapping_sub(self.reserved)
    }

    fn used(&self, limit: MemoryLimit) -> usize {
        self.held().wrapping_sub(limit.base).max(0) as usize
    }

    fn room(&self, limit: MemoryLimit) -> usize {
        limit.megabytes.saturating_mul(1 << 20).saturating_sub(self.used(limit))
    }

    /// Of the enclosing limits and a `new` one, that which would be met first.
    fn tightest(&self, new: Option<MemoryLimit>) -> Option<MemoryLimit> {
        [self.memory, self.covering, new].into_iter().flatten().min_by_key(|&it| self.room(it))
    }
}

thread_local! {
    static SCOPE: RefCell<ActiveLimits> = RefCell::default();
    /// Apart from the scope, since hot loops touch it. It stays at 0 once the work is stopped.
    static WORK_LEFT: Cell<usize> = const { Cell::new(0) };
}

/// Whether the work may go on. This reads the clock, so a tight loop calls [`spend`] instead.
pub fn poll() -> Result<(), Limit> {
    #[cfg(target_os = "unknown")]
    yield_if_due();
    let stopped = SCOPE.with_borrow_mut(|scope| {
        scope.work = scope.work.map(|work| work.saturating_sub(work_since_poll()));
        scope.stopped = scope.stopped.or_else(|| match &*scope {
            ActiveLimits { work: Some(0), .. } => Some(Limit::Cancelled),
            ActiveLimits { progress: Some(it), .. } if it.cancelled.load(Relaxed) => {
                Some(Limit::Cancelled)
            }
            ActiveLimits { memory: Some(limit), .. } if scope.room(*limit) == 0 => {
                Some(Limit::Memory(limit.megabytes))
            }
            _ => scope.deadline.filter(|&end| Instant::now() >= end).map(|_| Limit::Time),
        });
        scope.stopped
    });
    WORK_LEFT.set(if stopped.is_some() { 0 } else { WORK_BETWEEN_POLLS });
    stopped.map_or(Ok(()), Err)
}

#[cfg(target_os = "unknown")]
type LastYield = (fn(), Instant);

#[cfg(target_os = "unknown")]
thread_local!(static YIELD: Cell<Option<LastYield>> = const { Cell::new(None) });

/// Where there are no threads, tracked work calls this now and then, so that other work can run.
#[cfg(target_os = "unknown")]
pub fn yield_with(let_others_run: fn()) {
    YIELD.set(Some((let_others_run, Instant::now())));
}

#[cfg(target_os = "unknown")]
fn yield_if_due() {
    if SCOPE.with_borrow(|scope| scope.progress.is_some())
        && let Some((let_others_run, since)) = YIELD.get()
        && since.elapsed().as_millis() >= 15
    {
        yield_with(let_others_run);
        heap::uncounted(|| lifted(let_others_run));
        yield_with(let_others_run);
    }
}

/// Does `work` under none of the limits in force.
pub fn lifted<T>(work: impl FnOnce() -> T) -> T {
    let _restore = ScopeGuard { outer: SCOPE.take() };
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
pub fn at_most<T>(units: usize, work: impl FnOnce() -> T) -> (Option<T>, usize) {
    let _restore = ScopeGuard { outer: SCOPE.with_borrow(ActiveLimits::clone) };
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

/// The memory that counts towards the tightest limit.
pub fn bytes_used() -> usize {
    SCOPE.with_borrow(|scope| scope.tightest(None).map_or(0, |limit| scope.used(limit)))
}

impl Limits {
    /// Does `work` under the limits on time and memory. If it meets one, its result is discarded.
    pub fn within<T, E: From<Limit>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let _scope = self.enter();
        let result = work();
        stopped().map_or(result, |limit| Err(limit.into()))
    }

    /// Puts the limits on time and memory in force until the guard is dropped. The enclosing ones
    /// still hold, and what is allocated here counts towards them too.
    pub fn enter(&self) -> ScopeGuard {
        self.enter_with(|scope| {
            let own = MemoryLimit { megabytes: self.megabytes, base: scope.held() };
            scope.memory = scope.tightest(Some(own));
        })
    }

    /// Makes one memory limit cover all the phases of a command. It binds every scope that is
    /// entered from now on, but stops nothing between them, where results are reported.
    pub fn cover(&self) -> ScopeGuard {
        self.untimed().enter_with(|scope| {
            scope.covering = Some(MemoryLimit { megabytes: self.megabytes, base: scope.held() });
        })
    }

    /// For a search, which counts its own memory since it reserves much that it has not yet written.
    /// It holds so many `bytes` now. Only the time limit is polled.
    ///
    /// The reserve is left out of the count until the enclosing scope ends. So work that drops a
    /// large search and goes on gives it a scope of its own.
    pub fn enter_search(&self, bytes: usize) -> SearchScope {
        let room = SCOPE.with_borrow(|scope| scope.tightest(None).map(|it| (it, scope.room(it))));
        let guard = self.enter_with(|scope| (scope.memory, scope.covering) = (None, None));
        SearchScope { guard, room, heap_at_entry: heap::allocated(), at_entry: bytes, now: bytes }
    }

    /// These limits, with only the memory that is not yet used. It is for work that shares that out.
    pub fn remaining(self) -> Self {
        Self { megabytes: self.megabytes.saturating_sub(bytes_used() >> 20), ..self }
    }

    fn enter_with(&self, set_memory: impl FnOnce(&mut ActiveLimits)) -> ScopeGuard {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let outer = SCOPE.with_borrow(ActiveLimits::clone);
        SCOPE.with_borrow_mut(|scope| {
            scope.deadline = scope.deadline.into_iter().chain(deadline).min();
            set_memory(scope);
        });
        WORK_LEFT.set(if outer.stopped.is_some() { 0 } else { WORK_BETWEEN_POLLS });
        ScopeGuard { outer }
    }
}

impl Progress {
    /// Does `work`, which reports here and stops when this is cancelled. Later work is unaffected.
    pub fn track<T>(self: &Arc<Self>, work: impl FnOnce() -> T) -> T {
        let mut guard = ScopeGuard { outer: SCOPE.with_borrow(ActiveLimits::clone) };
        SCOPE.with_borrow_mut(|scope| scope.progress = Some(self.clone()));
        let result = work();
        // The caller keeps the work's searches, and its own limits must hear if they were met.
        let (reserved, stopped) = SCOPE.with_borrow(|scope| (scope.reserved, scope.stopped));
        guard.outer.reserved = reserved;
        guard.outer.stopped = guard.outer.stopped.or(stopped.filter(|&it| it != Limit::Cancelled));
        result
    }
}

/// Restores the enclosing limits, even in a panic.
#[must_use]
pub struct ScopeGuard {
    outer: ActiveLimits,
}

impl Drop for ScopeGuard {
    fn drop(&mut self) {
        let mut outer = std::mem::take(&mut self.outer);
        let (stopped, memory) = SCOPE.with_borrow(|inner| (inner.stopped, inner.memory));
        // The enclosing work must know if it was its own limit that was met, even though the
        // memory may have been freed since.
        if matches!(stopped, Some(Limit::Memory(_))) && memory.is_some() && memory == outer.memory {
            outer.stopped = outer.stopped.or(stopped);
        }
        let is_stopped = stopped.or(outer.stopped).is_some();
        SCOPE.set(outer);
        if is_stopped {
            let _ = poll();
        }
    }
}

/// See [`Limits::enter_search`].
#[must_use]
pub struct SearchScope {
    guard: ScopeGuard,
    /// The tightest enclosing limit, and the bytes that were left of it.
    room: Option<(MemoryLimit, usize)>,
    heap_at_entry: isize,
    at_entry: usize,
    now: usize,
}

impl SearchScope {
    /// Notes what the search holds now. It fails once that has used up an enclosing limit.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Limit> {
        self.now = bytes;
        let is_full = |&(_, room): &(_, usize)| bytes.saturating_sub(self.at_entry) >= room;
        let Some((limit, _)) = self.room.filter(is_full) else { return Ok(()) };
        let (outer, limit) = (&mut self.guard.outer, Limit::Memory(limit.megabytes));
        outer.stopped = outer.stopped.or(outer.memory.map(|_| limit));
        Err(limit)
    }
}

impl Drop for SearchScope {
    fn drop(&mut self) {
        let allocated = heap::allocated().wrapping_sub(self.heap_at_entry);
        let written = self.now.wrapping_sub(self.at_entry) as isize;
        let reserved = &mut self.guard.outer.reserved;
        *reserved = reserved.saturating_add(allocated.wrapping_sub(written)).max(0);
    }
}

/// Does `work` as if its time ran out after so many units.
#[cfg(any(test, feature = "testing"))]
pub fn stop_after<T>(
    units: usize,
    work: impl FnOnce() -> Result<T, super::Halt>,
) -> Result<T, super::Halt> {
    Limits { time: Some(std::time::Duration::ZERO), ..Limits::default() }.within(|| {
        WORK_LEFT.set(units);
        work()
    })
}
