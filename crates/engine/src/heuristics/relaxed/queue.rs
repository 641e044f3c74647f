//! A priority queue of propositions: buckets for small whole costs, and a heap for the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 1024;

#[derive(Clone, Debug)]
pub struct Queue {
    /// Empty unless every cost is a whole number.
    buckets: Vec<Vec<u32>>,
    in_buckets: usize,
    lowest: usize,
    /// Costs are never negative, so their bits sort as they do.
    heap: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Queue {
    pub fn new(costs_are_whole: bool) -> Self {
        let buckets = vec![Vec::new(); if costs_are_whole { BUCKETS } else { 0 }];
        Self { buckets, in_buckets: 0, lowest: BUCKETS, heap: BinaryHeap::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, cost: f64, prop: u32) {
        let bucket = cost as u32 as usize;
        if let Some(props) = self.buckets.get_mut(bucket) {
            props.push(prop);
            self.in_buckets += 1;
            self.lowest = self.lowest.min(bucket);
        } else {
            self.heap.push(Reverse((cost.to_bits(), prop)));
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, u32)> {
        if self.in_buckets == 0 {
            self.lowest = BUCKETS;
            return self.heap.pop().map(|Reverse((bits, prop))| (f64::from_bits(bits), prop));
        }
        self.in_buckets -= 1;
        loop {
            if let Some(prop) = self.buckets[self.lowest].pop() {
                return Some((f64::from(self.lowest as u32), prop));
            }
            self.lowest += 1;
        }
    }

    pub fn clear(&mut self) {
        self.heap.clear();
        while self.pop().is_some() {}
    }
}
