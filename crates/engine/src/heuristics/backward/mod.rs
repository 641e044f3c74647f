//! Heuristics for regression, which estimate the cost from the task's start to a set of conditions.
//!
//! The start never moves, so each is built once, not for each node.

mod descent;
mod per_fact_cost;
mod perfect;
mod relaxed;

use std::sync::Arc;

pub use self::descent::{BackwardDescent, Descent};
use self::per_fact_cost::PerFactCost;
pub use self::per_fact_cost::Pricing;
use self::perfect::BackwardPerfect;
use self::relaxed::RelaxedSubgoals;
pub use self::relaxed::{value_propositions, wanting_any_value};
use super::relaxed::RelaxedTask;
use super::simple::Zero;
use super::{BuiltIn, Heuristic};
use crate::limits::Halt;
use crate::source::Diagnostic;
use crate::space::BackwardSpace;

type Build = fn(&Arc<BackwardSpace>) -> Result<Box<dyn Heuristic>, Halt>;

#[derive(Clone, Copy)]
pub enum Backward {
    Zero,
    PerFact(Pricing),
    Perfect,
    /// The forward heuristic, over a relaxed task whose goal is whichever subgoal it is shown.
    Relaxed(fn(RelaxedTask) -> Box<dyn Heuristic>),
    Own(Build),
    /// For a new heuristic that has no backward form.
    #[allow(dead_code)]
    Refused,
}

impl BuiltIn {
    /// Those that can guide a backward search.
    pub fn all_backward() -> impl Iterator<Item = &'static Self> {
        super::BUILT_IN.iter().filter(|it| !matches!(it.backward, Backward::Refused))
    }

    pub fn build_backward(&self, space: &Arc<BackwardSpace>) -> Result<Box<dyn Heuristic>, Halt> {
        Ok(match self.backward {
            Backward::Zero => Box::new(Zero),
            Backward::PerFact(pricing) => Box::new(PerFactCost::new(space, pricing)),
            Backward::Perfect => Box::new(BackwardPerfect::new(space)?),
            Backward::Relaxed(over) => Box::new(RelaxedSubgoals::new(space, over)?),
            Backward::Own(build) => build(space)?,
            Backward::Refused => {
                let message = format!("`{}` cannot guide a backward search", self.name);
                return Err(Diagnostic::error(message).with_help("use hmax or lmcut").into());
            }
        })
    }
}
