//! A node, a step or a plan as data and sentences, for the screen and the command line alike.

mod formatter;
pub mod obstacle;
mod plan;
mod rewards;
mod state_variable;
pub mod structure;
mod text;
mod verdict;
mod view_model;
mod working;

pub use formatter::{NodeFormatter, PathStep, StateFormatter, SubgoalFormatter};
pub use obstacle::NearMiss;
pub use plan::{Delta, Replay, TimeChart, as_typed, cost_table, cost_working, plan_table};
pub use rewards::endless_reward;
pub use state_variable::StateVariable;
pub use text::{
    Align, ColumnRole, Heading, NO_NUMBER, Phrase, Table, Tone, ascii, diagnostic_lines, stressed,
};
pub use verdict::{RunResult, no_answer, results_table, tell, tell_claim, verdict};
pub use view_model::{Inspection, Question, QuizAnswer, Score, SearchViewModel, queue_name};
pub use working::{Working, working_headings, working_table};
