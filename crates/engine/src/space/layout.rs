//! Where each variable lives in a packed state.
//!
//! Each finite-domain variable has a bit field that holds the code of its true fact, so a
//! fact is always tested as `word & mask == value`. A number takes a word, and another for its error
//! if it may be rounded.

use std::sync::Arc;

use super::FdVariable;
use super::precision::Precision;
use crate::ground::{FactId, Grounding, NumberId, Relevant, StateReader, Valuation, VariableSlot};
use crate::model::{ObjectId, SymbolId, Values, exact};
use crate::sort::StableSort;

/// A pattern of bits in one word, to test for or to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bits {
    pub word: u32,
    pub mask: u64,
    pub value: u64,
}

impl Bits {
    #[inline(always)]
    pub fn test(self, state: &[u64]) -> bool {
        state[self.word as usize] & self.mask == self.value
    }

    #[inline(always)]
    pub fn write(self, state: &mut [u64]) {
        let word = &mut state[self.word as usize];
        *word = *word & !self.mask | self.value;
    }

    pub fn cleared(self) -> Self {
        Self { value: 0, ..self }
    }

    pub fn shares_field(self, other: Self) -> bool {
        self.cleared() == other.cleared()
    }

    /// This field, holding another code.
    pub fn holding(self, code: usize) -> Self {
        Self { value: (code as u64) << self.mask.trailing_zeros(), ..self }
    }
}

pub struct Layout {
    pub ground: Arc<Grounding>,
    pub kept: Relevant,
    pub words: usize,
    pub key_words: usize,
    /// A fact that is not kept has an empty mask, and tests as its initial value.
    facts: Vec<Bits>,
    /// For each enumeration, its facts in the order of their codes.
    values: Vec<Vec<FactId>>,
    /// For each word, the fields that have more than a few codes.
    large_fields: Vec<u64>,
    numbers: Vec<u32>,
    errors: Vec<u32>,
    /// The words of the numbers that are exact for as long as they are under the ceiling.
    plain_words: Vec<u32>,
    pub(super) precision: Precision,
    /// Whether some condition or step has arithmetic that is not sure to be exact.
    pub(super) may_round: bool,
    /// Each bucketed number's exact word, its key word and the size of its buckets.
    buckets: Vec<(usize, usize, f64)>,
    /// Which call came last, when no action may follow itself.
    pub last_call: Option<Bits>,
}

