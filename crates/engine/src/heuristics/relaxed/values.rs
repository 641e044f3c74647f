//! The values of a backward search, as propositions of a relaxed task.

use rustc_hash::FxHashMap;

use super::task::{ALWAYS, Proposition, RelaxedTask};
use crate::ground::Cond;
use crate::space::{BackwardSpace, ForwardSpace};

fn literals(space: &BackwardSpace) -> impl Iterator<Item = Cond> {
    space.domains.all_values().map(|value| space.domains.literal(value))
}

/// A relaxed task has a proposition only for what a condition asks, so this goal asks for any value.
pub fn wanting_any_value(space: &BackwardSpace) -> ForwardSpace {
    space.forward.clone().with_goal(vec![Cond::Or(literals(space).collect())])
}

/// Each value's proposition, in the relaxed task of [`wanting_any_value`].
pub fn value_propositions(space: &BackwardSpace, task: &RelaxedTask) -> Vec<u32> {
    let by_literal = (0..).zip(&task.props).filter_map(|(id, prop)| match *prop {
        Proposition::Literal(fact, holds) => Some(((fact, holds), id)),
        _ => None,
    });
    let by_literal: FxHashMap<_, u32> = by_literal.collect();
    let proposition = |literal| match literal {
        Cond::Fact(fact, holds) => by_literal.get(&(fact, holds)).copied(),
        _ => None,
    };
    literals(space).map(|literal| proposition(literal).unwrap_or(ALWAYS)).collect()
}
