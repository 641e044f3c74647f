//! Heuristics for regression, which estimate the cost from the task's start to a set of conditions.
//!
//! The start never moves, so most of the work is done once, not for each node.

mod forward_adapter;
mod per_fact_cost;
mod perfect;

use std::sync::Arc;

use self::forward_adapter::ForwardAdapter;
use self::per_fact_cost::{PerFactCost, Pricing};
use self::perfect::BackwardPerfect;
use super::counting::Zero;
use super::{BuiltIn, Heuristic};
use crate::limits::Halt;
use crate::space::BackwardSpace;

impl BuiltIn {
    pub fn build_backward(
        &'static self,
        space: &Arc<BackwardSpace>,
    ) -> Result<Box<dyn Heuristic>, Halt> {
        let pricing = match self.name {
            "zero" => return Ok(Box::new(Zero)),
            "perfect" => return Ok(Box::new(BackwardPerfect::new(space)?)),
            "blind" => Pricing::CheapestAction,
            "goal-count" => Pricing::Count,
            "gap" => Pricing::CheapestAchiever,
            "hmax" => Pricing::RelaxedMax,
            "hadd" => Pricing::RelaxedSum,
            _ => return Ok(Box::new(ForwardAdapter::new(space, self)?)),
        };
        Ok(Box::new(PerFactCost::new(space, pricing)))
    }
}
