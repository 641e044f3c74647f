//! Finds pairs of values that no reachable state holds together (the h² mutexes of Haslum
//! and Geffner, 2000).
//!
//! Regression knows nothing of the start, so without these it chases conditions such as a hand
//! that is both empty and holding a block.

use super::domains::{has, members, put};
use super::{Condition, Domains, RegressionOperator, ValueId};
use crate::limits::{self, Halt};

/// The table grows as the square of this. A task with more values goes without.
const MAX_VALUES: usize = 8192;

/// For each value, the values that it may hold along with. Empty if nothing is known.
#[derive(Default)]
pub(super) struct H2Mutexes(Vec<Vec<u64>>);

impl H2Mutexes {
    pub fn find(
        domains: &Domains,
        actions: &[RegressionOperator],
        initial: &[u64],
    ) -> Result<Self, Halt> {
        if domains.len() > MAX_VALUES {
            return Ok(Self::default());
        }
        let mut pairs = Self(vec![vec![0; domains.words()]; domains.len()]);
        members(initial).for_each(|value| pairs.0[value].copy_from_slice(initial));
        let (mut reached, mut has_grown) = (initial.to_vec(), true);
        while std::mem::take(&mut has_grown) {
            for action in actions {
                limits::spend(domains.words())?;
                let Some(after) = pairs.possible_after(domains, action, &reached) else { continue };
                for &value in &action.effects {
                    put(&mut reached, value, true);
                    has_grown |= pairs.allow(value, &after);
                }
            }
        }
        Ok(pairs)
    }

    /// Whether the two values are known never to hold together.
    pub fn holds(&self, a: ValueId, b: ValueId) -> bool {
        self.0.get(a.index()).is_some_and(|partners| !has(partners, b))
    }

    /// The values that may hold just after an action, or `None` if it cannot apply yet.
    fn possible_after(
        &self,
        domains: &Domains,
        action: &RegressionOperator,
        reached: &[u64],
    ) -> Option<Vec<u64>> {
        let mut possible = reached.to_vec();
        for precondition in &action.preconditions {
            for (position, word) in possible.iter_mut().enumerate() {
                *word &= precondition
                    .allowed
                    .iter()
                    .fold(0, |any, &value| any | self.0[value][position]);
            }
        }
        let is_possible =
            |precondition: &Condition| precondition.allowed.iter().any(|&v| has(&possible, v));
        if !action.preconditions.iter().all(is_possible) {
            return None;
        }
        for &set in &action.effects {
            let values = domains.values_of(domains.variable_of(set));
            values.for_each(|value| put(&mut possible, value, value == set));
        }
        Some(possible)
    }

    /// Returns whether any pair was new.
    fn allow(&mut self, value: ValueId, partners: &[u64]) -> bool {
        let new: Vec<_> =
            partners.iter().zip(&self.0[value]).map(|(all, old)| all & !old).collect();
        for partner in members(&new) {
            put(&mut self.0[value], partner, true);
            put(&mut self.0[partner], value, true);
        }
        new.iter().any(|&word| word != 0)
    }
}
