//! Popups that any view can open. Each hands its answer to the nearest view of a given type.

mod chooser;
mod help;
mod prompt;
mod reader;
mod waiting;

pub use chooser::{Menu, MenuItem};
pub use help::Help;
pub use prompt::Prompt;
pub use reader::TextPopup;
pub use waiting::ProgressPopup;
