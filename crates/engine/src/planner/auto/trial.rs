//! A short A* search, cut off by counted work, that shows how far a heuristic gets.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::limits::{self, Limit};
use crate::search::{Search, SearchRules, SearchStatus};
use crate::space::{ForwardSpace, Space};

/// The work of storing a new state, and of generating a successor, beside their words.
const PER_STATE: usize = 10;
const PER_SUCCESSOR: usize = 3;

#[derive(Clone, Copy)]
pub struct Trial {
    pub initial_h: f64,
    /// The highest f that it popped, or infinity if the search ended.
    pub bound: f64,
    /// The work by which it had got that far.
    pub work: usize,
    pub expanded: u64,
}

impl Trial {
    /// It stops short of its `budget` once the work and the expansions so far are `enough`.
    pub fn run(
        space: &Arc<ForwardSpace>,
        heuristic: Box<dyn Heuristic>,
        budget: usize,
        enough: fn(usize, u64) -> bool,
    ) -> Result<Self, Limit> {
        let (spent, words) = (Arc::new(AtomicUsize::new(0)), space.start().len());
        let per_state = PER_STATE + derivation_work(space);
        let metered = Box::new(Metered { heuristic, spent: spent.clone(), budget, per_state });
        let mut search = Search::new(space.clone(), metered, SearchRules::default(), &mut ());
        let initial_h = search.initial_h();
        let mut trial =
            Self { initial_h, bound: initial_h, work: spent.load(Relaxed), expanded: 0 };
        // Finding the applicable operators takes a look at each word of them.
        let per_expansion = PER_STATE + space.operators().len() / 64;
        while spent.load(Relaxed) <= budget {
            let before = search.counters().generated;
            let status = search.step(&mut ());
            let generated = (search.counters().generated - before) as usize;
            limits::spend(1 + generated)?;
            let work = spent.load(Relaxed);
            spent.store(work + per_expansion + generated * (PER_SUCCESSOR + words), Relaxed);
            let bound = match status {
                SearchStatus::Searching | SearchStatus::Paused => search.current_priority(),
                _ => f64::INFINITY,
            };
            if bound > trial.bound {
                (trial.bound, trial.work) = (bound, work);
            }
            trial.expanded = search.counters().expanded;
            if trial.has_ended() || enough(work, trial.expanded) {
                break;
            }
        }
        Ok(trial)
    }

    pub fn has_ended(&self) -> bool {
        self.bound.is_infinite()
    }

    pub fn beats(&self, other: &Self) -> bool {
        (self.bound, other.work) > (other.bound, self.work)
    }
}

/// What it takes to find a state's derived facts: a look at each rule, and at some of what it reads.
fn derivation_work(space: &ForwardSpace) -> usize {
    let is_kept = &space.layout().kept.variables.facts;
    let (mut rules, mut reads) = (0, 0);
    for axiom in space.ground().strata.iter().flatten().filter(|it| is_kept[it.head]) {
        rules += 1;
        axiom.body.visit_reads(&mut |_| reads += 1);
    }
    (rules + reads / 2) / 2
}

/// Counts a heuristic's work, and stops asking it once the budget is gone, even within an expansion.
struct Metered {
    heuristic: Box<dyn Heuristic>,
    spent: Arc<AtomicUsize>,
    budget: usize,
    per_state: usize,
}

impl Heuristic for Metered {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        let spent = self.spent.load(Relaxed);
        if spent > self.budget {
            return 0.0;
        }
        let h = self.heuristic.estimate(state);
        self.spent.store(spent + self.per_state + self.heuristic.work(), Relaxed);
        h
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        self.heuristic.explain(state)
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee()
    }

    fn is_costly(&self) -> bool {
        self.heuristic.is_costly()
    }
}
