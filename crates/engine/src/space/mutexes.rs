//! Finds mutex groups, of which at most one fact is ever true, by invariant synthesis (Helmert, 2009).
//!
//! A candidate invariant such as "for each package, `at(package, _)` and `in(package, _)`" proposes
//! groups. A group is proved if every operator that adds a member is balanced: it also requires and
//! deletes one. What an unbalanced operator does consume suggests a larger candidate.

use std::collections::{BinaryHeap, VecDeque};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use crate::ground::{Cond, FactId, Grounding, Operator, Relevant};
use crate::model::{Args, SymbolId};

/// Missing a group is never wrong, so the synthesis stops after this many visits to operators.
const MAX_WORK: usize = 2_000_000;
const MAX_INVARIANTS: usize = 2_000;

/// The arguments of a symbol that say which group an atom is in.
type Positions = SmallVec<[u8; 4]>;
/// Sorted by symbol.
type Invariant = Vec<(SymbolId, Positions)>;

/// The groups that can be proved among `facts`. They may overlap.
pub fn groups(ground: &Grounding, kept: &Relevant, facts: &[FactId]) -> Vec<Vec<FactId>> {
    InvariantSynthesis::new(ground, kept, facts).groups()
}

/// Disjoint groups that cover `facts`: the preferred ones first, and among those the largest.
pub fn partition(
    ground: &Grounding,
    mut groups: Vec<Vec<FactId>>,
    facts: &[FactId],
    is_preferred: &dyn Fn(&[FactId]) -> bool,
) -> Vec<Vec<FactId>> {
    groups.extend(facts.iter().map(|&fact| vec![fact]));
    let mut is_covered = vec![false; ground.variables.facts.len()];
    let rank = |group: &[FactId]| (group.len() > 1 && is_preferred(group), group.len());
    let ranked = groups.iter().enumerate().map(|(at, group)| (rank(group), std::cmp::Reverse(at)));
    let mut ranked: BinaryHeap<_> = ranked.collect();
    let mut chosen = Vec::new();
    while let Some(((_, size), at)) = ranked.pop() {
        let group = &mut groups[at.0];
        group.retain(|&fact| !is_covered[fact]);
        if group.len() == size {
            group.iter().for_each(|&fact| is_covered[fact] = true);
            chosen.push(std::mem::take(group));
        } else if !group.is_empty() {
            ranked.push((rank(group), at));
        }
    }
    chosen
}

struct InvariantSynthesis<'a> {
    ground: &'a Grounding,
    facts_of: Vec<Vec<FactId>>,
    adders_of: Vec<Vec<&'a Operator>>,
    /// For the candidate under test, each fact's group.
    group_of: Vec<Option<usize>>,
    work: usize,
}

impl<'a> InvariantSynthesis<'a> {
    fn new(ground: &'a Grounding, kept: &Relevant, facts: &[FactId]) -> Self {
        let symbol_of = |fact: FactId| ground.variables.facts[fact].variable.symbol;
        let mut facts_of = vec![Vec::new(); ground.task.symbols.len()];
        facts.iter().for_each(|&fact| facts_of[symbol_of(fact)].push(fact));
        let mut adders_of = vec![Vec::<&Operator>::new(); facts_of.len()];
        for operator in kept.operators.iter().map(|&id| &ground.operators[id]) {
            for &fact in operator.effects.iter().flat_map(|effect| &effect.adds) {
                let adders = &mut adders_of[symbol_of(fact)];
                if !adders.last().is_some_and(|&last| std::ptr::eq(last, operator)) {
                    adders.push(operator);
                }
            }
        }
        let group_of = vec![None; ground.variables.facts.len()];
        Self { ground, facts_of, adders_of, group_of, work: 0 }
    }

    fn groups(mut self) -> Vec<Vec<FactId>> {
        let mut queue = VecDeque::new();
        for symbol in SymbolId::all(self.facts_of.len()).filter(|&id| !self.facts_of[id].is_empty())
        {
            let arity = self.ground.task.symbols[symbol].params.len().min(8) as u8;
            let without = |counted| (0..arity).filter(|&position| position != counted).collect();
            queue.extend((0..=arity).map(|counted| vec![(symbol, without(counted))]));
        }
        let mut seen = FxHashSet::default();
        let mut groups = Vec::new();
        while let Some(invariant) = queue.pop_front() {
            if self.work < MAX_WORK && seen.len() < MAX_INVARIANTS && seen.insert(invariant.clone())
            {
                groups.extend(self.test(&invariant, &mut queue));
            }
        }
        groups
    }

