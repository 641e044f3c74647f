//! The `goapscope` program.

fn main() -> std::process::ExitCode {
    goapscope::main()
}