impl Layout {
    pub fn new(ground: Arc<Grounding>, kept: Relevant, use_buckets: bool) -> Self {
        let Grounding { task, variables, initial, .. } = &*ground;
        let constant = |&holds: &bool| Bits { word: 0, mask: 0, value: u64::from(!holds) };
        let mut facts: Vec<_> = initial.facts.iter().map(constant).collect();
        let kept_facts = FactId::all(facts.len()).filter(|&fact| kept.variables.facts[fact]);
        let (derived, basic): (Vec<_>, _) =
            kept_facts.partition(|&f| variables.facts[f].is_derived);
        // Where the facts fit in a word anyway, a bit for each makes negative tests quicker.
        let mut fields = match basic.len() > 64 {
            true => FdVariable::all(&ground, &kept),
            false => FdVariable::as_declared(&ground, &kept),
        };
        fields.stable_sort_by_key(|variable| std::cmp::Reverse(variable.facts.len()));

        let mut words = FieldAllocator::default();
        let last_call = task.no_repeats.then(|| words.field(ground.operators.len() + 1));
        let (mut values, mut large) = (vec![Vec::new(); variables.enumerations.len()], Vec::new());
        for variable in fields {
            let field = words.field(variable.domain_size());
            let FdVariable { facts: group, can_be_none, .. } = variable;
            for (code, &fact) in (usize::from(can_be_none)..).zip(&group) {
                facts[fact] = field.holding(code);
            }
            large.extend((group.len() > 8).then_some(field));
            if let Some(enumeration) = variables.enumeration_of(group[0]) {
                values[enumeration] = group;
            }
        }
        let mut numbers = vec![u32::MAX; variables.numbers.len()];
        let (precision, mut errors) = (Precision::of(&ground, &kept), numbers.clone());
        let mut bucketed = Vec::new();
        for number in NumberId::all(numbers.len()).filter(|&number| kept.variables.numbers[number])
        {
            numbers[number] = words.whole();
            let bucket =
                task.symbols[variables.numbers[number].symbol].bucket.filter(|_| use_buckets);
            bucketed.extend(bucket.map(|size| (number, size)));
            if bucket.is_none() && !precision.is_plain_number(number) {
                errors[number] = words.whole();
            }
        }

        let key_words = words.seal();
        let mut buckets = Vec::new();
        for (number, size) in bucketed {
            let key = std::mem::replace(&mut numbers[number], words.whole());
            buckets.push((numbers[number] as usize, key as usize, size));
            errors[number] = words.whole();
        }
        let is_plain = |&it: &NumberId| kept.variables.numbers[it] && precision.is_plain_number(it);
        let plain_words =
            NumberId::all(numbers.len()).filter(is_plain).map(|it| numbers[it]).collect();
        let may_round = !precision.may_round.is_empty()
            || precision.axioms_may_round
            || !ground.goals.iter().all(|goal| precision.is_plain(goal));
        derived.into_iter().for_each(|fact| facts[fact] = words.field(2).holding(1));
        let mut large_fields = vec![0; key_words];
        large.iter().for_each(|field| large_fields[field.word as usize] |= field.mask);
        Self {
            words: words.seal(),
            key_words,
            facts,
            values,
            large_fields,
            numbers,
            errors,
            plain_words,
            precision,
            may_round,
            buckets,
            last_call,
            kept,
            ground,
        }
    }

    pub fn bits(&self, fact: FactId) -> Bits {
        self.facts[fact]
    }

    /// The part of a test that falls on fields with many codes.
    pub fn in_large_fields(&self, test: Bits) -> Bits {
        let large = self.large_fields.get(test.word as usize).copied().unwrap_or_default();
        Bits { mask: test.mask & large, value: test.value & large, ..test }
    }

    pub fn word_of(&self, number: NumberId) -> usize {
        self.numbers[number] as usize
    }

    pub(super) fn error_word(&self, number: NumberId) -> Option<usize> {
        Some(self.errors[number] as usize).filter(|&word| word < self.words)
    }

    /// Whether the plain numbers are small enough for all that is computed from them to be exact.
    #[inline]
    pub(super) fn is_under_ceiling(&self, state: &[u64]) -> bool {
        let size = |&word: &u32| f64::from_bits(state[word as usize]).abs();
        !self.plain_words.iter().any(|word| size(word) > self.precision.ceiling)
    }

    pub fn has_buckets(&self) -> bool {
        !self.buckets.is_empty()
    }

    /// Recomputes the key's bucket numbers from the exact numbers.
    pub fn rebucket(&self, state: &mut [u64]) {
        for &(exact, key, size) in &self.buckets {
            state[key] = exact::divide(f64::from_bits(state[exact]), size).floor().to_bits();
        }
    }

    pub fn pack(&self, valuation: &Valuation) -> Vec<u64> {
        let mut state = vec![0; self.words];
        let facts = self.facts.iter().zip(&valuation.facts);
        // A fact that is not kept has no place, and writing its value would set another's bit.
        for (bits, _) in facts.filter(|(bits, holds)| **holds && bits.mask != 0) {
            bits.write(&mut state);
        }
        for (&word, &value) in self.numbers.iter().zip(&valuation.numbers) {
            if let Some(word) = state.get_mut(word as usize) {
                *word = (value + 0.0).to_bits();
            }
        }
        self.rebucket(&mut state);
        state
    }

