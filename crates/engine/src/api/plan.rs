//! How a search ends.

use std::fmt;

use super::Task;
use crate::limits::{Halt, Limit};
use crate::model::{self, GroundAction};

/// How a search ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// A plan was found.
    Solved(Plan),
    /// No plan exists.
    Unsolvable,
    /// There is no answer yet.
    Stopped(Stop),
}

/// Why a search has no answer yet. It displays as a reason, such as "stopped at the time limit".
#[derive(Clone, Debug)]
pub struct Stop(pub(super) Halt);

impl Stop {
    /// Whether it only used up its iterations or its time. If not, calling again with the same
    /// budget will not help.
    pub fn can_resume(&self) -> bool {
        matches!(self.0, Halt::Stopped(Limit::Iterations(_) | Limit::Time))
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Outcome {
    /// The plan, if one was found.
    pub fn plan(self) -> Option<Plan> {
        if let Self::Solved(plan) = self { Some(plan) } else { None }
    }
}

/// Actions that lead from the start to the goal.
#[derive(Clone)]
pub struct Plan {
    pub(super) task: Task,
    pub(super) calls: Vec<GroundAction>,
    pub(super) cost: f64,
    pub(super) is_optimal: bool,
}

impl Plan {
    /// In the order of execution. There are none if the goal held at the start.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = Action<'_>> {
        self.calls.iter().map(|call| Action { task: &self.task.0, call })
    }

    /// What its actions cost together.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// True only if no plan can be cheaper.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }
}

/// An action with its arguments. It displays as the explorer shows it.
#[derive(Clone, Copy)]
pub struct Action<'a> {
    pub(crate) task: &'a model::Task,
    pub(crate) call: &'a GroundAction,
}

impl<'a> Action<'a> {
    /// As its author spelt it.
    pub fn name(&self) -> &'a str {
        &self.task.actions[self.call.action].name
    }

    /// The objects that it is applied to.
    pub fn arguments(&self) -> impl ExactSizeIterator<Item = &'a str> + use<'a> {
        let objects = &self.task.objects;
        self.call.args.iter().map(|&object| &objects[object].name[..])
    }
}

impl fmt::Display for Action<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.task.show_call(self.call))
    }
}

impl fmt::Debug for Action<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("actions", &self.actions().collect::<Vec<_>>())
            .field("cost", &self.cost)
            .field("is_optimal", &self.is_optimal)
            .finish()
    }
}
