//! What a search needs to be sound where actions earn rewards.

use crate::heuristics::{Guarantee, Heuristic, LessRewards};
use crate::limits::Limit;
use crate::search::{BranchAndBound, SearchRules, Ties};
use crate::space::{Covering, ForwardSpace};

/// What a run keeps beyond its search, if it goes on past its first goal.
pub struct Maximising {
    pub search: BranchAndBound,
    /// What made it settle for the best plan so far.
    pub settled_at: Option<Limit>,
}

impl Maximising {
    pub(super) fn of(space: &ForwardSpace, rules: &SearchRules) -> Option<Box<Self>> {
        (rules.can_branch_and_bound() && space.has_rewards()).then(|| {
            Box::new(Self { search: BranchAndBound::new(Covering::new(space)), settled_at: None })
        })
    }
}

/// The heuristic and the rules that are sound in this space.
pub(super) fn adapted(
    space: &ForwardSpace,
    heuristic: Box<dyn Heuristic>,
    mut rules: SearchRules,
) -> (Box<dyn Heuristic>, SearchRules) {
    if !space.has_rewards() {
        return (heuristic, rules);
    }
    // Any other search would go round a loop that earns for ever.
    rules.reopen = rules.can_branch_and_bound();
    let heuristic = LessRewards::around(heuristic, space);
    // The lower h would be the node with more still to earn, which makes for breadth-first search.
    if rules.ties == Ties::H && heuristic.guarantee() != Guarantee::None {
        rules.ties = Ties::Lifo;
    }
    (heuristic, rules)
}
