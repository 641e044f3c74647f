//! A short A* search, cut off by counted work, that shows how far a heuristic gets.

use std::sync::Arc;

use crate::heuristics::Heuristic;
use crate::limits::{self, Limit};
use crate::planner::meter::Meter;
use crate::search::{Search, SearchRules, SearchStatus};
use crate::space::ForwardSpace;

#[derive(Clone, Copy)]
pub struct Trial {
    pub initial_h: f64,
    /// The highest f that it popped, or infinity if the search ended.
    pub bound: f64,
    pub expanded: u64,
}

impl Trial {
    /// It stops once it has done its `budget` of work, or sooner if that is `enough`.
    pub fn run(
        space: &Arc<ForwardSpace>,
        heuristic: Box<dyn Heuristic>,
        budget: u64,
        enough: fn(&Search) -> bool,
    ) -> Result<Self, Limit> {
        let meter = Meter::of(space);
        let mut search = Search::new(space.clone(), heuristic, SearchRules::default(), &mut ());
        search.pause_at_work = budget;
        let (initial_h, mut work) = (search.initial_h(), meter.read(&search));
        let mut trial = Self { initial_h, bound: initial_h, expanded: 0 };
        while work <= budget && !trial.has_ended() && !enough(&search) {
            let before = search.counters().generated;
            let status = search.step(&mut ());
            limits::spend(1 + (search.counters().generated - before) as usize)?;
            work = meter.read(&search);
            let bound = match status {
                SearchStatus::Searching | SearchStatus::Paused => search.current_priority(),
                _ => f64::INFINITY,
            };
            trial.bound = trial.bound.max(bound);
            trial.expanded = search.counters().expanded;
        }
        Ok(trial)
    }

    pub fn has_ended(&self) -> bool {
        self.bound.is_infinite()
    }

    /// Two that are stuck at one f both have a plateau to cross, which the faster does sooner.
    pub fn beats(&self, other: &Self) -> bool {
        (self.bound, self.expanded) > (other.bound, other.expanded)
    }
}
