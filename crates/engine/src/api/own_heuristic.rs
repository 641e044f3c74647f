//! A function that the program supplies, as a heuristic.

use std::sync::{Arc, Mutex, PoisonError};

use super::State;
use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::space::ForwardSpace;

/// Shared, since it outlives the search when a task is compiled again.
pub type Estimate = Arc<Mutex<dyn FnMut(&State<'_>) -> f64 + Send>>;

pub struct OwnHeuristic {
    pub space: Arc<ForwardSpace>,
    pub estimate: Estimate,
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
