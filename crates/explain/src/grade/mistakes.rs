//! The known mistakes, each as the search that a student who makes it runs.

use super::replay::Method;
use crate::explain::{Phrase, Tone};
use crate::search::{GoalTest, SearchRules, Strategy};

pub struct Mistake {
    pub name: &'static str,
    /// To follow "a search that".
    habit: &'static str,
    pub method: Method,
}

/// Those that can be made in this search.
pub fn known(right: Method) -> Vec<Mistake> {
    let rules = right.rules;
    let is_astar = matches!(rules.strategy, Strategy::AStar { .. });
    let has_map = rules.strategy.is_best_first() && !rules.is_tree_search();
    let changes = [
        (
            "no-reopen",
            "never reopens a closed state, even on a cheaper path",
            is_astar && has_map,
            SearchRules { reopen: false, ..rules },
        ),
        (
            "reopens",
            "reopens closed states, which this one must not",
            is_astar && has_map,
            SearchRules { reopen: true, ..rules },
        ),
        (
            "early-goal",
            "stops when a goal is pushed, and not when it is popped",
            rules.below.is_none(),
            SearchRules { goal_test: GoalTest::Push, ..rules },
        ),
        (
            "late-goal",
            "waits until a goal is popped, where this one stops on pushing it",
            true,
            SearchRules { goal_test: GoalTest::Pop, ..rules },
        ),
        (
            "never-improves",
            "keeps the first path to each state, even if a cheaper one turns up",
            is_astar && has_map,
            SearchRules { keeps_first_path: true, ..rules },
        ),
        (
            "greedy",
            "orders the open list by h alone",
            is_astar && right.uses_h,
            SearchRules { strategy: Strategy::Greedy, ..rules },
        ),
        (
            "ignores-h",
            "orders the open list by g alone",
            rules.strategy.is_informed() && right.uses_h,
            SearchRules { strategy: Strategy::AStar { weight: 0.0 }, ..rules },
        ),
    ];
    let possible = changes.into_iter().filter(|&(_, _, applies, other)| {
        rules.strategy.is_best_first() && applies && other != rules
    });
    Vec::from_iter(possible.map(|(name, habit, _, rules)| Mistake {
        name,
        habit,
        method: Method { rules, ..right },
    }))
}

impl Mistake {
    pub fn sentence(&self, what: &str) -> Phrase {
        Tone::Notice.of(self.name) + format!(": {what} that of a search that {}.", self.habit)
    }
}
