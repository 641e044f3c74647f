//! Heuristics: estimates of the cost to the goal, each able to show its working.

mod backward;
mod catalogue;
mod factored;
mod formula;
mod gap;
mod h2;
mod numeric;
mod perfect;
mod potential;
mod relaxed;
mod simple;
#[cfg(test)]
mod tests;
mod working;

pub use catalogue::{BUILT_IN, BuiltIn};
pub use formula::FormulaHeuristic;
#[cfg(any(feature = "ui", test))]
pub use numeric::{Split, Threshold};
pub use potential::Potential;
pub use working::{Explanation, Given, Step};

use crate::ground::OperatorId;

pub trait Heuristic: Send + Sync {
    /// Infinite only for a state from which the goal is provably out of reach.
    ///
    /// A [costly](Self::is_costly) one may return early, with any value, when `limits::spend` fails.
    /// The search then asks about the same state again, and it must go on from where it stopped.
    fn estimate(&mut self, state: &[u64]) -> f64;

    #[cfg_attr(not(feature = "ui"), allow(dead_code))]
    fn explain(&self, state: &[u64]) -> Explanation;

    /// The working step by step, where the algorithm is one that courses teach.
    #[cfg_attr(not(feature = "ui"), allow(dead_code))]
    fn steps(&self, _state: &[u64]) -> Vec<Step> {
        Vec::new()
    }

    fn guarantee(&self) -> Guarantee;

    /// Whether an estimate takes long enough to be worth remembering.
    fn is_costly(&self) -> bool {
        false
    }

    /// Whether [`Self::preferred`] ever gives any.
    fn has_preferred(&self) -> bool {
        false
    }

    /// Adds the operators that look useful in the state just estimated, whose h was finite. Those
    /// that do not apply there are ignored.
    fn preferred(&mut self, _state: &[u64], _operators: &mut Vec<OperatorId>) {}

    /// Whether it knows only the states that its space's start leads to.
    fn depends_on_start(&self) -> bool {
        false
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
