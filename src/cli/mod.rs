//! The cli stage.

/// Runs the `goapscope` program.
pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
