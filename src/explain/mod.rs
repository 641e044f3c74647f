//! A node, a step or a plan as data and sentences, for the screen and the command line alike.

mod change;
mod conditions;
mod contrast;
mod costs;
mod demands;
mod diagnostics;
mod feature;
mod lens;
mod lesson;
mod phrase;
mod plan;
mod refusal;
mod scene;
mod states;
mod table;
mod verdict;

pub use change::Delta;
pub use conditions::Conditions;
pub use costs::{as_typed, cost_table, cost_working};
pub use diagnostics::diagnostic_lines;
pub use feature::Features;
pub use lens::{Lens, Step};
pub use lesson::caption;
pub use phrase::{Phrase, Tone, ascii};
pub use plan::{Replay, plan_table};
pub use refusal::Miss;
pub use scene::{Answer, Inspection, Question, Scene};
pub use states::States;
pub use table::{Align, Heading, Table};
pub use verdict::{Standing, no_answer, standings_table, verdict};
