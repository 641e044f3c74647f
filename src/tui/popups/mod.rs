//! Popups that any view can open. Each hands its answer to the nearest view of a given type.

mod help;
mod menu;
mod progress;
mod prompt;
mod text;

pub use help::Help;
pub use menu::{Menu, MenuItem};
pub use progress::ProgressPopup;
pub use prompt::Prompt;
pub use text::{TextPopup, reading_bindings};
