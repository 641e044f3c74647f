//! Popups that any view can open. Each hands its answer to the nearest view of a given type.

mod help;
mod menu;
mod palette;
mod progress;
mod prompt;
mod text;

pub use help::Help;
pub use menu::{Menu, MenuItem};
pub use palette::Palette;
pub use progress::ProgressPopup;
pub use prompt::Prompt;
pub use text::{TextPopup, WIDEST_TEXT, reading_bindings, wrap_indented};
