//! Source text, spans and diagnostics.

mod diagnostic;
mod file;
#[cfg_attr(not(feature = "ui"), allow(dead_code))]
pub mod json;
#[cfg(all(feature = "ui", not(target_family = "wasm")))]
mod lock;
#[cfg(all(feature = "ui", target_family = "wasm"))]
pub mod page_files;
mod render;
mod repeats;
mod save;
mod suggest;
#[cfg(test)]
mod tests;
pub mod text;

pub use diagnostic::{Diagnostic, Error, Severity};
#[cfg(feature = "ui")]
pub use file::unreadable;
pub use file::{Source, Span};
#[cfg(all(feature = "ui", not(target_family = "wasm")))]
pub use lock::FileLock;
#[cfg(any(feature = "ui", test))]
pub use render::Part;
pub use repeats::Folded;
pub use save::*;
pub use suggest::{did_you_mean, nearest};
