//! A condition split into whole-word tests, bounds on numbers, and whatever those cannot express.

use std::sync::Arc;

use smallvec::SmallVec;

use super::applicable::Applicable;
use super::layout::{Bits, Layout};
use crate::ground::{Compare, Cond, Num};
use crate::model::Comparison;

#[derive(Clone, Debug)]
pub struct Guard {
    /// At most one for each word.
    pub words: SmallVec<[Bits; 1]>,
    bounds: Vec<RangeTest>,
    /// Long disjunctions, each with whether it must hold or must not.
    disjunctions: Vec<(Arc<Disjunction>, bool)>,
    rest: Cond,
}

/// Trying each branch is quick enough up to here.
const SHORT: usize = 32;

/// A table read at a large variable, such as `lava(at)`, has a branch for each entry.
#[derive(Debug)]
struct Disjunction {
    branches: Vec<Guard>,
    index: Applicable,
}

impl Disjunction {
    fn new(layout: &Layout, branches: &[Cond]) -> Arc<Self> {
        let branches: Vec<_> =
            branches.iter().map(|branch| Guard::new(layout, branch.conjuncts())).collect();
        let index = Applicable::new(layout, &branches.iter().collect::<Vec<_>>());
        Arc::new(Self { branches, index })
    }

    #[inline(never)]
    fn holds(&self, layout: &Layout, state: &[u64]) -> bool {
        let mut holds = false;
        self.index.for_each(state, |at| {
            holds = holds || self.branches[at].holds_beyond_words(layout, state)
        });
        holds
    }
}

/// The values, both ends included, that the number in a word may have. Undefined is not one.
#[derive(Clone, Copy, Debug)]
struct RangeTest {
    word: usize,
    low: f64,
    high: f64,
}

impl Guard {
    pub fn new<'a>(layout: &Layout, conjuncts: impl IntoIterator<Item = &'a Cond>) -> Self {
        let (mut words, mut rest) = (SmallVec::<[Bits; 1]>::new(), Vec::new());
        let (mut bounds, mut disjunctions) = (Vec::new(), Vec::new());
        for part in conjuncts {
            let Some(bits) = as_bits(layout, part) else {
                match (as_range_test(layout, part), part) {
                    (Some(bound), _) => bounds.push(bound),
                    (_, Cond::Or(branches)) if branches.len() > SHORT => {
                        disjunctions.push((Disjunction::new(layout, branches), true))
                    }
                    _ => rest.push(part.clone()),
                }
                continue;
            };
            match words.iter_mut().find(|test| test.word == bits.word) {
                Some(test) if (test.value ^ bits.value) & test.mask & bits.mask != 0 => {
                    rest.push(Cond::FALSE)
                }
                Some(test) => {
                    *test =
                        Bits { mask: test.mask | bits.mask, value: test.value | bits.value, ..bits }
                }
                None => words.push(bits),
            }
        }
        let is_excluded_value =
            |part: &Cond| matches!(part, Cond::Fact(fact, false) if layout.bits(*fact).mask != 0);
        if rest.iter().filter(|part| is_excluded_value(part)).count() > SHORT {
            let excluded = rest.extract_if(.., |part| is_excluded_value(part));
            let values: Vec<_> = excluded.map(|part| part.complement()).collect();
            disjunctions.push((Disjunction::new(layout, &values), false));
        }
        Self { words, bounds, disjunctions, rest: Cond::and(rest) }
    }

    pub fn is_only_words(&self) -> bool {
        self.bounds.is_empty() && self.disjunctions.is_empty() && self.rest == Cond::TRUE
    }

    #[inline(always)]
    pub fn holds(&self, layout: &Layout, state: &[u64]) -> bool {
        self.words.iter().all(|bits| bits.test(state)) && self.holds_beyond_words(layout, state)
    }

    #[inline(always)]
    pub fn holds_beyond_words(&self, layout: &Layout, state: &[u64]) -> bool {
        let admits = |bound: &RangeTest| {
            (bound.low..=bound.high).contains(&f64::from_bits(state[bound.word]))
        };
        self.bounds.iter().all(admits)
            && self.disjunctions.iter().all(|(any, wanted)| any.holds(layout, state) == *wanted)
            && (matches!(self.rest, Cond::Const(true)) || self.rest.holds(&layout.view(state)))
    }
}

fn as_bits(layout: &Layout, cond: &Cond) -> Option<Bits> {
    let &Cond::Fact(fact, holds) = cond else { return None };
    let bits = layout.bits(fact);
    match (bits.mask.count_ones(), holds) {
        (1.., true) => Some(bits),
        (1, false) => Some(Bits { value: bits.value ^ bits.mask, ..bits }),
        _ => None,
    }
}

fn as_range_test(layout: &Layout, cond: &Cond) -> Option<RangeTest> {
    let Cond::Compare(compare) = cond else { return None };
    let Compare { left: Num::Var(number), test, right: Num::Const(limit), if_undefined: false } =
        **compare
    else {
        return None;
    };
    let (low, high) = match test {
        Comparison::Less => (f64::MIN, limit.next_down()),
        Comparison::AtMost => (f64::MIN, limit),
        Comparison::Equal => (limit, limit),
        Comparison::AtLeast => (limit, f64::MAX),
        Comparison::Greater => (limit.next_up(), f64::MAX),
        Comparison::Unequal => return None,
    };
    (layout.kept.variables.numbers[number] && layout.precision.is_plain(cond)).then(|| RangeTest {
        word: layout.word_of(number),
        low,
        high,
    })
}
