//! Input text, places in it, and what we say about them.

mod diagnostic;
mod file;
mod render;
mod replace;
mod suggest;
#[cfg(test)]
mod tests;
pub mod text;

pub use diagnostic::{Diagnostic, Error, Severity};
pub use file::{Source, Span};
pub use render::Part;
pub use replace::replace_file;
pub use suggest::nearest;
