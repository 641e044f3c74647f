//! Puts the stages together. A [`GroundTask`] resolves a [`SearchRequest`] into a [`SearchConfig`],
//! which starts a [`Run`]. A [`Solver`] takes that to its [`Outcome`].

mod auto;
mod fallback;
mod formula_test;
mod ground_task;
mod lower_bound;
mod maximising;
mod meter;
mod near_plan;
mod optimality;
mod options;
mod outcome;
mod proof;
mod report;
mod request;
mod rescheduling;
mod resolve;
mod rewards;
mod rounding;
mod run;
mod solver;
mod spec;
mod start;
#[cfg(test)]
mod tests;
mod timed;

pub use fallback::Standing;
pub use ground_task::GroundTask;
pub use lower_bound::no_plan_under;
pub use options::{
    Form, Number, SEARCHES, SWITCHES, SearchOption, SearchOptions, all_options, conflicts,
};
pub use outcome::{Claim, Outcome, Termination};
pub use report::{SolveReport, SolveStatus};
pub use request::{SearchRequest, WantedHeuristic, names_tie_rule};
pub use resolve::{Caller, SearchConfig};
pub use run::Run;
pub use solver::Solver;
pub use spec::HeuristicSpec;
pub use timed::FoundPlan;
