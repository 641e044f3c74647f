//! Pairs of values from which no goal can be reached: h² run backwards from the goal (Alcázar and
//! Torralba, 2015). The cases that need such a pair, or lead to one, are of no use.

use fixedbitset::FixedBitSet;

use super::{ANY, Case, Domains, FactoredTask, Move, Value};
use crate::limits::{self, Limit};

#[derive(Default)]
pub struct DeadPairs {
    /// For each value that is in any, the others.
    rows: Vec<(Value, FixedBitSet)>,
}

impl DeadPairs {
    /// One that the state holds. `held` is a buffer.
    #[inline]
    pub fn find(
        &self,
        domains: &Domains,
        state: &[u64],
        held: &mut FixedBitSet,
    ) -> Option<[Value; 2]> {
        if self.rows.is_empty() {
            return None;
        }
        held.grow(domains.value_count());
        held.clear();
        domains.ids().for_each(|variable| held.insert(domains.value(variable, state) as usize));
        let mut rows = self.rows.iter().filter(|(value, _)| held[*value as usize]);
        let (value, others) = rows.find(|(_, others)| !others.is_disjoint(held))?;
        Some([*value, others.intersection(held).next()? as Value])
    }

    /// Roughly what [`Self::find`] takes, in look-ups.
    pub fn work(&self, domains: &Domains) -> usize {
        if self.rows.is_empty() { 0 } else { domains.ids().len() + self.rows.len() / 2 }
    }
}

impl FactoredTask {
    /// The task as it is for the states that hold no [dead pair](Self::dead_pairs), if any is found.
    pub fn without_dead_ends(&self) -> Result<Option<Self>, Limit> {
        if !self.mutexes.are_known() {
            return Ok(None);
        }
        let (domains, mut possible) = (self.domains.clone(), self.mutexes.buffer());
        let mut reversed = Vec::with_capacity(self.cases.len());
        for case in &self.cases {
            limits::spend(case.moves.len())?;
            self.mutexes.fill_possible(case, &mut possible);
            reversed.push(case.reversed(&domains, &possible));
        }
        let mutexes = self.mutexes.towards_goal(&domains, &reversed, &self.in_goal)?;
        let dead_pairs = DeadPairs { rows: self.mutexes.beyond(&mutexes) };
        if dead_pairs.rows.is_empty() {
            return Ok(None);
        }
        let useful = self.cases.iter().zip(&reversed);
        let useful = useful.filter(|(_, back)| mutexes.fill_possible(back, &mut possible));
        let (mut cases, mut in_goal) =
            (useful.map(|it| it.0.clone()).collect(), self.in_goal.clone());
        mutexes.narrow(&domains, &mut cases, &mut in_goal)?;
        let (space, goal_variables) = (self.space.clone(), self.goal_variables.clone());
        Ok(Some(Self { space, domains, cases, in_goal, goal_variables, mutexes, dead_pairs }))
    }
}

impl Case {
    /// From its results to the values that are `possible` before it.
    fn reversed(&self, domains: &Domains, possible: &FixedBitSet) -> Self {
        let mut moves = Vec::new();
        for &Move { variable, from, to } in &self.moves {
            let befores = if from == ANY { domains.values(variable) } else { from..from + 1 };
            let back =
                |before| Move { variable, from: if to == ANY { before } else { to }, to: before };
            moves.extend(befores.filter(|&it| possible[it as usize]).map(back));
        }
        moves.sort_unstable();
        moves.dedup();
        Self { moves, ..*self }
    }
}
