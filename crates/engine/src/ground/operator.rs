//! Ground actions and ground rules.

use smallvec::SmallVec;

use super::{Cond, FactId, Num, NumberId, Read};
use crate::model::{Change, GroundAction};
use crate::sort::StableSort;

#[derive(Clone, Debug)]
pub struct Operator {
    pub call: GroundAction,
    pub precondition: Cond,
    pub effects: Vec<GroundEffect>,
    pub cost: Num,
}

/// Changes that share a condition. Adding a value of an enumeration implicitly deletes its others.
#[derive(Clone, Debug)]
pub struct GroundEffect {
    pub when: Cond,
    pub adds: SmallVec<[FactId; 4]>,
    pub deletes: SmallVec<[FactId; 4]>,
    pub updates: Vec<Update>,
}

#[derive(Clone, Debug)]
pub struct Update {
    pub target: NumberId,
    pub change: Change,
    pub value: Num,
}

#[derive(Clone, Debug)]
pub struct Axiom {
    pub head: FactId,
    pub body: Cond,
}

impl GroundEffect {
    pub fn is_empty(&self) -> bool {
        self.adds.is_empty() && self.deletes.is_empty() && self.updates.is_empty()
    }

    pub fn writes(&self) -> impl Iterator<Item = Read> {
        let facts = self.adds.iter().chain(&self.deletes).map(|&fact| Read::Fact(fact));
        facts.chain(self.updates.iter().map(|update| Read::Number(update.target)))
    }

    pub fn visit_reads(&self, visit: &mut impl FnMut(Read)) {
        self.when.visit_reads(visit);
        self.updates.iter().for_each(|update| update.value.visit_reads(visit));
    }
}

impl Operator {
    /// The facts, true or false, that the precondition demands outright.
    pub fn required(&self) -> impl Iterator<Item = (FactId, bool)> {
        self.precondition.conjuncts().iter().filter_map(|part| match part {
            Cond::Fact(fact, value) => Some((*fact, *value)),
            _ => None,
        })
    }

    /// The numbers that may be assigned beside another change, which would be undefined. Sorted.
    pub fn contested_numbers(&self) -> Vec<NumberId> {
        let mut updates: Vec<_> = self.effects.iter().flat_map(|effect| &effect.updates).collect();
        updates.stable_sort_by_key(|update| update.target);
        updates
            .chunk_by(|a, b| a.target == b.target)
            .filter(|same| same.len() > 1 && same.iter().any(|update| update.change == Change::Set))
            .map(|same| same[0].target)
            .collect()
    }
}
