//! What must hold before an action, for a set of conditions to hold after it.

use super::domains::{has, put};
use super::{Action, BackwardSpace, Condition};

/// Why an action that achieves one of a node's conditions still cannot come last.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// It makes another of them false.
    Undoes(Condition),
    /// It needs the first of these, which never holds along with the second.
    Clashes(Condition, Condition),
}

impl BackwardSpace {
    /// Every action that achieves one of a node's conditions, with the node that it leads to.
    pub fn attempts(&self, node: &[u64]) -> Vec<(&Action, Result<Vec<u64>, Obstacle>)> {
        let conditions = self.conditions(node);
        let attempt = |action| {
            let mut before = node.to_vec();
            (action, self.regress(&conditions, action, &mut before).map(|()| before))
        };
        self.helpers(&conditions).map(attempt).collect()
    }

    pub fn show_obstacle(&self, obstacle: &Obstacle) -> String {
        let show = |condition| self.show_condition(condition);
        match obstacle {
            Obstacle::Undoes(lost) => format!("would undo {}, which is needed later", show(lost)),
            Obstacle::Clashes(need, other) => {
                format!("needs {}, which never holds along with {}", show(need), show(other))
            }
        }
    }

    /// The actions that can turn one of the conditions from false to true, in the order written.
    pub(super) fn helpers(&self, conditions: &[Condition]) -> impl Iterator<Item = &Action> {
        let mut positions = Vec::new();
        for condition in conditions {
            let is_implied = |need: &Condition| {
                need.variable == condition.variable
                    && need.allowed.iter().all(|value| condition.allowed.contains(value))
            };
            let achievers = condition.allowed.iter().flat_map(|&value| &self.achievers[value]);
            positions.extend(
                achievers.filter(|&&at| !self.actions[at as usize].needs.iter().any(is_implied)),
            );
        }
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(|position: u32| &self.actions[position as usize])
    }

    /// Rewrites `node`, whose `conditions` these are.
    pub(super) fn regress(
        &self,
        conditions: &[Condition],
        action: &Action,
        node: &mut [u64],
    ) -> Result<(), Obstacle> {
        let domains = &self.domains;
        let on = |variable| conditions.iter().find(|condition| condition.variable == variable);
        for &value in &action.sets {
            let variable = domains.variable_of(value);
            // Overlooking this is what makes some libraries return plans that do not work.
            if has(node, value)
                && let Some(lost) = on(variable)
            {
                return Err(Obstacle::Undoes(lost.clone()));
            }
            domains.values_of(variable).for_each(|value| put(node, value, false));
        }
        for need in &action.needs {
            if need.allowed.iter().all(|&value| has(node, value)) {
                let other = on(need.variable).unwrap_or(need);
                return Err(Obstacle::Clashes(need.clone(), other.clone()));
            }
            domains.require(node, need);
        }
        // What is still required of a variable with one value left is that value.
        let is_pinned = |value| {
            let other_values = domains.values_of(domains.variable_of(value));
            !has(node, value)
                && other_values
                    .filter(|&other_value| other_value != value)
                    .all(|other_value| has(node, other_value))
        };
        let pinned = || conditions.iter().chain(&action.needs).filter_map(Condition::only);
        for need in action.needs.iter().filter_map(Condition::only) {
            if let Some(other) = pinned().find(|&v| self.h2_mutexes.holds(need, v) && is_pinned(v))
            {
                let [need, other] = [need, other].map(|value| domains.value_as_condition(value));
                return Err(Obstacle::Clashes(need, other));
            }
        }
        Ok(())
    }
}
