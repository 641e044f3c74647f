//! Whether a run's plan is sure to be the cheapest, and if not, why.

use super::Run;
use crate::heuristics::Guarantee;
use crate::limits::GaveUp;
use crate::search::{GoalTest, SearchStatus, Strategy};
use crate::space::Space;

impl Run {
    /// Why this search's plan might not be the cheapest, or `None` if it is sure to be.
    pub fn suboptimality_reason(&self) -> Option<String> {
        if matches!(self.search.status(), SearchStatus::Solved(goal) if self.is_on_floor(goal)) {
            return None;
        }
        self.unproved_by_rules().or_else(|| self.rounding_doubt())
    }

    fn unproved_by_rules(&self) -> Option<String> {
        let rules = self.search.rules();
        let reason = match rules.strategy {
            _ if self.space.ground().task.metric_ignored => {
                "the metric is one that A* cannot optimise"
            }
            _ if self.earning_loop().is_some() => "the reward has no bound",
            _ if let Some(doubt) = self.timing_doubt() => return Some(doubt),
            _ if self.maximising.is_some() || self.space.has_rewards() => {
                return self.reward_doubt().map(String::from);
            }
            _ if !self.space.is_exact() => "buckets merge states that differ",
            _ if rules.beam.is_some() => "beam search drops nodes that may lead to a cheaper plan",
            Strategy::Greedy => "greedy search ignores the cost so far",
            Strategy::HillClimbing | Strategy::EnforcedHillClimbing => {
                "hill-climbing ignores the cost so far, and never goes back"
            }
            Strategy::Width(_) => "width-based search prunes the states that are not novel",
            Strategy::DepthFirst => "depth-first search takes the first plan that it meets",
            Strategy::BreadthFirst | Strategy::IterativeDeepening
                if self.space.has_uniform_costs() && self.timed.is_none() =>
            {
                return None;
            }
            Strategy::IterativeDeepening => "iterative deepening counts steps, not costs",
            Strategy::BreadthFirst => "breadth-first search counts steps, not costs",
            Strategy::AStar { weight } if weight > 1.0 => "a weight above 1 inflates h",
            _ if rules.goal_test == GoalTest::Push => {
                "the goal is tested on pushing, before a cheaper path to it can be found"
            }
            _ if rules.preferred => "the preferred queue pops nodes out of the order of f",
            _ if rules.alternate => "the other queues pop nodes out of the order of f",
            _ if rules.lazy => {
                "a lazy search orders a node by its parent's h, which may be too high"
            }
            _ if matches!(self.search.loss(), Some(GaveUp::Depth(_))) => {
                "the depth limit cut off a path that may be cheaper"
            }
            _ if let Some(fault) = self.formula_fault() => return Some(fault),
            _ if self.guarantee() != Guarantee::Consistent && !rules.reopen => {
                "reopening is off, and the heuristic is not known to be consistent"
            }
            _ if self.guarantee() == Guarantee::None => {
                "the heuristic is not known to be admissible"
            }
            _ if !self.space.has_no_negative_cost() => "a cost may be negative in some state",
            Strategy::AStar { .. }
            | Strategy::IdaStar
            | Strategy::Bidirectional
            | Strategy::Rbfs
            | Strategy::Lrta => return None,
        };
        Some(reason.into())
    }
}
