//! What every view stands on: the stack of views, keys, themes, jobs and the terminal itself.

mod app;
mod context;
mod footer;
mod job;
mod keys;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;

pub use app::App;
pub use context::Context;
pub use job::Job;
pub use keys::{AS_ABOVE, Binding, Hint, key_named};
pub use terminal::drive;
pub use theme::{Chrome, Look, Theme};
pub use view::{Layer, View};

/// One frame at 60 Hz: the longest that a view may work before it lets keys through.
pub const FRAME: std::time::Duration = std::time::Duration::from_millis(16);
