//! Rust's standard library takes its random bytes from this DLL, which Wine 8 lacks.
//! It is for tests only: Windows has its own.

#[link(name = "advapi32")]
unsafe extern "system" {
    /// Documented as `RtlGenRandom`.
    fn SystemFunction036(buffer: *mut u8, length: u32) -> u8;
}

#[unsafe(no_mangle)]
unsafe extern "system" fn ProcessPrng(buffer: *mut u8, length: usize) -> i32 {
    unsafe { SystemFunction036(buffer, length as u32) }.into()
}
