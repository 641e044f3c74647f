//! A heuristic that someone wrote as an expression.

use std::sync::Arc;

use super::{Explanation, Given, Guarantee, Heuristic};
use crate::ground::Num;
use crate::model::{Aggregate, Binding, Expr, ExprKind, ObjectId, Role};
use crate::source::text::number;
use crate::space::ForwardSpace;

pub struct FormulaHeuristic {
    space: ForwardSpace,
    written: Arc<Expr>,
    ground: Arc<Num>,
}

impl FormulaHeuristic {
    /// `ground` is `written` after grounding, and all that it reads must have been kept.
    pub fn new(space: &ForwardSpace, written: Arc<Expr>, ground: Arc<Num>) -> Self {
        Self { space: space.clone(), written, ground }
    }

    fn value(&self, state: &[u64]) -> Option<f64> {
        Some(self.ground.value(&self.space.layout().view(state))).filter(|value| value.is_finite())
    }

    /// What can be said of a formula whose working would be a bare number: a sum's terms, or
    /// which entry of a table was read.
    fn breakdown(&self, state: &[u64]) -> Option<Explanation> {
        let (task, values) = (&self.space.ground().task, &self.space.values(state));
        match &self.written.kind {
            ExprKind::Read(symbol, args) if task.symbols[*symbol].role == Role::Constant => {
                let args = task.eval_args(args, values, &mut Binding::default())?;
                let keys: Vec<_> = args.iter().map(|&arg| &*task.objects[arg].name).collect();
                Some(Explanation::new(format!("listed for {}", keys.join(", "))))
            }
            ExprKind::Over { aggregate: Aggregate::Sum, params, filter, body } => {
                let [param] = &params[..] else { return None };
                let term = |&member: &ObjectId| {
                    let binding = &mut Binding::of(&[member]);
                    let counts =
                        filter.as_ref().is_none_or(|test| task.holds(test, values, binding));
                    let value = number(task.eval(body, values, binding));
                    let working = task.show_worked(body, binding, values);
                    counts.then(|| vec![task.objects[member].name.clone(), value, working])
                };
                let rows: Vec<_> = task.types[param.ty].members.iter().filter_map(term).collect();
                let terms = rows.iter().map(|row| row[1].clone());
                let sum = Explanation::new(terms.reduce(|all, term| all + " + " + &term)?);
                Some(sum.with_table(&[&task.types[param.ty].name, "Term", "Working"], rows))
            }
            _ => None,
        }
    }
}

impl Heuristic for FormulaHeuristic {
    /// An undefined formula proves nothing about a state, so it counts as 0.
    fn estimate(&mut self, state: &[u64]) -> f64 {
        self.value(state).unwrap_or(0.0)
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        if let Some(breakdown) = self.value(state).and_then(|_| self.breakdown(state)) {
            return breakdown;
        }
        let (task, unbound) = (&self.space.ground().task, &Binding::default());
        let written = task.show_expr(&self.written, unbound);
        let worked = task.show_worked(&self.written, unbound, &self.space.values(state));
        let summary = match self.value(state) {
            None => format!("0, since {written} is undefined here"),
            // A bare number would only repeat h.
            Some(value) if worked == number(value) => written.clone(),
            Some(_) => worked.clone(),
        };
        let rows = vec![vec!["as written".into(), written], vec!["in this state".into(), worked]];
        Explanation::new(summary).with_table(&["", "Formula"], rows).with_given(Given::FirstRow)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }
}
