//! A heuristic that someone wrote as an expression.

use std::sync::Arc;

use super::{Explanation, Guarantee, Heuristic};
use crate::ground::Num;
use crate::model::{Binding, Expr};
use crate::space::Forward;

pub struct Formula {
    space: Forward,
    written: Arc<Expr>,
    ground: Arc<Num>,
}

impl Formula {
    /// `ground` is `written` after grounding, and all that it reads must have been kept.
    pub fn new(space: &Forward, written: Arc<Expr>, ground: Arc<Num>) -> Self {
        Self { space: space.clone(), written, ground }
    }

    fn value(&self, state: &[u64]) -> Option<f64> {
        Some(self.ground.value(&self.space.layout().view(state))).filter(|value| value.is_finite())
    }
}

impl Heuristic for Formula {
    /// An undefined formula proves nothing about a state, so it counts as 0.
    fn estimate(&mut self, state: &[u64]) -> f64 {
        self.value(state).unwrap_or(0.0)
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let (task, unbound) = (&self.space.ground().task, &Binding::default());
        let written = task.show_expr(&self.written, unbound);
        let worked = task.show_worked(&self.written, unbound, &self.space.values(state));
        let summary = match self.value(state) {
            None => format!("0, since {written} is undefined here"),
            // A bare number would only repeat h.
            Some(value) if worked == crate::source::text::number(value) => written.clone(),
            Some(_) => worked.clone(),
        };
        let rows = vec![vec!["as written".into(), written], vec!["in this state".into(), worked]];
        Explanation::new(summary).with_table(&["", "Formula"], rows)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }
}
