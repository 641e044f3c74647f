//! A delete-relaxation heuristic for subgoals. Its relaxed task is built once, and reads the start
//! followed by a subgoal's words, which switch off the values that the subgoal rules out.

use rustc_hash::FxHashMap;

use crate::ground::Cond;
use crate::heuristics::relaxed::task::{ALWAYS, Proposition, RelaxedTask};
use crate::heuristics::{Explanation, Guarantee, Heuristic, Step};
use crate::limits::Limit;
use crate::space::{BackwardSpace, Bits, ForwardSpace, Space, ValueId};

pub struct RelaxedSubgoals {
    forward: Box<dyn Heuristic>,
    start: Vec<u64>,
}

impl RelaxedSubgoals {
    pub fn new(
        space: &BackwardSpace,
        over: fn(RelaxedTask) -> Box<dyn Heuristic>,
    ) -> Result<Self, Limit> {
        let start = space.forward.start().to_vec();
        let with_test = |value: ValueId| {
            let (word, mask) = (start.len() as u32 + value.0 / 64, 1 << (value.0 % 64));
            (space.domains.literal(value).clone(), Bits { word, mask, value: 0 })
        };
        let variables = space.domains.variables().map(|values| values.map(with_test).collect());
        let task = RelaxedTask::with_goal_in_state(&space.forward, &Vec::from_iter(variables))?;
        Ok(Self { forward: over(task), start })
    }

    fn state(&self, node: &[u64]) -> Vec<u64> {
        [&self.start, node].concat()
    }
}

impl Heuristic for RelaxedSubgoals {
    fn estimate(&mut self, node: &[u64]) -> f64 {
        self.forward.estimate(&self.state(node))
    }

    fn explain(&self, node: &[u64]) -> Explanation {
        self.forward.explain(&self.state(node))
    }

    fn steps(&self, node: &[u64]) -> Vec<Step> {
        self.forward.steps(&self.state(node))
    }

    /// Consistency from state to state says nothing of consistency from goal to goal.
    fn guarantee(&self) -> Guarantee {
        self.forward.guarantee().min(Guarantee::Admissible)
    }

    fn is_costly(&self) -> bool {
        true
    }
}

fn literals(space: &BackwardSpace) -> impl Iterator<Item = &Cond> {
    ValueId::all(space.domains.len()).map(|value| space.domains.literal(value))
}

/// A relaxed task has a proposition only for what a condition asks, so this goal asks for any value.
pub fn wanting_any_value(space: &BackwardSpace) -> ForwardSpace {
    space.forward.clone().with_goal(vec![Cond::Or(literals(space).cloned().collect())])
}

/// Each value's proposition, in the relaxed task of [`wanting_any_value`].
pub fn value_propositions(space: &BackwardSpace, task: &RelaxedTask) -> Vec<u32> {
    let by_literal = (0..).zip(&task.props).filter_map(|(id, prop)| match *prop {
        Proposition::Literal(fact, holds) => Some((Cond::Fact(fact, holds), id)),
        _ => None,
    });
    let by_literal: FxHashMap<_, u32> = by_literal.collect();
    literals(space).map(|literal| by_literal.get(literal).copied().unwrap_or(ALWAYS)).collect()
}
