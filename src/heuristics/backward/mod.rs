//! Heuristics for regression, which estimate the cost from the task's start to a set of conditions.
//!
//! The start never moves, so most of the work is done once, not for each node.

mod priced;
mod reaimed;
mod swept;

use std::sync::Arc;

use self::priced::{Priced, Pricing};
use self::reaimed::Reaimed;
use self::swept::Swept;
use super::counting::Zero;
use super::{BuiltIn, Heuristic};
use crate::ground::{Halt, Progress};
use crate::space::Backward;

impl BuiltIn {
    pub fn build_backward(
        &'static self,
        space: &Arc<Backward>,
        progress: &Progress,
    ) -> Result<Box<dyn Heuristic>, Halt> {
        let pricing = match self.name {
            "zero" => return Ok(Box::new(Zero)),
            "perfect" => return Ok(Box::new(Swept::new(space, progress)?)),
            "blind" => Pricing::CheapestAction,
            "goal-count" => Pricing::Count,
            "gap" => Pricing::CheapestAchiever,
            "hmax" => Pricing::RelaxedMax,
            "hadd" => Pricing::RelaxedSum,
            _ => return Ok(Box::new(Reaimed::new(space, self, progress)?)),
        };
        Ok(Box::new(Priced::new(space, pricing)))
    }
}
