//! The `goapscope` program.

use goapscope_engine::limits::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> std::process::ExitCode {
    goapscope::main()
}
