//! Why is there no plan? Either a goal is out of reach on its own, or the search exhausted its states.

mod closest;
mod deadline;
mod lifts;
mod lost;
mod one_way;
mod restoring;
mod story;
#[cfg(test)]
mod tests;
mod timing;
mod walled_in;

use std::fmt;

use super::causes::{Cause, why_never};
use super::repairs::{Repair, repairs, start_of};
use crate::explain::obstacle::{BoundCondition, StateSet};
use crate::explain::{Phrase, Tone};
use crate::heuristics::BuiltIn;
use crate::limits::{self, GaveUp, Limits};
use crate::model::Variable;
use crate::planner::{Run, SearchRequest};
use crate::search::Strategy;

/// Prints as one line, for a report's `reason`.
#[derive(Clone, Debug)]
pub struct NoPlan {
    /// Finishes the sentence "There is no plan: ".
    pub summary: Phrase,
    pub causes: Vec<Cause>,
    /// Set if all this holds only of the timings that were tried.
    pub loss: Option<GaveUp>,
    /// Empty until [`Self::find_repairs`] is called.
    pub repairs: Vec<Repair>,
    basis: Basis,
}

/// What the causes rest on.
#[derive(Clone, Debug, PartialEq)]
enum Basis {
    /// One chain of preconditions that fail, of the many that there may be.
    Chain,
    ClosestState,
    /// A search found a plan once the first of them was lifted. It is about this variable.
    Tested(Variable),
}

/// For a run that ended as unsolvable. It looks once at every node. If a limit stops it, the result
/// is unfinished, and must be discarded.
pub fn why_no_plan(run: &Run) -> NoPlan {
    let no_plan = match &run.timed {
        Some(timed) => timing::explain(run, timed).unwrap_or_else(|| of_states(run)),
        None if let Some(walled_in) = walled_in::explain(&run.space.ground().task) => walled_in,
        // Neither leaves a node for every state that the start reaches.
        None if matches!(run.search.rules().strategy, Strategy::Lrta | Strategy::Rbfs)
            && let Ok(mut whole) =
                SearchRequest::plain(BuiltIn::Zero, Strategy::ASTAR).start_beside(run)
            && whole.advance(&Limits::default()).is_exhausted() =>
        {
            of_states(&whole)
        }
        None => of_states(run),
    };
    NoPlan { loss: run.timing_loss(), ..no_plan }
}

fn of_states(run: &Run) -> NoPlan {
    let ground = run.space.ground();
    let start = start_of(&ground.task);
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
    let causes = if limits::poll().is_ok() { why_never(&states, goal) } else { Vec::new() };
    let mut no_plan = NoPlan::new(summary, causes, Basis::Chain);
    // A lift is tested without a clock.
    if run.timed.is_none()
        && let Some(tested) = lifts::of_unreachable_goal(ground)
    {
        no_plan.lead_with(tested.sentences, &ground.task.show_variable(&tested.variable));
        no_plan.basis = Basis::Tested(tested.variable);
    }
    no_plan
}

impl NoPlan {
    fn new(summary: Phrase, causes: Vec<Cause>, basis: Basis) -> Self {
        Self { summary, causes, loss: None, repairs: Vec::new(), basis }
    }

    /// Puts a tested cause first. A chain is kept only as far as it leads to the atom of that `name`,
    /// since it goes on to blame a route that nobody meant to work.
    fn lead_with(&mut self, sentences: Vec<Cause>, name: &str) {
        if self.basis == Basis::Chain {
            let link = self.causes.iter().position(|it| blames(it, name));
            self.causes.truncate(link.map_or(0, |at| at + 1));
        }
        self.causes.splice(..0, sentences);
    }

    /// The words that open the verdict, before the summary.
    pub fn verdict(&self) -> Phrase {
        match &self.loss {
            Some(GaveUp::Untried(what)) => {
                Tone::Notice.of(format!("There is no plan in which {what}"))
            }
            Some(_) => {
                Tone::Notice.of("No plan was found, but actions that overlap may give one")
                    + ". One at a time"
            }
            None => Tone::Bad.of("There is no plan"),
        }
    }

    /// This can take a second. At a limit it keeps those that it has found. A likely repair may also
    /// show the cause.
    pub fn find_repairs(&mut self, run: &Run) {
        let blamed = if let Basis::Tested(variable) = &self.basis { Some(variable) } else { None };
        // Where overlap may give a plan, nothing is known to need repair.
        if self.loss != Some(GaveUp::Overlap) && run.task().task().terrain.is_none() {
            self.repairs = repairs(&run.task().ground, &self.causes, blamed);
        }
        let Some(omission) = self.repairs.first().and_then(|it| it.omission.clone()) else {
            return;
        };
        let is_named =
            |last: &Cause| last.text.to_string().starts_with(&format!("{} ", omission.name));
        let is_chain_right = self.basis == Basis::Chain && self.causes.last().is_some_and(is_named);
        if blamed.is_none() && !is_chain_right {
            self.lead_with(vec![omission.cause], &omission.name);
        }
    }

    /// The reasons, and then any repairs.
    pub fn lines(&self) -> Vec<Phrase> {
        let heading = self.repairs.first().map(|_| Self::repairs_heading());
        let repairs = self.repairs.iter().map(|repair| repair.advice.line());
        self.reasons().into_iter().chain(heading).chain(repairs).collect()
    }

    pub fn repairs_heading() -> Phrase {
        Tone::Good.of("Repairs that were tried") + ", each on its own:"
    }

    /// For a report's `repairs`.
    pub fn repair_sentences(&self) -> Vec<String> {
        self.repairs.iter().map(|it| format!("{} {}", it.advice.text, it.advice.place())).collect()
    }

    /// The verdict, and under it each cause with its place.
    pub fn reasons(&self) -> Vec<Phrase> {
        let verdict = self.verdict() + ": " + self.summary.clone() + ".";
        [verdict].into_iter().chain(self.causes.iter().map(Cause::line)).collect()
    }
}

fn blames(cause: &Cause, name: &str) -> bool {
    cause.text.parts().any(|(tone, text)| tone == Tone::Bad && text == name)
}

impl fmt::Display for NoPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.loss {
            Some(loss @ GaveUp::Overlap) => write!(f, "{loss}; one at a time, ")?,
            Some(loss) => write!(f, "{loss}; ")?,
            None => {}
        }
        write!(f, "{}", self.summary)?;
        self.causes.iter().try_for_each(|cause| write!(f, "; {}", cause.text))
    }
}
