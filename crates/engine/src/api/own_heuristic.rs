//! A function that the program supplies, as a heuristic.

use std::sync::{Arc, Mutex, PoisonError};

use super::State;
use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::planner::WantedHeuristic;
use crate::space::ForwardSpace;

type Estimate = dyn FnMut(&State<'_>) -> f64 + Send;

struct OwnHeuristic {
    space: ForwardSpace,
    /// Shared, since it outlives the search when a task is compiled again.
    estimate: Arc<Mutex<Estimate>>,
}

pub fn wanted(estimate: impl FnMut(&State<'_>) -> f64 + Send + 'static) -> WantedHeuristic {
    let estimate = Arc::new(Mutex::new(estimate));
    WantedHeuristic::Own(Arc::new(move |space| {
        Box::new(OwnHeuristic { space: space.clone(), estimate: estimate.clone() })
    }))
}

impl Heuristic for OwnHeuristic {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        let state = State { task: &self.space.ground().task, values: self.space.values(state) };
        // `max` also turns NaN into 0.
        let h = self.estimate.lock().unwrap_or_else(PoisonError::into_inner)(&state).max(0.0);
        crate::model::exact::approximate(h)
    }

    fn explain(&self, _: &[u64]) -> Explanation {
        Explanation::new("what the program's own function returned")
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }

    fn is_costly(&self) -> bool {
        true
    }
}
