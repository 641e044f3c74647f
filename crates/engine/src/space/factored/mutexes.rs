//! Pairs of values that no reachable state holds together (the h² mutexes of Haslum and Geffner,
//! 2000), and the moves and goal values that they rule out (Alcázar and Torralba, 2015).

use fixedbitset::FixedBitSet;

use super::{ANY, Case, Domains, Move, Value};
use crate::limits::{self, Limit};

/// The table grows as the square of this.
const MAX_VALUES: usize = 8192;
/// In words of the table. Knowing no mutexes is never wrong, so the search gives up after this.
const MAX_WORK: usize = 150_000_000;
/// A move from any value is spelt out if so few are possible.
const FEW: usize = 12;

/// Empty if nothing is known.
#[derive(Default)]
pub struct Mutexes {
    /// For each value, those that it may hold along with.
    partners: Vec<FixedBitSet>,
    reached: FixedBitSet,
}

impl Mutexes {
    pub fn find(domains: &Domains, cases: &[Case], start: &[u64]) -> Result<Self, Limit> {
        let count = domains.value_count();
        if count > MAX_VALUES || domains.ids().len() < 2 {
            return Ok(Self::default());
        }
        let mut reached = FixedBitSet::with_capacity(count);
        let mut partners = vec![reached.clone(); count];
        let start = domains.unpack(start);
        reached.extend(start.iter().map(|&value| value as usize));
        reached.ones().for_each(|value| partners[value].clone_from(&reached));
        Self { partners, reached }.closed(domains, cases, None, MAX_WORK)
    }

    /// Of these, only the pairs from which a goal may be reached, where `reversed` are the cases
    /// run backwards.
    pub(super) fn towards_goal(
        &self,
        domains: &Domains,
        reversed: &[Case],
        in_goal: &[bool],
    ) -> Result<Self, Limit> {
        let mut reached = self.reached.clone();
        self.reached.ones().filter(|&it| !in_goal[it]).for_each(|it| reached.remove(it));
        let row = |(value, partners): (usize, &FixedBitSet)| match reached[value] {
            true => partners & &reached,
            false => FixedBitSet::with_capacity(reached.len()),
        };
        let partners = self.partners.iter().enumerate().map(row).collect();
        Self { partners, reached }.closed(domains, reversed, Some(self), MAX_WORK / 3)
    }

    /// Adds the pairs that the cases lead to, as far as they are `within` some others.
    fn closed(
        mut self,
        domains: &Domains,
        cases: &[Case],
        within: Option<&Self>,
        most_work: usize,
    ) -> Result<Self, Limit> {
        let (mut possible, mut new, mut set) = (self.reached.clone(), self.reached.clone(), vec![]);
        let (mut work, mut has_grown) = (0, true);
        while std::mem::take(&mut has_grown) {
            for case in cases {
                limits::spend(case.moves.len())?;
                if !self.fill_possible(case, &mut possible) {
                    work += 8 + case.moves.len();
                    continue;
                }
                work += (1 + case.moves.len()) * (8 + possible.len() / 64);
                apply(domains, case, &mut possible, &mut set);
                for &value in set.iter().filter(|&&it| within.is_none_or(|all| !all.holds(it, it)))
                {
                    new.clone_from(&possible);
                    within.inspect(|all| new &= &all.partners[value as usize]);
                    has_grown |= self.allow(domains, value, &mut new);
                }
            }
            if work > most_work {
                return Ok(Self::default());
            }
        }
        Ok(self)
    }

    pub(super) fn are_known(&self) -> bool {
        !self.partners.is_empty()
    }

    /// For each value that has any, its partners here that `fewer` lacks.
    pub(super) fn beyond(&self, fewer: &Self) -> Vec<(Value, FixedBitSet)> {
        let rows =
            (0..).zip(self.partners.iter().zip(&fewer.partners)).map(|(value, (all, kept))| {
                let mut lost = all.clone();
                lost.difference_with(kept);
                (value, lost)
            });
        rows.filter(|(_, lost)| !lost.is_clear()).collect()
    }

