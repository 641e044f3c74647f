//! What every view stands on: the stack of views, keys, themes, jobs and the terminal itself.

mod app;
mod context;
mod footer;
mod keys;
mod terminal;
mod theme;
mod view;

pub use app::App;
pub use context::Context;
pub use keys::{Binding, Hint};

pub use keys::key_named;
pub use terminal::drive;
pub use theme::{Chrome, Look, Theme};
pub use view::{Layer, View};
