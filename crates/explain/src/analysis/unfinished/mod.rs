//! What a search that met a limit can still say: how far it got, and what to try next.
//!
//! The time is already up, so this looks at a sample of the nodes.

mod advice;
mod closest;
mod growth;
#[cfg(test)]
mod tests;

use self::advice::advice;
use crate::explain::{Phrase, endless_reward};
use crate::limits::Halt;
use crate::planner::{Claim, Outcome, Run, SearchOptions, SolveReport, Solver, Termination};
use crate::search::NodeId;

/// The most tests of a goal, or readings of a number, for one finding.
const MOST_READS: usize = 1_000_000;

#[derive(Clone, Debug, Default)]
pub struct Unfinished {
    /// Whole sentences, the surest first.
    pub findings: Vec<Phrase>,
    /// For the command line.
    pub advice: Vec<Phrase>,
}

impl Unfinished {
    /// Empty unless the run has no answer, or found that the reward has no bound.
    pub fn of(run: &Run, ending: &Termination) -> Self {
        let Err(halt) = ending.answer() else {
            return Self { findings: Vec::from_iter(endless_reward(run)), advice: Vec::new() };
        };
        Self { findings: findings(run), advice: advice(run.config.settings, Some(run), &halt) }
    }

    /// Like [`Self::of`], for the search with the best plan.
    pub fn after(solver: &Solver, ending: &Termination) -> Self {
        let mut unfinished = Self::of(solver.best(), ending);
        let is_unproved =
            matches!(solver.outcome(ending), Outcome::Plan { claim: Claim::Unproved(_), .. });
        if solver.first.config.has_fallback && solver.is_improving() && is_unproved {
            unfinished.advice.push(advice::search_longer(solver.later.stopped.as_ref()));
        }
        unfinished
    }

    pub fn before_starting(settings: SearchOptions, halt: &Halt) -> Self {
        Self { findings: Vec::new(), advice: advice(settings, None, halt) }
    }

    pub fn lines(&self) -> impl Iterator<Item = Phrase> {
        self.findings.iter().chain(&self.advice).map(|line| Phrase::from("  ") + line.clone())
    }

    pub fn add_to(&self, report: &mut SolveReport) {
        report.findings = self.findings.iter().map(Phrase::to_string).collect();
        report.advice = self.advice.iter().map(Phrase::to_string).collect();
    }
}

pub fn findings(run: &Run) -> Vec<Phrase> {
    let mut findings = Vec::from_iter(run.lower_bound().filter(|&it| it > 0.0).map(no_plan_under));
    // The nodes of a backward search are not states, and rounded ones may not be what they seem.
    if run.backward.is_none() && run.search.doubt().is_none() {
        findings.extend(closest::describe(run));
        findings.extend(growth::describe(run));
    }
    findings
}

pub fn no_plan_under(bound: f64) -> Phrase {
    (crate::planner::no_plan_under(bound) + ".").into()
}

/// In rising order: nodes spread evenly over the search, and all of the latest.
fn sample(run: &Run, reads_per_node: usize) -> impl Iterator<Item = NodeId> + Clone + use<> {
    let half = (MOST_READS / 2 / reads_per_node.max(8)).max(1);
    let (count, latest) = (run.search.nodes().len(), run.search.nodes().len().saturating_sub(half));
    (0..latest).step_by(latest / half + 1).chain(latest..count).map(NodeId::new)
}