    /// Returns the candidate's groups that are proved, and queues refinements for the rest.
    fn test(&mut self, invariant: &Invariant, queue: &mut VecDeque<Invariant>) -> Vec<Vec<FactId>> {
        let mut groups = IndexMap::<Args, Vec<FactId>, FxBuildHasher>::default();
        for (symbol, positions) in invariant {
            for &fact in &self.facts_of[*symbol] {
                let args = &self.ground.variables.facts[fact].variable.args;
                let entry =
                    groups.entry(positions.iter().map(|&at| args[usize::from(at)]).collect());
                self.group_of[fact] = Some(entry.index());
                entry.or_default().push(fact);
            }
            self.work += self.facts_of[*symbol].len() + self.adders_of[*symbol].len();
        }
        let starts_true = |fact: &&FactId| self.ground.initial.facts[**fact];
        let mut is_proved: Vec<_> =
            groups.values().map(|g| g.iter().filter(starts_true).count() <= 1).collect();
        let mut is_refined = false;
        for operator in invariant.iter().flat_map(|(symbol, _)| &self.adders_of[*symbol]) {
            let adds = operator.effects.iter().flat_map(|effect| &effect.adds);
            for (&fact, group) in adds.filter_map(|fact| Some((fact, self.group_of[*fact]?))) {
                if is_proved[group] && !self.is_balanced(operator, fact, group) {
                    is_proved[group] = false;
                    if !std::mem::replace(&mut is_refined, true) {
                        queue.extend(self.refinements(
                            invariant,
                            operator,
                            groups.get_index(group).map(|g| g.0),
                        ));
                    }
                }
            }
        }
        groups.values().flatten().for_each(|&fact| self.group_of[fact] = None);
        let proved = groups
            .into_values()
            .zip(is_proved)
            .filter(|(group, is_proved)| *is_proved && group.len() > 1);
        proved.map(|(group, _)| group).collect()
    }

    fn is_balanced(&self, operator: &Operator, added: FactId, group: usize) -> bool {
        let is_member = |fact: FactId| self.group_of[fact] == Some(group);
        let mut held = operator.required().filter(|&(fact, holds)| holds && is_member(fact));
        let Some((held_first, _)) = held.next() else { return false };
        // An operator that requires two members at once never applies.
        if held.any(|(fact, _)| fact != held_first) {
            return true;
        }
        let adds_only_this = operator.effects.iter().all(|effect| {
            let is_certain = effect.when == Cond::TRUE;
            effect.adds.iter().all(|&fact| !is_member(fact) || (is_certain && fact == added))
        });
        adds_only_this && (held_first == added || consumed(operator).any(|fact| fact == held_first))
    }

    /// The candidate, widened by each atom that the operator consumes and that has the group's objects.
    fn refinements(
        &self,
        invariant: &Invariant,
        operator: &Operator,
        key: Option<&Args>,
    ) -> Vec<Invariant> {
        let widen = |fact: FactId| {
            let (key, variable) = (key?, &self.ground.variables.facts[fact].variable);
            let position_of =
                |object| variable.args.iter().position(|arg| arg == object)?.try_into().ok();
            let positions: Positions = key.iter().map(position_of).collect::<Option<_>>()?;
            let place = invariant.binary_search_by_key(&variable.symbol, |part| part.0).err()?;
            let mut wider = invariant.clone();
            wider.insert(place, (variable.symbol, positions));
            (variable.args.len() <= key.len() + 1).then_some(wider)
        };
        consumed(operator).filter_map(widen).collect()
    }
}

/// The facts that an operator both requires and deletes.
fn consumed(operator: &Operator) -> impl Iterator<Item = FactId> {
    let certain = operator.effects.iter().filter(|effect| effect.when == Cond::TRUE);
    let deletes = certain.flat_map(|effect| effect.deletes.iter().copied());
    deletes.filter(|&fact| operator.required().any(|literal| literal == (fact, true)))
}
