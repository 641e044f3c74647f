//! A consistent forward heuristic, turned round. No action lowers it by more than it costs, so
//! reaching a subgoal costs at least as much as it must fall on the way there.

use std::sync::Arc;

use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::source::text::number;
use crate::space::BackwardSpace;
use crate::space::factored::Domains;

pub trait Descent: Send + Sync {
    fn domains(&self) -> &Domains;

    /// How far it falls at least, from the start to a state that holds only `allowed` values.
    fn least_fall(&self, allowed: &[bool]) -> f64;
}

pub struct BackwardDescent {
    space: Arc<BackwardSpace>,
    forward: Box<dyn Descent>,
}

impl BackwardDescent {
    pub fn boxed(
        space: &Arc<BackwardSpace>,
        forward: impl Descent + 'static,
    ) -> Box<dyn Heuristic> {
        Box::new(Self { space: space.clone(), forward: Box::new(forward) })
    }

    fn value(&self, node: &[u64]) -> f64 {
        let conditions = self.space.conditions(node);
        let conditions: Vec<_> = conditions.iter().map(|it| self.space.as_cond(it)).collect();
        self.forward.least_fall(&self.forward.domains().allowed_by(&conditions))
    }
}

impl Heuristic for BackwardDescent {
    fn estimate(&mut self, node: &[u64]) -> f64 {
        self.value(node)
    }

    fn explain(&self, node: &[u64]) -> Explanation {
        let fall = number(self.value(node));
        Explanation::new(format!(
            "{fall}, the least that the forward estimate falls from the start to here"
        ))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}
