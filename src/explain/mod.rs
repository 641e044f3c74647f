//! A node, a step or a plan as data and sentences, for the screen and the command line alike.

mod lens;
mod plan;
mod scene;
mod text;
mod verdict;

pub use lens::{Conditions, Lens, Miss, States, Step};
pub use plan::{Delta, Features, Replay, as_typed, cost_table, cost_working, plan_table};
pub use scene::{Answer, Inspection, Question, Scene};
pub use text::{Align, Heading, Phrase, Table, Tone, ascii, caption, diagnostic_lines};
pub use verdict::{Standing, no_answer, standings_table, verdict};
