//! The application shell: the stack of views, key bindings and themes.

mod app;
mod context;
mod footer;
mod keys;
#[cfg(test)]
mod tests;
mod theme;
mod view;

pub use app::App;
pub use context::{Command, Context};
pub use keys::{Hint, KeyBinding, key_named};
pub use theme::{Chrome, Look, Theme, style_of};
pub use view::{Layer, View};

/// One frame at 60 Hz: the longest that a view may work before it lets keys through.
pub const FRAME: std::time::Duration = std::time::Duration::from_millis(16);
