//! Popups that any view can open. Each hands its answer to the nearest view of a given type.

mod chooser;
mod help;
mod prompt;
mod reader;
mod waiting;

pub use chooser::{Choice, Chooser};
pub use help::Help;
pub use prompt::Prompt;
pub use reader::Reader;
pub use waiting::Waiting;
