//! One search of one task, run under limits, and what may be claimed of its plan.

use std::sync::Arc;

use web_time::{Duration, Instant};

use super::rewards::{self, Maximising};
use super::{SearchConfig, auto};
use crate::ground::NumberId;
use crate::heuristics::{Guarantee, Heuristic};
use crate::limits::{self, Limit, Limits};
use crate::model::GroundAction;
use crate::search::{GoalTest, NodeId, Observer, Search, SearchStatus, Strategy};
use crate::source::Error;
use crate::space::{BackwardSpace, ForwardSpace, Space};

/// Reading the clock costs as much as a cheap step, so the limits are checked after this many
/// steps or this many successors.
const BATCH: (u64, u64) = (128, 4096);

#[derive(Clone, Debug)]
pub enum Termination {
    Solved(NodeId),
    Unsolvable,
    Limit(Limit),
    Failed(Error),
}

impl Termination {
    /// Whether every state was tried in vain, even if overlapping actions might yet give a plan.
    pub fn is_exhausted(&self) -> bool {
        matches!(self, Self::Unsolvable | Self::Limit(Limit::Overlap))
    }
}

pub struct Run {
    pub config: SearchConfig,
    pub space: Arc<ForwardSpace>,
    /// What a backward search walks instead. Its nodes are sets of conditions, not states.
    pub backward: Option<Arc<BackwardSpace>>,
    pub search: Search,
    /// The time spent in [`Run::advance`].
    pub elapsed: Duration,
    /// Memory outside the search that counts towards its limit, such as the ground task's.
    pub other_bytes: usize,
    pub maximising: Option<Box<Maximising>>,
    /// If `auto` was asked for, what it chose and why, as in "pdb, because…".
    pub why_chosen: Option<String>,
    /// Set once it is proved that there is no plan, whatever these numbers are.
    pub ignored_numbers: Option<Vec<NumberId>>,
}

impl Run {
    /// A forward search at iteration 0.
    pub fn new(
        config: &SearchConfig,
        space: Arc<ForwardSpace>,
        heuristic: Box<dyn Heuristic>,
        observer: &mut impl Observer,
    ) -> Self {
        let (heuristic, rules) = rewards::adapted(&space, heuristic, config.settings.rules);
        let search = Search::new(space.clone(), heuristic, rules, observer);
        let (config, maximising) = (config.clone(), Maximising::of(&space, &rules));
        let elapsed = Duration::ZERO;
        Self {
            config,
            space,
            backward: None,
            search,
            elapsed,
            other_bytes: 0,
            maximising,
            why_chosen: None,
            ignored_numbers: None,
        }
    }

    /// What was asked for: `auto`, and not its choice. Another task may call for another.
    pub fn requested(&self) -> SearchConfig {
        match self.why_chosen {
            Some(_) => self.config.renamed(auto::NAME),
            None => self.config.clone(),
        }
    }

    /// A sentence on what `auto` chose and why, if it was asked to choose.
    pub fn choice(&self) -> Option<String> {
        self.why_chosen.as_ref().map(|why| format!("auto chose {why}."))
    }

    /// The same, but only if the choice is not the usual one.
    pub fn unusual_choice(&self) -> Option<String> {
        self.choice().filter(|_| self.config.heuristic != auto::USUAL)
    }

    /// Steps until the search ends or meets a limit, which may pause it inside an expansion.
    /// Another call goes on from there, and always gets some work done.
    pub fn advance(&mut self, limits: &Limits, observer: &mut impl Observer) -> Termination {
        let started = Instant::now();
        let mut scope = limits.enter_search(self.search.bytes() + observer.bytes());
        let batch = if self.search.heuristic().is_costly() { 1 } else { BATCH.0 };
        let last = limits.iterations.unwrap_or(u64::MAX);
        let ending = loop {
            let due = self.next_proof();
            let allowed =
                last.min(due).saturating_sub(self.search.finished_iterations()).min(batch);
            let generated = self.search.counters().generated + BATCH.1;
            for _ in 0..allowed {
                if self.iterate(observer) != SearchStatus::Searching
                    || self.search.counters().generated > generated
                {
                    break;
                }
            }
            if self.search.open_len() == 0 && self.search.status() == SearchStatus::Searching {
                // Finding the open list empty is not an iteration, so no limit forbids it.
                self.search.step(observer);
            }
            self.attempt_proof(due);
            limits::report(self.search.counters().iterations as usize);
            let bytes = self.search.bytes() + observer.bytes();
            let has_room = scope.hold(bytes);
            if let Some(ending) = self.ending() {
                break ending;
            } else if allowed == 0 {
                break Termination::Limit(Limit::Iterations(last));
            } else if (bytes + self.other_bytes) >> 20 >= limits.megabytes {
                break Termination::Limit(Limit::Memory(limits.megabytes));
            } else if let Err(limit) = has_room.and_then(|()| limits::poll()) {
                break Termination::Limit(limit);
            }
        };
        self.elapsed += started.elapsed();
        ending
    }

