//! A condition split into whole-word tests and whatever those cannot express.

use smallvec::SmallVec;

use super::layout::{Bits, Layout};
use crate::ground::Cond;

#[derive(Clone, Debug)]
pub struct Guard {
    /// At most one for each word.
    pub words: SmallVec<[Bits; 1]>,
    pub rest: Cond,
}

impl Guard {
    pub fn new<'a>(layout: &Layout, conjuncts: impl IntoIterator<Item = &'a Cond>) -> Self {
        let (mut words, mut rest) = (SmallVec::<[Bits; 1]>::new(), Vec::new());
        for part in conjuncts {
            let Some(bits) = as_bits(layout, part) else {
                rest.push(part.clone());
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
        Self { words, rest: Cond::and(rest) }
    }

    #[inline]
    pub fn holds(&self, layout: &Layout, state: &[u64]) -> bool {
        self.words.iter().all(|bits| bits.test(state))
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
