//! The space of regression (Bonet and Geffner, 2001): from the goal, back towards the start.
//!
//! A node is the set of conditions still to be achieved. It is stored as one bit for each value of
//! each variable, set if the conditions rule that value out, so `armed`, `place ≠ Ford` and
//! `rank ≥ sergeant` all take the same form and equal sets have equal words.

mod compile;
mod regress;
mod subgoal;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub use compile::RegressionOperator;
pub use subgoal::Condition;

use super::factored::{Case, Domains, Mutexes, Value};
use super::forward::rank;
use super::{Edge, FdVariable, ForwardSpace, Space, Successors};
use crate::ground::{Cond, OperatorId};
use crate::limits::{self, Halt};
use crate::sort::StableSort;
use crate::source::Error;

pub struct BackwardSpace {
    /// The forward space of the same task, whose start this search must meet.
    pub forward: ForwardSpace,
    pub domains: Domains,
    /// In the order of their operators.
    pub actions: Vec<RegressionOperator>,
    /// For each value, the positions of the actions that set it.
    achievers: Vec<Vec<u32>>,
    /// Regression knows nothing of the start, so without these it chases conditions such as a hand
    /// that is both empty and holding a block.
    h2_mutexes: Mutexes,
    goal: Vec<u64>,
    /// The values that hold at the start.
    initial: Vec<u64>,
    name_ranks: OnceLock<Vec<u32>>,
}

impl BackwardSpace {
    /// With `prune`, subgoals that hold an h² mutex are dropped.
    pub fn new(forward: &ForwardSpace, prune: bool) -> Result<Self, Halt> {
        let dummy = FdVariable { facts: Vec::new(), can_be_none: true, is_remainder: false };
        let declared = FdVariable::as_declared(forward.ground(), &forward.layout().kept);
        let domains = Domains::new(forward, Some([dummy].into_iter().chain(declared).collect()));
        let goal = domains.pack(&compile::goal(forward, &domains)?);
        let actions = compile::actions(forward, &domains)?;
        limits::spend(0)?;
        let mut achievers = vec![Vec::new(); domains.value_count()];
        for (position, action) in (0..).zip(&actions) {
            action.effects.iter().for_each(|&value| achievers[value as usize].push(position));
        }
        let initial = domains.held_in(forward.start());
        let h2_mutexes = match prune {
            true => Mutexes::find(&domains, &Case::all(forward, &domains)?, forward.start())?,
            false => Mutexes::default(),
        };
        let (forward, name_ranks) = (forward.clone(), OnceLock::new());
        Ok(Self { forward, domains, actions, achievers, h2_mutexes, goal, initial, name_ranks })
    }

    /// What a node asks for, in the order in which the variables were declared.
    pub fn conditions(&self, node: &[u64]) -> Vec<Condition> {
        self.domains.conditions(node)
    }

    pub fn holds_at_start(&self, condition: &Condition) -> bool {
        condition.allowed.iter().any(|&value| self.is_initial(value))
    }

    pub fn is_initial(&self, value: Value) -> bool {
        subgoal::has(&self.initial, value)
    }

    /// The actions that set a value.
    pub fn achievers(&self, value: Value) -> impl Iterator<Item = &RegressionOperator> {
        self.achievers[value as usize].iter().map(|&position| &self.actions[position as usize])
    }

    /// The condition as a forward search would test it.
    pub fn as_cond(&self, condition: &Condition) -> Cond {
        self.domains.as_cond(condition)
    }

    pub fn show_condition(&self, condition: &Condition) -> String {
        self.forward.ground().show_cond(&self.as_cond(condition))
    }

    /// A node on one line, with the conditions that the start fails first.
    pub fn show(&self, node: &[u64]) -> String {
        let mut conditions = self.conditions(node);
        conditions.stable_sort_by_key(|condition| self.holds_at_start(condition));
        let shown: Vec<_> = conditions.iter().map(|c| self.show_condition(c)).collect();
        if shown.is_empty() { "nothing".into() } else { shown.join(", ") }
    }
}

impl Space for BackwardSpace {
    fn start(&self) -> &[u64] {
        &self.goal
    }

    fn key_words(&self) -> usize {
        self.goal.len()
    }

    /// Whether the task's start meets every condition.
    fn is_goal(&self, node: &[u64]) -> bool {
        node.iter().zip(&self.initial).all(|(ruled_out, held)| ruled_out & held == 0)
    }

    fn successors(&self, node: &[u64], successors: &mut Successors) -> Result<(), Error> {
        successors.reset(node.len());
        let conditions = self.conditions(node);
        for action in self.relevant_operators(&conditions) {
            let edge = Edge { operator: action.operator, cost: action.cost };
            if self.regress(&conditions, action, successors.push(edge, node)).is_err() {
                successors.pop();
            }
        }
        Ok(())
    }

    fn name_rank(&self, _: &[u64], via: OperatorId) -> f64 {
        let ground = self.forward.ground();
        let names = ground.operators.iter().map(|operator| ground.task.show_call(&operator.call));
        self.name_ranks.get_or_init(|| rank(names))[via].into()
    }
}
