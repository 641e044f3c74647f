//! Finds pairs of values that no reachable state holds together (the h² mutexes of Haslum
//! and Geffner, 2000).
//!
//! Regression knows nothing of the start, so without these it chases conditions such as a hand
//! that is both empty and holding a block.

use fixedbitset::FixedBitSet;

use super::domains::members;
use super::{Condition, Domains, RegressionOperator, ValueId};
use crate::limits::{self, Halt};

/// The table grows as the square of this. A task with more values goes without.
const MAX_VALUES: usize = 8192;

/// For each value, the values that it may hold along with. Empty if nothing is known.
#[derive(Default)]
pub(super) struct H2Mutexes(Vec<FixedBitSet>);

impl H2Mutexes {
    pub fn find(
        domains: &Domains,
        actions: &[RegressionOperator],
        initial: &[u64],
    ) -> Result<Self, Halt> {
        if domains.len() > MAX_VALUES {
            return Ok(Self::default());
        }
        let mut reached = FixedBitSet::with_capacity(domains.len());
        let mut pairs = Self(vec![reached.clone(); domains.len()]);
        reached.extend(members(initial).map(ValueId::index));
        reached.ones().for_each(|value| pairs.0[value].clone_from(&reached));
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for action in actions {
                limits::spend(domains.words())?;
                let Some(after) = pairs.possible_after(domains, action, &reached) else { continue };
                for &value in &action.effects {
                    reached.insert(value.index());
                    has_grown |= pairs.allow(value, &after);
                }
            }
        }
        Ok(pairs)
    }

    /// Whether the two values are known never to hold together.
    pub fn holds(&self, a: ValueId, b: ValueId) -> bool {
        self.0.get(a.index()).is_some_and(|partners| !partners[b.index()])
    }

    /// The values that may hold just after an action, or `None` if it cannot apply yet.
    fn possible_after(
        &self,
        domains: &Domains,
        action: &RegressionOperator,
        reached: &FixedBitSet,
    ) -> Option<FixedBitSet> {
        let mut possible = reached.clone();
        for precondition in &action.preconditions {
            let mut compatible = FixedBitSet::with_capacity(domains.len());
            precondition.allowed.iter().for_each(|&value| compatible |= &self.0[value]);
            possible &= compatible;
        }
        let is_possible =
            |precondition: &Condition| precondition.allowed.iter().any(|&v| possible[v.index()]);
        if !action.preconditions.iter().all(is_possible) {
            return None;
        }
        for &set in &action.effects {
            let values = domains.values_of(domains.variable_of(set));
            values.for_each(|value| possible.set(value.index(), value == set));
        }
        Some(possible)
    }

    /// Returns whether any pair was new.
    fn allow(&mut self, value: ValueId, partners: &FixedBitSet) -> bool {
        let mut new = partners.clone();
        new.difference_with(&self.0[value]);
        self.0[value] |= &new;
        new.ones().for_each(|partner| self.0[partner].insert(value.index()));
        !new.is_clear()
    }
}
