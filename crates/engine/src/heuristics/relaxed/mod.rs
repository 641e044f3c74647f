//! Delete-relaxation heuristics: once a fact has held, it holds for good.
//!
//! [`task`] reduces every feature of the language to propositions and unary operators, so the
//! algorithms here are the ones taught for STRIPS, with one addition: an achiever of a numeric
//! condition may have to be repeated.

mod additive;
mod alternation;
mod builder;
mod critical_path;
mod explore;
mod landmarks;
mod lists;
mod lmcut;
mod names;
mod novelty;
mod queue;
mod rounds;
mod soonest;
mod steps;
pub(super) mod task;
mod values;
mod walkthrough;

pub use additive::RelaxationHeuristic;
pub use alternation::{Alternation, Rank, Ranking};
pub use critical_path::CriticalPath;
pub use explore::Variant;
pub use landmarks::{LandmarkCount, SubgoalLandmarks};
pub use lmcut::LmCut;
pub(super) use names::Names;
pub(super) use queue::Queue;
pub use soonest::SoonestPlan;
pub use steps::RelaxedSteps;
pub(super) use task::RelaxedTask;
pub(super) use values::{value_propositions, wanting_any_value};
