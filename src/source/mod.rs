//! Input text, places in it, and what we say about them.

mod diagnostic;
mod file;
mod replace;
mod suggest;
pub mod text;

pub use diagnostic::{Diagnostic, Error, Severity};
pub use file::{Source, Span};
pub use replace::replace_file;
pub use suggest::nearest;
