//! Counts what each thread allocates, so that any stage can be held to the memory limit.
#![allow(unsafe_code, reason = "an allocator has no safe spelling")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// Roughly what the system's allocator adds to each block. It matters where most are short strings.
const OVERHEAD: isize = 16;

thread_local!(static ALLOCATED: Cell<isize> = const { Cell::new(0) });

/// The system's allocator, with a count. The program installs it; the library leaves a game's
/// allocator alone, and there only a search's own memory is limited.
#[derive(Debug)]
pub struct CountingAllocator;

/// The bytes that this thread has allocated, less those that it has freed.
pub(super) fn allocated() -> isize {
    ALLOCATED.get()
}

/// Where jobs take turns on one thread, this keeps the others' memory out of a job's count.
#[cfg(target_os = "unknown")]
pub(super) fn uncounted(work: impl FnOnce()) {
    let before = ALLOCATED.get();
    work();
    ALLOCATED.set(before);
}

#[inline]
fn count(change: isize) {
    ALLOCATED.set(ALLOCATED.get().wrapping_add(change));
}

// SAFETY: every call is passed on unchanged, and counting neither allocates nor panics.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize + OVERHEAD);
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize + OVERHEAD);
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize) - OVERHEAD);
        unsafe { System.dealloc(block, layout) }
    }
}
