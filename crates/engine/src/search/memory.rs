//! Hints to the processor and the kernel. Neither changes any result.
#![allow(unsafe_code, reason = "these hints have no safe spelling")]

/// Starts fetching an item, so that several cache misses can overlap.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Asks for huge pages under a large buffer, since random probes otherwise miss the TLB too.
pub fn prefer_huge_pages<T>(buffer: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 4096;
        let (start, bytes) = (buffer.as_mut_ptr(), buffer.capacity() * size_of::<T>());
        if bytes >= 4 << 20 {
            // Advising only part of the allocator's mapping would split it, and then growing the
            // buffer would copy it.
            let slack = start.addr() % PAGE;
            let first_page = start.wrapping_byte_sub(slack).cast();
            // SAFETY: the pages are mapped, and this advice leaves their contents alone.
            unsafe { libc::madvise(first_page, bytes + slack, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = buffer;
}
