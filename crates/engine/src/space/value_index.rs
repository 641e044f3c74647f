//! Finds guards by the value that they want of a large variable, such as a position in a maze.

use crate::sort::StableSort;
use rustc_hash::FxHashMap;

use super::guard::Guard;
use super::layout::{Bits, Layout};

/// Fewer guards than this are tested sooner a block at a time.
const MIN_GUARDS: usize = 512;
/// So are guards of which more than this many, on average, want the same value.
const MAX_SHARING: usize = 16;

/// The guards that test the same large fields of one word.
#[derive(Debug)]
pub struct ValueIndex {
    word: usize,
    mask: u64,
    /// For each value of the fields, its range of `tests`.
    ranges: FxHashMap<u64, (u32, u32)>,
    /// The position of each guard with its word tests, side by side.
    tests: Vec<(u32, Bits)>,
}

impl ValueIndex {
    /// The indices that are worth having, and the positions of the guards that none of them holds.
    pub fn split(layout: &Layout, guards: &[&Guard]) -> (Vec<Self>, Vec<u32>) {
        let mut groups = FxHashMap::<(u32, u64), Vec<(u64, u32)>>::default();
        for (position, guard) in (0..).zip(guards) {
            let large = guard.words.iter().map(|&test| layout.in_large_fields(test));
            let key = large.max_by_key(|test| test.mask.count_ones()).unwrap_or_default();
            groups.entry((key.word, key.mask)).or_default().push((key.value, position));
        }
        let mut groups = Vec::from_iter(groups);
        groups.stable_sort_by_key(|&(field, _)| field);
        let (mut indices, mut rest) = (Vec::new(), Vec::new());
        for ((word, mask), mut members) in groups {
            members.sort_unstable();
            let by_value = || members.chunk_by(|a, b| a.0 == b.0);
            if !(MIN_GUARDS..=by_value().count() * MAX_SHARING).contains(&members.len()) {
                rest.extend(members.iter().map(|&(_, position)| position));
                continue;
            }
            let (mut ranges, mut tests) = (FxHashMap::default(), Vec::new());
            for same in by_value() {
                let first = tests.len() as u32;
                for &(_, position) in same {
                    tests.extend(
                        guards[position as usize].words.iter().map(|&test| (position, test)),
                    );
                }
                ranges.insert(same[0].0, (first, tests.len() as u32));
            }
            indices.push(Self { word: word as usize, mask, ranges, tests });
        }
        rest.sort_unstable();
        (indices, rest)
    }

    /// The positions of the guards whose word tests a state passes.
    #[inline]
    pub fn passing(&self, state: &[u64]) -> impl Iterator<Item = u32> {
        let (first, end) =
            self.ranges.get(&(state[self.word] & self.mask)).copied().unwrap_or_default();
        let guards = self.tests[first as usize..end as usize].chunk_by(|a, b| a.0 == b.0);
        guards
            .filter(|tests| tests.iter().all(|(_, bits)| bits.test(state)))
            .map(|tests| tests[0].0)
    }
}