    #[inline]
    fn iterate(&mut self, observer: &mut impl Observer) -> SearchStatus {
        let search = &mut self.search;
        let before = search.finished_iterations();
        if let Some(maximising) = &mut self.maximising {
            maximising.search.step(search, observer);
        } else if matches!(search.step(observer), SearchStatus::Solved(_))
            && search.finished_iterations() > before
            && search.rules().goal_test == GoalTest::Pop
            && observer.rejects_goal()
        {
            search.reject_goal(observer);
        }
        if search.finished_iterations() > before {
            observer.iterated(search);
        }
        search.status()
    }

    /// `None` while there is more to do.
    pub fn ending(&self) -> Option<Termination> {
        match self.status() {
            _ if let Some(settled) =
                self.maximising.as_ref().filter(|it| it.settled_at.is_some()) =>
            {
                settled.search.incumbent().map(Termination::Solved)
            }
            SearchStatus::Searching | SearchStatus::Paused => None,
            SearchStatus::Solved(node) => Some(Termination::Solved(node)),
            SearchStatus::Exhausted => {
                // A proof covers whatever the search itself has left out.
                let loss = self.search.loss().or_else(|| self.rounding_limit());
                let loss = loss.filter(|_| self.ignored_numbers.is_none());
                let loss = loss.or((!self.space.is_exact()).then_some(Limit::Buckets));
                let loss = loss.or_else(|| self.space.may_need_overlap().then_some(Limit::Overlap));
                Some(loss.map_or(Termination::Unsolvable, Termination::Limit))
            }
            SearchStatus::OutOfMemory => Some(Termination::Limit(Limit::System)),
            SearchStatus::Failed => self.search.error().cloned().map(Termination::Failed),
        }
    }

    /// A node's steps in the order of execution: those that lead to it or, searching backwards,
    /// those that lead from it to the goal.
    pub fn plan(&self, node: NodeId) -> Vec<GroundAction> {
        let operators = &self.space.ground().operators;
        let mut path = self.search.nodes().path(node);
        if self.backward.is_some() {
            path.reverse();
        }
        path.into_iter().map(|(operator, _)| operators[operator].call.clone()).collect()
    }

    /// Why this search's plan might not be the cheapest, or `None` if it is sure to be.
    pub fn suboptimality_reason(&self) -> Option<String> {
        self.unproved_by_rules().map(String::from).or_else(|| self.rounding_doubt())
    }

    fn unproved_by_rules(&self) -> Option<&'static str> {
        let (rules, guarantee) = (self.search.rules(), self.search.heuristic().guarantee());
        Some(match rules.strategy {
            _ if self.space.ground().task.metric_ignored => {
                "the metric is one that A* cannot optimise"
            }
            _ if self.earning_loop().is_some() => "the reward has no bound",
            _ if self.space.ground().task.is_durative() => "the search runs one action at a time",
            _ if self.maximising.is_some() || self.space.has_rewards() => {
                return self.reward_doubt();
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
                if self.space.has_uniform_costs() =>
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
            _ if matches!(self.search.loss(), Some(Limit::Depth(_))) => {
                "the depth limit cut off a path that may be cheaper"
            }
            _ if guarantee != Guarantee::Consistent && !rules.reopen => {
                "reopening is off, and the heuristic is not known to be consistent"
            }
            _ if guarantee == Guarantee::None => "the heuristic is not known to be admissible",
            _ if !self.space.has_no_negative_cost() => "a cost may be negative in some state",
            Strategy::AStar { .. } | Strategy::IdaStar => return None,
        })
    }
}
