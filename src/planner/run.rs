//! One search of one task, run under limits, and what may be claimed of its plan.

use std::sync::Arc;

use web_time::{Duration, Instant};

use super::{Limit, Limits, SearchConfig, Termination};
use crate::ground::Progress;
use crate::heuristics::{Guarantee, Heuristic};
use crate::model::GroundAction;
use crate::search::{NodeId, Observer, Search, Status, Strategy};
use crate::space::{BackwardSpace, ForwardSpace, Space};

/// How often [`Run::finish`] reports, and looks whether it has been cancelled.
const SLICE: Duration = Duration::from_millis(30);

pub struct Run {
    pub config: SearchConfig,
    pub space: Arc<ForwardSpace>,
    /// What a backward search walks instead. Its nodes are sets of conditions, not states.
    pub backward: Option<Arc<BackwardSpace>>,
    pub search: Search,
    /// The time spent in [`Run::advance`].
    pub elapsed: Duration,
}

impl Run {
    /// A forward search at iteration 0.
    pub fn new(
        config: &SearchConfig,
        space: Arc<ForwardSpace>,
        heuristic: Box<dyn Heuristic>,
        observer: &mut impl Observer,
    ) -> Self {
        let search = Search::new(space.clone(), heuristic, config.settings.rules, observer);
        let config = config.clone();
        Self { config, space, backward: None, search, elapsed: Duration::ZERO }
    }

    /// How many steps to take between looks at the clock, which costs as much as a cheap one.
    pub fn batch(&self) -> usize {
        if self.search.heuristic().is_costly() { 1 } else { 128 }
    }

    /// Steps until the search ends or meets a limit. It can be called again with wider limits.
    pub fn advance(&mut self, limits: &Limits, observer: &mut impl Observer) -> Termination {
        let started = Instant::now();
        let batch = self.batch() as u64;
        let last = limits.iterations.unwrap_or(u64::MAX);
        let ending = loop {
            let done = self.search.counters().iterations;
            // Finding the open list empty is not an iteration, so no limit forbids it.
            let allowed = last.saturating_sub(done).max(u64::from(self.search.open_len() == 0));
            for _ in 0..allowed.min(batch) {
                if self.search.step(observer) != Status::Searching {
                    break;
                }
            }
            if let Some(ending) = self.ending() {
                break ending;
            } else if allowed == 0 {
                break Termination::Limit(Limit::Iterations(last));
            } else if self.search.bytes() >> 20 >= limits.megabytes {
                break Termination::Limit(Limit::Memory(limits.megabytes));
            } else if limits.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break Termination::Limit(Limit::Time);
            }
        };
        self.elapsed += started.elapsed();
        ending
    }

    /// As [`Self::advance`], but reports its iterations. Cancelling ends it as the time limit would.
    pub fn finish(&mut self, limits: &Limits, progress: &Progress) -> Termination {
        loop {
            progress.report(self.search.counters().iterations as usize);
            let pause = Instant::now() + SLICE;
            let deadline = limits.deadline.map_or(pause, |deadline| deadline.min(pause));
            match self.advance(&Limits { deadline: Some(deadline), ..*limits }, &mut ()) {
                Termination::Limit(Limit::Time)
                    if deadline == pause && !progress.is_cancelled() => {}
                ending => return ending,
            }
        }
    }

    /// `None` while there is more to do.
    pub fn ending(&self) -> Option<Termination> {
        match self.search.status() {
            Status::Searching => None,
            Status::Solved(node) => Some(Termination::Solved(node)),
            Status::Exhausted if self.space.is_exact() => Some(Termination::Unsolvable),
            Status::Exhausted => Some(Termination::Limit(Limit::Buckets)),
            Status::OutOfMemory => Some(Termination::Limit(Limit::System)),
            Status::Failed => self.search.error().cloned().map(Termination::Failed),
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
    pub fn suboptimality_reason(&self) -> Option<&'static str> {
        let (rules, guarantee) = (self.search.rules(), self.search.heuristic().guarantee());
        Some(match rules.strategy {
            _ if self.space.ground().task.metric_ignored => {
                "the metric is one that A* cannot optimise"
            }
            _ if !self.space.is_exact() => "buckets merge states that differ",
            Strategy::Greedy => "greedy search ignores the cost so far",
            Strategy::DepthFirst => "depth-first search takes the first plan that it meets",
            Strategy::BreadthFirst if self.space.has_uniform_costs() => return None,
            Strategy::BreadthFirst => "breadth-first search counts steps, not costs",
            Strategy::AStar { weight } if weight > 1.0 => "a weight above 1 inflates h",
            _ if guarantee == Guarantee::None => "the heuristic is not known to be admissible",
            _ if guarantee == Guarantee::Admissible && !rules.reopen => {
                "reopening is off, and the heuristic is not known to be consistent"
            }
            Strategy::AStar { .. } => return None,
        })
    }
}
