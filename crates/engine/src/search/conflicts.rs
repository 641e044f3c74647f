//! The rules that cannot be in force together.

use super::{Duplicates, GoalTest, SearchRules, Strategy};

impl SearchRules {
    /// An option, as it is typed, that contradicts the rest, and why.
    pub fn conflict(&self) -> Option<(&'static str, String)> {
        let (strategy, is_late) = (self.strategy, self.duplicates == Duplicates::Pop);
        let is_scored = matches!(strategy, Strategy::AStar { .. } | Strategy::Greedy);
        let needs_scores = || format!("it needs A* or greedy search, and this is {strategy}");
        let in_a_beam = || "a beam keeps the nodes with the best scores of their own".into();
        Some(match self {
            Self { beam: Some(_), .. } if !is_scored => ("beam", needs_scores()),
            Self { lazy: true, .. } if !is_scored => ("lazy", needs_scores()),
            Self { preferred: true, .. } if !is_scored => ("preferred", needs_scores()),
            Self { alternate: true, .. } if !is_scored => ("alternate", needs_scores()),
            Self { alternate: true, beam: Some(_), .. } => ("alternate", in_a_beam()),
            Self { lazy: true, beam: Some(_), .. } => ("lazy", in_a_beam()),
            Self { preferred: true, beam: Some(_), .. } => ("preferred", in_a_beam()),
            Self { below: Some(_), goal_test: GoalTest::Push, .. } => {
                ("goal-test=push", "`below` judges a node's cost when it is popped".into())
            }
            _ if is_late && self.implies_tree_search() => ("duplicates=pop", self.has_no_map()),
            Self { reopen: false, .. } if self.is_tree_search() => ("no-reopen", self.has_no_map()),
            _ => return None,
        })
    }

    /// Whether its strategy is a tree search by nature.
    pub fn implies_tree_search(&self) -> bool {
        Self { duplicates: Duplicates::Push, ..*self }.is_tree_search()
    }

    pub fn has_no_map(&self) -> String {
        let name =
            if self.implies_tree_search() { &self.strategy.to_string() } else { "a tree search" };
        format!("{name} keeps no best-cost map and no closed list")
    }
}
