//! Heuristics: estimates of the cost to the goal, each able to show its working.

mod backward;
mod catalogue;
mod formula;
mod gap;
mod numeric;
mod perfect;
mod relaxed;
mod simple;
#[cfg(test)]
mod tests;

pub use catalogue::{BUILT_IN, BuiltIn};
pub use formula::FormulaHeuristic;
#[cfg(any(feature = "ui", test))]
pub use numeric::{Split, Threshold};

pub trait Heuristic: Send + Sync {
    /// Infinite only for a state from which the goal is provably out of reach.
    ///
    /// A [costly](Self::is_costly) one may return early, with any value, when `limits::spend` fails.
    /// The search then asks about the same state again, and it must go on from where it stopped.
    fn estimate(&mut self, state: &[u64]) -> f64;

    #[cfg_attr(not(feature = "ui"), allow(dead_code))]
    fn explain(&self, state: &[u64]) -> Explanation;

    fn guarantee(&self) -> Guarantee;

    /// Whether an estimate takes long enough to be worth remembering.
    fn is_costly(&self) -> bool {
        false
    }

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

/// How an estimate came about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    /// One line, to follow "h = ".
    pub summary: String,
    /// The working in full, as a table. It may have no rows.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Explanation {
    pub fn new(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..Self::default() }
    }

    pub fn with_table(self, headings: &[&str], rows: Vec<Vec<String>>) -> Self {
        Self { headings: headings.iter().map(|&heading| heading.into()).collect(), rows, ..self }
    }
}
