//! Source text, spans and diagnostics.

mod diagnostic;
mod file;
pub mod json;
#[cfg(not(target_os = "unknown"))]
mod lock;
#[cfg(target_os = "unknown")]
pub mod page_files;
mod render;
mod repeats;
mod save;
mod suggest;
#[cfg(test)]
mod tests;
pub mod text;

pub use diagnostic::{Diagnostic, Error, Severity};
pub use file::unreadable;
pub use file::{Source, Span};
#[cfg(not(target_os = "unknown"))]
pub use lock::FileLock;
pub use render::Part;
pub use repeats::Folded;
pub use save::*;
pub use suggest::{did_you_mean, nearest};
