//! What must hold before an action, for a set of conditions to hold after it.

use super::subgoal::{has, put};
use super::{BackwardSpace, Condition, RegressionOperator};

/// Why an action that achieves one of a node's conditions still cannot come last.
#[derive(Clone, Debug, PartialEq)]
pub enum RegressionConflict {
    /// It makes another of them false.
    Undoes(Condition),
    /// Its precondition, the first of these, is mutex with the second.
    Clashes(Condition, Condition),
}

impl BackwardSpace {
    /// Every action that achieves one of a node's conditions, with the node that it leads to.
    pub fn attempts(
        &self,
        node: &[u64],
    ) -> Vec<(&RegressionOperator, Result<Vec<u64>, RegressionConflict>)> {
        let conditions = self.conditions(node);
        let attempt = |action| {
            let mut before = node.to_vec();
            (action, self.regress(&conditions, action, &mut before).map(|()| before))
        };
        self.relevant_operators(&conditions).map(attempt).collect()
    }

    pub fn show_obstacle(&self, obstacle: &RegressionConflict) -> String {
        let show = |condition| self.show_condition(condition);
        match obstacle {
            RegressionConflict::Undoes(lost) => {
                format!("would undo {}, which is needed later", show(lost))
            }
            RegressionConflict::Clashes(precondition, other) => {
                format!(
                    "needs {}, which never holds along with {}",
                    show(precondition),
                    show(other)
                )
            }
        }
    }

    /// The actions that can turn one of the conditions from false to true, in the order written.
    pub(super) fn relevant_operators(
        &self,
        conditions: &[Condition],
    ) -> impl Iterator<Item = &RegressionOperator> {
        let mut positions = Vec::new();
        for condition in conditions {
            let is_implied = |precondition: &Condition| {
                precondition.variable == condition.variable
                    && precondition.allowed.iter().all(|value| condition.allowed.contains(value))
            };
            let achievers =
                condition.allowed.iter().flat_map(|&value| &self.achievers[value as usize]);
            positions
                .extend(achievers.filter(|&&at| {
                    !self.actions[at as usize].preconditions.iter().any(is_implied)
                }));
        }
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(|position: u32| &self.actions[position as usize])
    }

    /// Rewrites `node`, whose `conditions` these are.
    pub(super) fn regress(
        &self,
        conditions: &[Condition],
        action: &RegressionOperator,
        node: &mut [u64],
    ) -> Result<(), RegressionConflict> {
        let domains = &self.domains;
        let on = |variable| conditions.iter().find(|condition| condition.variable == variable);
        for &value in &action.effects {
            let variable = domains.variable_of(value);
            // An action that falsifies another subgoal cannot come last.
            if has(node, value)
                && let Some(lost) = on(variable)
            {
                return Err(RegressionConflict::Undoes(lost.clone()));
            }
            domains.values(variable).for_each(|value| put(node, value, false));
        }
        for precondition in &action.preconditions {
            if precondition.allowed.iter().all(|&value| has(node, value)) {
                let other = on(precondition.variable).unwrap_or(precondition);
                return Err(RegressionConflict::Clashes(precondition.clone(), other.clone()));
            }
            domains.require(node, precondition);
        }
        // The node requires a value if it rules out all the others of its variable.
        let is_pinned = |value| {
            let other_values = domains.values(domains.variable_of(value));
            !has(node, value)
                && other_values
                    .filter(|&other_value| other_value != value)
                    .all(|other_value| has(node, other_value))
        };
        let pinned = || conditions.iter().chain(&action.preconditions).filter_map(Condition::only);
        for precondition in action.preconditions.iter().filter_map(Condition::only) {
            if let Some(other) =
                pinned().find(|&v| self.h2_mutexes.holds(precondition, v) && is_pinned(v))
            {
                let [precondition, other] =
                    [precondition, other].map(|value| domains.value_as_condition(value));
                return Err(RegressionConflict::Clashes(precondition, other));
            }
        }
        Ok(())
    }
}
