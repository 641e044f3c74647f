//! The relaxed task, with its deletes put back.
//!
//! Only a delete that is certain counts, so numeric conditions and derived facts are never lost. In
//! a large task only the facts nearest to the goal are paired, and the rest count as in h-max.

use rustc_hash::FxHashMap;

use crate::ground::{Cond, EnumerationId, FactId, GroundEffect};
use crate::heuristics::relaxed::task::{ALWAYS, GOAL, Proposition, RelaxedTask};
use crate::limits::{self, Limit};
use crate::space::ForwardSpace;

pub const MOST_PAIRED: usize = 1024;
/// The work of an estimate grows as the paired facts times the unary operators.
const MOST_WORK: usize = 1 << 21;
/// Of an action with more conditional effects, only the unconditional deletes count.
const MOST_EFFECTS: usize = 32;

pub const UNPAIRED: u32 = u32::MAX;

pub struct PairTask {
    pub relaxed: RelaxedTask,
    /// The paired propositions, [`ALWAYS`] first. A set of them is `words` words, a bit for each.
    pub paired: Vec<u32>,
    pub words: usize,
    /// For each proposition, its place in `paired`.
    pub places: Vec<u32>,
    /// Whether something that the goal depends on is left unpaired.
    pub is_weakened: bool,
    /// For each unary operator, the set that is sure to be false after it.
    pub deletes: Vec<u64>,
    /// The unary operators with a paired effect, but no paired precondition to wake them.
    pub unanchored: Vec<u32>,
}

impl PairTask {
    pub fn new(space: &ForwardSpace, most_paired: usize) -> Result<Self, Limit> {
        let relaxed = RelaxedTask::new(space)?;
        let mut paired = nearest_to_goal(&relaxed);
        let most = (MOST_WORK / relaxed.operator_of.len()).clamp(1, most_paired);
        let is_weakened = paired.len() > most;
        paired.truncate(most);
        let mut places = vec![UNPAIRED; relaxed.props.len()];
        (0..).zip(&paired).for_each(|(place, &prop)| places[prop as usize] = place);
        let any_paired = |props: &[u32]| props.iter().any(|&it| places[it as usize] != UNPAIRED);
        let unanchored = relaxed.preconditions.ids().filter(|&unary| {
            any_paired(&relaxed.effects[unary]) && !any_paired(&relaxed.preconditions[unary])
        });
        let (unanchored, words) = (unanchored.collect(), paired.len().div_ceil(64));
        let deletes = Literals::new(&relaxed, &paired).deletes(words)?;
        Ok(Self { relaxed, paired, words, places, is_weakened, deletes, unanchored })
    }

    /// The places of those that are paired.
    #[inline(always)]
    pub fn places_of(&self, props: &[u32]) -> impl Iterator<Item = usize> {
        let places = props.iter().map(|&prop| self.places[prop as usize]);
        places.filter(|&place| place != UNPAIRED).map(|place| place as usize)
    }
}

/// [`ALWAYS`], and then what the goal depends on, breadth first.
fn nearest_to_goal(task: &RelaxedTask) -> Vec<u32> {
    let (mut order, mut next) = (indexmap::IndexSet::from([ALWAYS, GOAL]), 0);
    let mut is_seen = vec![false; task.operator_of.len()];
    while let Some(&prop) = order.get_index(next) {
        next += 1;
        for &unary in &task.achievers[prop] {
            if !std::mem::replace(&mut is_seen[unary as usize], true) {
                order.extend(&task.preconditions[unary]);
            }
        }
    }
    order.into_iter().filter(|&prop| prop != GOAL).collect()
}

/// The paired literals, by what can change them.
struct Literals<'a> {
    task: &'a RelaxedTask,
    places: FxHashMap<(FactId, bool), usize>,
    of_enumeration: FxHashMap<EnumerationId, Vec<(FactId, bool, usize)>>,
}

impl<'a> Literals<'a> {
    fn new(task: &'a RelaxedTask, paired: &[u32]) -> Self {
        let mut literals =
            Self { task, places: Default::default(), of_enumeration: Default::default() };
        for (place, &prop) in paired.iter().enumerate() {
            if let Proposition::Literal(fact, holds) = task.props[prop as usize] {
                literals.places.insert((fact, holds), place);
                if let Some(enumeration) = task.space.ground().variables.enumeration_of(fact) {
                    literals
                        .of_enumeration
                        .entry(enumeration)
                        .or_default()
                        .push((fact, holds, place));
                }
            }
        }
        literals
    }

    /// Adds to a set the literals that an effect makes true, or those that it makes false.
    fn mark(&self, effect: &GroundEffect, made: bool, set: &mut [u64]) {
        let deleted = effect.deletes.iter().map(|&fact| (fact, !made));
        for literal in effect.adds.iter().map(|&fact| (fact, made)).chain(deleted) {
            self.places.get(&literal).inspect(|&&place| insert(set, place));
        }
        for &added in &effect.adds {
            let enumeration = self.task.space.ground().variables.enumeration_of(added);
            let values =
                enumeration.and_then(|it| self.of_enumeration.get(&it)).into_iter().flatten();
            let others = values.filter(|&&(fact, holds, _)| fact != added && holds != made);
            others.for_each(|&(.., place)| insert(set, place));
        }
    }

    /// Whether an effect fires whenever a unary operator of the same action does.
    fn is_certain(&self, effect: &GroundEffect, unary: u32) -> bool {
        let is_needed = |part: &Cond| {
            self.task.preconditions[unary].iter().any(|&prop| {
                match self.task.props[prop as usize] {
                    Proposition::Literal(fact, holds) => *part == Cond::Fact(fact, holds),
                    _ => false,
                }
            })
        };
        effect.when.conjuncts().iter().all(is_needed)
    }

    fn deletes(&self, words: usize) -> Result<Vec<u64>, Limit> {
        let Self { task, .. } = self;
        let mut deletes = vec![0; words * task.operator_of.len()];
        for (unaries, &id) in task.unaries_of[1..].iter().zip(task.space.operators()) {
            let effects = &task.space.ground().operators[id].effects;
            limits::spend(words * (effects.len() + unaries.len()))?;
            let (mut restored, mut always) = (vec![0; words], vec![0; words]);
            effects.iter().for_each(|effect| self.mark(effect, true, &mut restored));
            let (plain, mut conditional): (Vec<_>, Vec<_>) =
                effects.iter().partition(|effect| effect.when == Cond::TRUE);
            plain.iter().for_each(|effect| self.mark(effect, false, &mut always));
            if conditional.len() > MOST_EFFECTS {
                conditional.clear();
            }
            for unary in unaries.clone() {
                let set = &mut deletes[unary as usize * words..][..words];
                set.copy_from_slice(&always);
                let certain = conditional.iter().filter(|effect| self.is_certain(effect, unary));
                certain.for_each(|effect| self.mark(effect, false, set));
                set.iter_mut().zip(&restored).for_each(|(word, restored)| *word &= !restored);
            }
        }
        Ok(deletes)
    }
}

#[inline(always)]
pub fn insert(set: &mut [u64], place: usize) {
    set[place / 64] |= 1 << (place % 64);
}

#[inline(always)]
pub fn contains(set: &[u64], place: usize) -> bool {
    set[place / 64] >> (place % 64) & 1 == 1
}
