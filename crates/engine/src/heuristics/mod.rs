//! Heuristics: estimates of the cost to the goal, each able to show its working.

mod backward;
mod catalogue;
mod distance;
mod formula;
mod gap;
mod h2;
mod maximum;
mod numeric;
mod over_time;
mod pdb;
mod perfect;
mod potential;
mod relaxed;
mod rewards;
mod simple;
#[cfg(test)]
mod tests;
mod working;

pub use backward::BackwardDescent;
pub use catalogue::BuiltIn;
pub use distance::Distance;
pub use formula::FormulaHeuristic;
pub use maximum::Maximum;
pub use numeric::{Split, Threshold};
pub use over_time::OverTime;
pub use pdb::{NamedPatterns, PatternDatabases};
pub use potential::Potential;
pub use relaxed::{Alternation, CriticalPath, LmCut, Rank, Ranking, SoonestPlan};
pub use rewards::LessRewards;
pub use simple::Blind;
pub use working::{Diagram, DiagramColumn, DiagramNode, Emphasis, Explanation, Given, Step};

use crate::ground::OperatorId;

pub trait Heuristic: Send + Sync {
    /// Infinite only for a state from which the goal is provably out of reach.
    ///
    /// A [costly](Self::is_costly) one may return early, with any value, when `limits::spend` fails.
    /// The search then asks about the same state again, and it must go on from where it stopped.
    fn estimate(&mut self, state: &[u64]) -> f64;

    /// Estimates a state that one step has led to. A costly heuristic that counts along a path
    /// may use `parent`.
    #[inline]
    fn estimate_after(&mut self, _parent: &[u64], state: &[u64]) -> f64 {
        self.estimate(state)
    }

    fn explain(&self, state: &[u64]) -> Explanation;

    /// The working step by step, where the algorithm is one that courses teach.
    fn steps(&self, _state: &[u64]) -> Vec<Step> {
        Vec::new()
    }

    fn guarantee(&self) -> Guarantee;

    /// Roughly what the latest estimate took, in units of a few memory accesses. `auto` counts it.
    fn work(&self) -> usize {
        1
    }

    /// Whether an estimate takes long enough to be worth remembering.
    fn is_costly(&self) -> bool {
        false
    }

    /// Adds the operators that look useful in the state just estimated, whose h was finite. Those
    /// that do not apply there are ignored.
    fn preferred(&mut self, _state: &[u64], _operators: &mut Vec<OperatorId>) {}

    /// For a search that alternates: adds the keys of the state just estimated, whose estimate was
    /// `h`, in each further order. It is called once for each expansion.
    fn rank(&mut self, _parent: &[u64], _state: &[u64], _h: f64, _ranks: &mut Vec<Rank>) {}

    /// Whether it knows only the states that its space's start leads to.
    fn depends_on_start(&self) -> bool {
        false
    }

    /// The memory that grows with the states that it is asked about.
    fn bytes(&self) -> usize {
        0
    }
}

/// What is known of a heuristic without auditing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guarantee {
    None,
    /// It never overestimates.
    Admissible,
    /// Nor does any action lower it by more than the action costs.
    Consistent,
}