    /// An empty set of values, as [`Self::fill_possible`] takes.
    pub(super) fn buffer(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.reached.len())
    }

    /// Whether the two values are known never to hold together.
    #[inline]
    pub fn holds(&self, a: Value, b: Value) -> bool {
        self.partners.get(a as usize).is_some_and(|partners| !partners[b as usize])
    }

    /// Forgets every mutex but those that `is_kept`.
    pub fn retain(&mut self, is_kept: impl Fn(Value, Value) -> bool) {
        for (a, partners) in (0..).zip(&mut self.partners) {
            let forgotten = Vec::from_iter(partners.zeroes().filter(|&b| !is_kept(a, b as Value)));
            partners.extend(forgotten);
        }
    }

    /// Drops the cases, the moves and the goal values that cannot occur.
    pub fn narrow(
        &self,
        domains: &Domains,
        cases: &mut Vec<Case>,
        in_goal: &mut [bool],
    ) -> Result<(), Limit> {
        if self.partners.is_empty() {
            return Ok(());
        }
        let mut possible = self.reached.clone();
        for variable in domains.ids() {
            let mut wanted = domains.values(variable).filter(|&value| in_goal[value as usize]);
            if let (Some(only), None) = (wanted.next(), wanted.next()) {
                possible &= &self.partners[only as usize];
            }
        }
        possible.zeroes().for_each(|value| in_goal[value] = false);
        cases.retain_mut(|case| {
            if limits::spend(case.moves.len()).is_err() || !self.fill_possible(case, &mut possible)
            {
                return false;
            }
            let mut moves = Vec::with_capacity(case.moves.len());
            for alternatives in case.by_variable() {
                let domain = domains.values(alternatives[0].variable);
                let held = || domain.clone().filter(|&value| possible[value as usize]);
                match *alternatives {
                    [only] if only.from == ANY && held().count() <= FEW.min(domain.len() - 1) => {
                        moves.extend(held().map(|from| Move { from, ..only }));
                    }
                    _ => moves.extend(alternatives.iter().filter(|it| can_start(it, &possible))),
                }
            }
            case.moves = moves;
            true
        });
        limits::spend(0)
    }

    /// Finds the values that may hold where a case applies, and says whether it can.
    pub(super) fn fill_possible(&self, case: &Case, possible: &mut FixedBitSet) -> bool {
        if !case.required().all(|value| self.reached[value as usize]) {
            return false;
        }
        possible.clone_from(&self.reached);
        case.required().for_each(|value| *possible &= &self.partners[value as usize]);
        case.by_variable().all(|moves| moves.iter().any(|it| can_start(it, possible)))
    }

    /// Pairs a value with those in `new`, and returns whether any pair was new.
    fn allow(&mut self, of: &Domains, value: Value, new: &mut FixedBitSet) -> bool {
        let (rivals, value) = (of.values(of.variable_of(value)), value as usize);
        new.difference_with(&self.partners[value]);
        new.remove_range(rivals.start as usize..rivals.end as usize);
        new.set(value, !self.reached.put(value));
        if new.is_clear() {
            return false;
        }
        self.partners[value] |= &*new;
        new.ones().for_each(|partner| self.partners[partner].insert(value));
        true
    }
}

fn can_start(step: &Move, possible: &FixedBitSet) -> bool {
    step.from == ANY || possible[step.from as usize]
}

/// Turns the values that may hold before a case into those after it, and lists those that it sets.
fn apply(domains: &Domains, case: &Case, possible: &mut FixedBitSet, set: &mut Vec<Value>) {
    set.clear();
    let mut after = smallvec::SmallVec::<[Value; 8]>::new();
    for moves in case.by_variable() {
        after.clear();
        for step in moves.iter().filter(|it| can_start(it, possible)) {
            after.push(step.to);
            set.extend((step.to != step.from).then_some(step.to));
        }
        if !after.contains(&ANY) {
            let domain = domains.values(moves[0].variable);
            possible.remove_range(domain.start as usize..domain.end as usize);
        }
        possible.extend(after.iter().filter(|&&to| to != ANY).map(|&to| to as usize));
    }
}
