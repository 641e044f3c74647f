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
}

impl BuiltIn {
    pub fn build_backward(self, space: &Arc<BackwardSpace>) -> Result<Box<dyn Heuristic>, Halt> {
        Ok(match self.row().backward {
            Backward::Zero => Box::new(Zero),
            Backward::PerFact(pricing) => Box::new(PerFactCost::new(space, pricing)),
            Backward::Perfect => Box::new(BackwardPerfect::new(space)?),
            Backward::Relaxed(over) => Box::new(RelaxedSubgoals::new(space, over)?),
            Backward::Own(build) => build(space)?,
        })
    }
}
