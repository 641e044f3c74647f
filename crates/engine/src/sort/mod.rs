//! Stable sorting, compiled once. The standard library's is compiled again for each element type
//! and each closure, which adds up to a tenth of the program. Hot loops use `sort_unstable`.

use std::cmp::Ordering;

pub trait StableSort<T> {
    fn stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn stable_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.stable_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    fn stable_sort(&mut self)
    where
        T: Ord,
    {
        self.stable_sort_by(T::cmp);
    }
}

impl<T> StableSort<T> for [T] {
    fn stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in sorting_swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }
}

#[inline(never)]
fn sorting_swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    if (1..len).all(|at| compare(at - 1, at).is_le()) {
        return swaps;
    }
    let mut sources: Vec<_> = (0..len).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    // Walks each cycle of the permutation, marking the positions that it fills.
    for start in 0..len {
        let mut at = start;
        while sources[at] != start {
            swaps.push((at, sources[at]));
            let filled = at;
            at = std::mem::replace(&mut sources[filled], filled);
        }
        sources[at] = at;
    }
    swaps
}

#[cfg(test)]
mod tests;
