//! A state as a set of atoms, which is how novelty sees it.
//!
//! An atom is a true fact, or a number with its value. A false fact is one too if the task ever
//! asks for it, as it would be once negation is compiled away.

use rustc_hash::FxHashMap;

use super::{Bits, ForwardSpace};
use crate::ground::{Cond, FactId, NumberId};

#[derive(Default)]
pub struct Atoms {
    /// Each test with the result that makes it hold.
    literals: Vec<(Bits, bool)>,
    number_words: Vec<usize>,
    /// Ids for the numbers' values, given out as they are met.
    values: FxHashMap<(usize, u64), u32>,
}

impl Atoms {
    pub(super) fn of(space: &ForwardSpace) -> Self {
        let (layout, ground) = (space.layout(), space.ground());
        let mut is_negated = vec![false; ground.variables.facts.len()];
        let operators = space.operators().iter().map(|&id| &ground.operators[id]);
        let mut pending = Vec::from_iter(space.goals());
        pending.extend(ground.strata.iter().flatten().map(|axiom| &axiom.body));
        for operator in operators {
            pending.push(&operator.precondition);
            pending.extend(operator.effects.iter().map(|effect| &effect.when));
        }
        while let Some(condition) = pending.pop() {
            match condition {
                Cond::Fact(fact, false) => is_negated[*fact] = true,
                Cond::And(parts) | Cond::Or(parts) => pending.extend(parts),
                _ => {}
            }
        }

        let kept = &layout.kept.variables;
        let mut literals = Vec::new();
        for fact in FactId::all(is_negated.len()).filter(|&fact| kept.facts[fact]) {
            literals.push((layout.bits(fact), true));
            literals.extend(is_negated[fact].then(|| (layout.bits(fact), false)));
        }
        let numbers = NumberId::all(ground.variables.numbers.len()).filter(|&it| kept.numbers[it]);
        let number_words = numbers.map(|number| layout.word_of(number)).collect();
        Self { literals, number_words, values: FxHashMap::default() }
    }

    /// Replaces the contents of `atoms` with the ids of those that hold, in rising order.
    pub fn read(&mut self, state: &[u64], atoms: &mut Vec<u32>) {
        atoms.clear();
        let holding = (0..).zip(&self.literals).filter(|(_, it)| it.0.test(state) == it.1);
        atoms.extend(holding.map(|(id, _)| id));
        for &word in &self.number_words {
            let next = (self.literals.len() + self.values.len()) as u32;
            atoms.push(*self.values.entry((word, state[word])).or_insert(next));
        }
        atoms.sort_unstable();
    }

    pub fn bytes(&self) -> usize {
        self.values.capacity() * size_of::<((usize, u64), u32)>()
    }
}
