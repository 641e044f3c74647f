//! Costs that a game gives some operators, in place of the written ones.

use std::sync::Arc;

use super::ForwardSpace;
use crate::ground::{Grounding, OperatorId};
use crate::model::GroundAction;

/// In rising order of operator. An infinite cost bars it.
#[derive(Clone, Default, PartialEq)]
pub struct CostOverrides(Vec<(OperatorId, f64)>);

impl CostOverrides {
    /// Asks once about each action that some of the operators are cases of.
    pub fn ask(
        ground: &Grounding,
        operators: &[OperatorId],
        mut cost: impl FnMut(&GroundAction) -> Option<f64>,
    ) -> Self {
        let call = |&id: &OperatorId| &ground.operators[id].call;
        let mut overrides = Vec::new();
        for cases in operators.chunk_by(|one, next| call(one) == call(next)) {
            if let Some(cost) = cost(call(&cases[0])) {
                overrides.extend(cases.iter().map(|&id| (id, cost)));
            }
        }
        Self(overrides)
    }

    /// They replace any that the space had.
    pub fn apply_to(&self, space: ForwardSpace) -> ForwardSpace {
        let overrides = self.clone();
        match self.0.is_empty() {
            true => space.with_written_costs(),
            false => {
                space.with_costs(Arc::new(move |id, written| overrides.of(id).unwrap_or(written)))
            }
        }
    }

    pub fn of(&self, operator: OperatorId) -> Option<f64> {
        let index = self.0.binary_search_by_key(&operator, |&(id, _)| id).ok()?;
        Some(self.0[index].1)
    }

    pub fn barred(&self) -> impl Iterator<Item = OperatorId> {
        self.0.iter().filter(|(_, cost)| cost.is_infinite()).map(|&(id, _)| id)
    }
}
