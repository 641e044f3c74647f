//! The `goapscope` program.

#[global_allocator]
static ALLOCATOR: goapscope::CountingAllocator = goapscope::CountingAllocator;

fn main() -> std::process::ExitCode {
    goapscope::main()
}
