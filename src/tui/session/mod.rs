//! From what the user asked for to searches that are ready to show, and again after each save.

mod draft;
mod flags;
mod game_plan;
mod mistakes;
mod options;
mod reload;
mod setup;
#[cfg(test)]
mod tests;
mod tuning;
mod watch;

pub use draft::SharedDraft;
pub use flags::{AgentFlags, Flags};
pub use game_plan::GamePlan;
pub use mistakes::{Mistakes, prepare};
pub use reload::Reload;
pub use setup::Setup;
pub use tuning::{Tunes, ask_for_heuristic, tuning_bindings};
pub use watch::Watch;
