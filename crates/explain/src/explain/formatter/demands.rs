//! A set of conditions, as filters and breakpoints read it.

use crate::ground::Cond;
use crate::model::{NodeProperty, ObjectId, SymbolId, UNDEFINED, Values};
use crate::space::BackwardSpace;

/// A variable reads as the value that a node demands of it, and is undefined if there is none.
pub struct DemandedValues<'a>(
    pub &'a BackwardSpace,
    pub Vec<Cond>,
    pub &'a dyn Fn(NodeProperty) -> f64,
);

impl Values for DemandedValues<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        let demand = |cond: &Cond| {
            let &Cond::Fact(fact, holds) = cond else { return None };
            let fact = &self.0.forward.ground().variables.facts[fact];
            match fact.member {
                _ if fact.variable.symbol != symbol || fact.variable.args[..] != *args => None,
                Some((_, member)) => holds.then(|| member.value()),
                None => Some(holds.into()),
            }
        };
        Some(self.1.iter().find_map(demand).unwrap_or(UNDEFINED))
    }

    fn meter(&self, meter: NodeProperty) -> f64 {
        self.2(meter)
    }
}
