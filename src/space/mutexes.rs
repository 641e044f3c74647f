//! Finds groups of facts of which at most one is ever true, so that they can share a few bits.
//!
//! A pattern such as "for each package, `at(package, _)` and `in(package, _)`" proposes groups. A
//! group stands if every operator that adds a member also uses one up. Where an operator does
//! not, what it does use up suggests a larger pattern.

use std::collections::{BinaryHeap, VecDeque};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use crate::ground::{Cond, FactId, Grounding, Operator, Relevant};
use crate::model::{Args, SymbolId};

/// Groups only save memory, so the hunt for them stops after this many visits to operators.
const EFFORT: usize = 2_000_000;
const MAX_PATTERNS: usize = 2_000;

/// The arguments of a symbol that say which group an atom is in.
type Positions = SmallVec<[u8; 4]>;
/// Sorted by symbol.
type Pattern = Vec<(SymbolId, Positions)>;

/// Disjoint groups that cover `facts`, largest first.
pub fn partition(ground: &Grounding, kept: &Relevant, facts: &[FactId]) -> Vec<Vec<FactId>> {
    let mut groups = Hunt::new(ground, kept, facts).groups();
    groups.extend(facts.iter().map(|&fact| vec![fact]));
    let mut is_covered = vec![false; ground.variables.facts.len()];
    let by_size = groups.iter().enumerate().map(|(at, group)| (group.len(), std::cmp::Reverse(at)));
    let mut by_size: BinaryHeap<_> = by_size.collect();
    let mut chosen = Vec::new();
    while let Some((size, at)) = by_size.pop() {
        let group = &mut groups[at.0];
        group.retain(|&fact| !is_covered[fact]);
        if group.len() == size {
            group.iter().for_each(|&fact| is_covered[fact] = true);
            chosen.push(std::mem::take(group));
        } else if !group.is_empty() {
            by_size.push((group.len(), at));
        }
    }
    chosen
}

struct Hunt<'a> {
    ground: &'a Grounding,
    facts_of: Vec<Vec<FactId>>,
    adders_of: Vec<Vec<&'a Operator>>,
    /// For the pattern under test, each fact's group.
    group_of: Vec<Option<usize>>,
    effort: usize,
}

impl<'a> Hunt<'a> {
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
        Self { ground, facts_of, adders_of, group_of, effort: 0 }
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
        while let Some(pattern) = queue.pop_front() {
            if self.effort < EFFORT && seen.len() < MAX_PATTERNS && seen.insert(pattern.clone()) {
                groups.extend(self.test(&pattern, &mut queue));
            }
        }
        groups
    }

    /// Returns the pattern's groups that stand, and queues the patterns that might mend the rest.
    fn test(&mut self, pattern: &Pattern, queue: &mut VecDeque<Pattern>) -> Vec<Vec<FactId>> {
        let mut groups = IndexMap::<Args, Vec<FactId>, FxBuildHasher>::default();
        for (symbol, positions) in pattern {
            for &fact in &self.facts_of[*symbol] {
                let args = &self.ground.variables.facts[fact].variable.args;
                let entry =
                    groups.entry(positions.iter().map(|&at| args[usize::from(at)]).collect());
                self.group_of[fact] = Some(entry.index());
                entry.or_default().push(fact);
            }
            self.effort += self.facts_of[*symbol].len() + self.adders_of[*symbol].len();
        }
        let starts_true = |fact: &&FactId| self.ground.initial.facts[**fact];
        let mut stands: Vec<_> =
            groups.values().map(|g| g.iter().filter(starts_true).count() <= 1).collect();
        let mut is_refined = false;
        for operator in pattern.iter().flat_map(|(symbol, _)| &self.adders_of[*symbol]) {
            let adds = operator.effects.iter().flat_map(|effect| &effect.adds);
            for (&fact, group) in adds.filter_map(|fact| Some((fact, self.group_of[*fact]?))) {
                if stands[group] && !self.is_balanced(operator, fact, group) {
                    stands[group] = false;
                    if !std::mem::replace(&mut is_refined, true) {
                        queue.extend(self.refinements(
                            pattern,
                            operator,
                            groups.get_index(group).map(|g| g.0),
                        ));
                    }
                }
            }
        }
        groups.values().flatten().for_each(|&fact| self.group_of[fact] = None);
        let standing =
            groups.into_values().zip(stands).filter(|(group, stands)| *stands && group.len() > 1);
        standing.map(|(group, _)| group).collect()
    }

    fn is_balanced(&self, operator: &Operator, added: FactId, group: usize) -> bool {
        let is_member = |fact: FactId| self.group_of[fact] == Some(group);
        let mut held = operator.required().filter(|&(fact, holds)| holds && is_member(fact));
        let Some((held_first, _)) = held.next() else { return false };
        // An operator that needs two members at once never applies.
        if held.any(|(fact, _)| fact != held_first) {
            return true;
        }
        let adds_only_this = operator.effects.iter().all(|effect| {
            let is_certain = effect.when == Cond::TRUE;
            effect.adds.iter().all(|&fact| !is_member(fact) || (is_certain && fact == added))
        });
        adds_only_this && (held_first == added || used_up(operator).any(|fact| fact == held_first))
    }

    /// The pattern, widened by each atom that the operator uses up and that mentions the key.
    fn refinements(
        &self,
        pattern: &Pattern,
        operator: &Operator,
        key: Option<&Args>,
    ) -> Vec<Pattern> {
        let widen = |fact: FactId| {
            let (key, variable) = (key?, &self.ground.variables.facts[fact].variable);
            let position_of =
                |object| variable.args.iter().position(|arg| arg == object)?.try_into().ok();
            let positions: Positions = key.iter().map(position_of).collect::<Option<_>>()?;
            let place = pattern.binary_search_by_key(&variable.symbol, |part| part.0).err()?;
            let mut wider = pattern.clone();
            wider.insert(place, (variable.symbol, positions));
            (variable.args.len() <= key.len() + 1).then_some(wider)
        };
        used_up(operator).filter_map(widen).collect()
    }
}

/// The facts that an operator both needs and deletes.
fn used_up(operator: &Operator) -> impl Iterator<Item = FactId> {
    let certain = operator.effects.iter().filter(|effect| effect.when == Cond::TRUE);
    let deletes = certain.flat_map(|effect| effect.deletes.iter().copied());
    deletes.filter(|&fact| operator.required().any(|literal| literal == (fact, true)))
}
