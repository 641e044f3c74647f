//! What a view is, and what it may ask of the application.

mod context;
mod keys;
mod view;

pub use context::{Command, Context, Requests};
pub use keys::{Hint, KeyBinding, key_named, scroll_bindings};
pub use view::{Layer, View};

/// One frame at 60 Hz: the longest that a view may work before it lets keys through.
pub const FRAME: std::time::Duration = std::time::Duration::from_millis(16);
