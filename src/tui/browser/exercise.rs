//! `goapscope exercise`, from the page's form to files for it to pack.

use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::export::exercise::{Exercise, Trap};
use crate::limits::{Halt, Limits};
use crate::tui::platform::browser::report;
use crate::tui::popups::ProgressPopup;
use crate::tui::session::Mistakes;
use crate::tui::shell::View;

/// The form keeps the numbers within the command's ranges.
#[derive(Deserialize)]
pub struct ExerciseForm {
    title: String,
    count: usize,
    nodes: usize,
    seed: u64,
    search: String,
    trap: String,
}

impl ExerciseForm {
    pub fn start(self, limits: Limits) -> impl View {
        ProgressPopup::new(
            "Making the exercise",
            move || limits.within(|| self.files()),
            |made, cx| match made {
                Ok(files) => {
                    report(&json!({ "type": "archive", "name": "exercise", "files": files }))
                }
                Err(halt) => {
                    cx.open(Mistakes::new("That did not work", Halt::into_error(halt).diagnostics))
                }
            },
        )
    }

    fn files(self) -> Result<Vec<Value>, Halt> {
        let Self { title, count, nodes, seed, search, trap } = self;
        let (trap, request) =
            (Trap::from_str(&trap, true).ok(), Exercise::search(&search, Default::default())?);
        let files = Exercise { title, nodes, seed, trap, request }.files(count)?.into_iter();
        Ok(files
            .map(|(name, bytes)| json!({ "name": name, "text": String::from_utf8_lossy(&bytes) }))
            .collect())
    }
}
