//! Finds the operators whose word tests a state passes, 64 at a time.
//!
//! For each block of 64 operators and each few bits of the state that they test, a table says
//! which operators accept each value of those bits. The answers are and-ed together. Unlike a
//! decision tree this hardly branches, and it yields the operators already in order.
//!
//! That still visits every block. So where many operators each want their own value of a large
//! variable, as the moves of a maze do, they are looked up by that value instead.

use crate::sort::StableSort;
use std::collections::BTreeMap;
use std::ops::Range;

use smallvec::SmallVec;

use super::guard::Guard;
use super::layout::Layout;
use super::value_index::ValueIndex;

#[derive(Debug)]
pub struct Applicable {
    by_value: Vec<ValueIndex>,
    /// The positions of the guards that are left to the blocks.
    in_blocks: Vec<u32>,
    blocks: Vec<OperatorBlock>,
    windows: Vec<Window>,
    tables: Vec<u64>,
    window_bits: u32,
}

#[derive(Debug)]
struct OperatorBlock {
    members: u64,
    windows: Range<u32>,
}

#[derive(Debug)]
struct Window {
    word: u32,
    shift: u32,
    table: u32,
}

/// For each bit of a word, the operators that require it clear and those that require it set.
type BitTests = [[u64; 2]; 64];

impl Applicable {
    pub fn new(layout: &Layout, guards: &[&Guard]) -> Self {
        let (by_value, in_blocks) = ValueIndex::split(layout, guards);
        let guards: Vec<_> = in_blocks.iter().map(|&position| guards[position as usize]).collect();
        // Wide windows mean fewer look-ups, as long as their tables stay in the cache.
        let window_bits = if guards.len() <= 2048 { 8 } else { 5 };
        let (blocks, windows, tables) = Default::default();
        let mut index = Self { by_value, in_blocks, blocks, windows, tables, window_bits };
        guards.chunks(64).for_each(|block| index.add_block(block));
        index
    }

    fn add_block(&mut self, guards: &[&Guard]) {
        let mut bit_tests = BTreeMap::<u32, BitTests>::new();
        for (member, guard) in guards.iter().enumerate() {
            for test in &guard.words {
                let bit_tests = bit_tests.entry(test.word).or_insert([[0; 2]; 64]);
                ones(test.mask).for_each(|bit| {
                    bit_tests[bit][(test.value >> bit & 1) as usize] |= 1 << member
                });
            }
        }
        let mut windows = Vec::new();
        for (&word, bit_tests) in &bit_tests {
            let mut from = 0;
            while let Some(shift) = (from..64).find(|&bit| bit_tests[bit] != [0, 0]) {
                from = shift + self.window_bits as usize;
                let table = self.tables.len();
                self.add_table(&bit_tests[shift..]);
                let passes: u32 = self.tables[table..].iter().map(|set| set.count_ones()).sum();
                windows.push((passes, Window { word, shift: shift as u32, table: table as u32 }));
            }
        }
        // The strictest first, so that a block with nothing applicable is left early.
        windows.stable_sort_by_key(|(passes, _)| *passes);
        let first = self.windows.len() as u32;
        self.windows.extend(windows.into_iter().map(|(_, window)| window));
        let members = u64::MAX >> (64 - guards.len());
        self.blocks.push(OperatorBlock { members, windows: first..self.windows.len() as u32 });
    }

    /// Doubles a table once for each bit of its window.
    fn add_table(&mut self, bit_tests: &[[u64; 2]]) {
        let start = self.tables.len();
        self.tables.push(u64::MAX);
        for bit in 0..self.window_bits as usize {
            let [need_clear, need_set] = bit_tests.get(bit).copied().unwrap_or_default();
            self.tables.extend_from_within(start..);
            let (clear, set) = self.tables[start..].split_at_mut(1 << bit);
            clear.iter_mut().for_each(|accepting| *accepting &= !need_set);
            set.iter_mut().for_each(|accepting| *accepting &= !need_clear);
        }
    }

    /// Visits the positions of the guards whose word tests pass, in rising order.
    #[inline(always)]
    pub fn for_each(&self, state: &[u64], mut visit: impl FnMut(usize)) {
        if self.by_value.is_empty() {
            return self.for_each_in_blocks(state, visit);
        }
        for &position in &self.passing(state) {
            visit(position as usize);
        }
    }

    #[inline(never)]
    fn passing(&self, state: &[u64]) -> SmallVec<[u32; 32]> {
        let mut passing = SmallVec::new();
        self.for_each_in_blocks(state, |at| passing.push(self.in_blocks[at]));
        self.by_value.iter().for_each(|index| passing.extend(index.passing(state)));
        passing.sort_unstable();
        passing
    }

    #[inline(always)]
    fn for_each_in_blocks(&self, state: &[u64], mut visit: impl FnMut(usize)) {
        let window_mask = (1 << self.window_bits) - 1;
        for (number, block) in self.blocks.iter().enumerate() {
            let mut passing = block.members;
            for window in &self.windows[block.windows.start as usize..block.windows.end as usize] {
                let value = state[window.word as usize] >> window.shift & window_mask;
                passing &= self.tables[window.table as usize + value as usize];
                if passing == 0 {
                    break;
                }
            }
            for member in ones(passing) {
                visit(number * 64 + member);
            }
        }
    }
}

/// The positions of the set bits, from the lowest.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
