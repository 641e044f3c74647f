//! The quick search: what `--quick` and the option `quick` stand for.

use super::{SearchConfig, SearchOptions};
use crate::search::{SearchRules, Strategy};

/// The quick search's heuristic, where none is given.
pub const QUICK_HEURISTIC: &str = "hff-steps";

impl SearchOptions {
    /// The options that `quick` is short for.
    pub(super) const QUICK: [&str; 4] = ["greedy", "lazy", "preferred", "alternate"];

    /// LAMA's first search (Richter and Westphal, 2010), with more queues.
    pub fn quick(self) -> Self {
        let rules = SearchRules {
            strategy: Strategy::Greedy,
            lazy: true,
            preferred: true,
            alternate: true,
            ..self.rules
        };
        Self { rules, ..self }
    }

    pub fn is_quick(&self) -> bool {
        *self == self.quick()
    }
}

impl SearchConfig {
    /// The quick search in place of another, over the same states.
    pub fn quick(other: SearchOptions) -> Self {
        let settings = SearchOptions { rules: SearchRules::default(), backward: false, ..other };
        Self::new(QUICK_HEURISTIC, settings.quick())
    }
}