    /// Reads a state by fact and number.
    #[inline]
    pub fn view<'a>(&'a self, state: &'a [u64]) -> PackedState<'a> {
        PackedState { layout: self, state }
    }

    /// Reads a state by name. A variable that was pruned reads as it did at the start.
    pub fn values<'a>(&'a self, state: &'a [u64]) -> StateValues<'a> {
        StateValues(self.view(state))
    }
}

/// Hands out bit fields, each in the first word that has room.
#[derive(Default)]
struct FieldAllocator {
    used_bits: Vec<u32>,
    /// For each width, the first word that may still have room.
    first_open: rustc_hash::FxHashMap<u32, usize>,
}

impl FieldAllocator {
    fn field(&mut self, codes: usize) -> Bits {
        let width = codes.next_power_of_two().trailing_zeros().max(1);
        let word = self.first_open.entry(width).or_default();
        while self.used_bits.get(*word).is_some_and(|used| used + width > 64) {
            *word += 1;
        }
        self.used_bits.resize(self.used_bits.len().max(*word + 1), 0);
        let shift = self.used_bits[*word];
        self.used_bits[*word] += width;
        Bits { word: *word as u32, mask: ((1 << width) - 1) << shift, value: 0 }
    }

    fn whole(&mut self) -> u32 {
        self.used_bits.push(64);
        self.used_bits.len() as u32 - 1
    }

    /// Closes the words so far, of which there is at least one, and counts them.
    fn seal(&mut self) -> usize {
        self.used_bits = vec![64; self.used_bits.len().max(1)];
        self.used_bits.len()
    }
}

#[derive(Clone, Copy)]
pub struct PackedState<'a> {
    layout: &'a Layout,
    state: &'a [u64],
}

impl StateReader for PackedState<'_> {
    #[inline(always)]
    fn fact(&self, fact: FactId) -> bool {
        self.layout.facts[fact].test(self.state)
    }

    #[inline(always)]
    fn number(&self, number: NumberId) -> f64 {
        match self.state.get(self.layout.word_of(number)) {
            Some(&bits) => f64::from_bits(bits),
            None => self.layout.ground.initial.numbers[number],
        }
    }

    fn error(&self, number: NumberId) -> f64 {
        self.layout.error_word(number).map_or(0.0, |word| f64::from_bits(self.state[word]))
    }

    #[inline(always)]
    fn may_round(&self) -> bool {
        self.layout.may_round
    }

    /// The field's code is the position, unless the list lacks a value that the field has.
    #[inline]
    fn position_of_true(&self, count: usize, fact_at: impl Fn(usize) -> FactId) -> Option<usize> {
        let holds = |&position: &usize| self.fact(fact_at(position));
        let first = (count > 0).then(|| self.layout.facts[fact_at(0)])?;
        let offset = (self.state[first.word as usize] & first.mask).wrapping_sub(first.value);
        let guess = (offset >> (first.mask.trailing_zeros() % 64)) as usize;
        Some(guess).filter(|at| *at < count && holds(at)).or_else(|| (0..count).find(holds))
    }
}

#[derive(Clone, Copy)]
pub struct StateValues<'a>(PackedState<'a>);

impl Values for StateValues<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        let Grounding { task, variables, .. } = &*self.0.layout.ground;
        match variables.slot(symbol, args) {
            None => task.initial.read(symbol, args),
            Some(VariableSlot::Fact(fact)) => Some(self.0.fact(fact).into()),
            Some(VariableSlot::Number(number)) => Some(self.0.number(number)),
            Some(VariableSlot::Enumeration(enumeration)) => {
                let kept = &self.0.layout.values[enumeration];
                let Some(at) = self.0.position_of_true(kept.len(), |at| kept[at]) else {
                    return task.initial.read(symbol, args);
                };
                variables.facts[kept[at]].member.map(|(_, member)| member.value())
            }
        }
    }
}
