//! Heuristics for regression, which estimate the cost from the task's start to a set of conditions.
//!
//! The start never moves, so most of the work is done once, not for each node.

mod descent;
mod forward_adapter;
mod per_fact_cost;
mod perfect;
mod relaxed;

use std::sync::Arc;

pub use self::descent::{BackwardDescent, Descent};
use self::forward_adapter::ForwardAdapter;
use self::per_fact_cost::PerFactCost;
pub use self::per_fact_cost::Pricing;
use self::perfect::BackwardPerfect;
use self::relaxed::RelaxedSubgoals;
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
    /// The forward heuristic, with the subgoal as its goal.
    Adapted,
}

impl BuiltIn {
    pub fn build_backward(
        &'static self,
        space: &Arc<BackwardSpace>,
    ) -> Result<Box<dyn Heuristic>, Halt> {
        Ok(match self.backward {
            Backward::Zero => Box::new(Zero),
            Backward::PerFact(pricing) => Box::new(PerFactCost::new(space, pricing)),
            Backward::Perfect => Box::new(BackwardPerfect::new(space)?),
            Backward::Relaxed(over) => Box::new(RelaxedSubgoals::new(space, over)?),
            Backward::Own(build) => build(space)?,
            Backward::Adapted => Box::new(ForwardAdapter::new(space, self)?),
        })
    }
}
