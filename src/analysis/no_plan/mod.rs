//! Why is there no plan? Either a goal is out of reach on its own, or the search exhausted its states.

mod closest;
mod lost;
mod story;
#[cfg(test)]
mod tests;

use std::fmt;

use super::causes::{Cause, why_never};
use crate::explain::obstacle::{BoundCondition, StateSet};
use crate::explain::{Phrase, Tone};
use crate::planner::Run;

/// Prints as one line, for a report's `reason`.
#[derive(Clone, Debug)]
pub struct NoPlan {
    /// Finishes the sentence "There is no plan: ".
    pub summary: Phrase,
    pub causes: Vec<Cause>,
}

/// For a run that ended as unsolvable. It looks once at every node.
pub fn why_no_plan(run: &Run) -> NoPlan {
    let ground = run.space.ground();
    let start = ground.task.start();
    let states = StateSet::reachable(ground, &start);
    let mut hopeless = BoundCondition::goals(&ground.task).filter(|goal| !states.allows(goal));
    let Some(goal) = hopeless.next() else { return story::explain(run, &start) };
    let others = match hopeless.count() {
        0 => String::new(),
        1 => ", nor can one other".into(),
        count => format!(", nor can {count} others"),
    };
    let name = Tone::Bad.of(goal.show(&ground.task));
    let summary = Phrase::from("the goal ") + name + " can never hold" + others;
    NoPlan { summary, causes: why_never(&states, goal) }
}

impl NoPlan {
    /// The verdict, and under it each cause with its place.
    pub fn lines(&self) -> Vec<Phrase> {
        let verdict = Tone::Bad.of("There is no plan") + ": " + self.summary.clone() + ".";
        [verdict].into_iter().chain(self.causes.iter().map(Cause::line)).collect()
    }
}

impl fmt::Display for NoPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.summary)?;
        self.causes.iter().try_for_each(|cause| write!(f, "; {}", cause.text))
    }
}
