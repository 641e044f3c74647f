//! A sorted list that is cheap both to edit and to read by rank.

use std::ops::Range;

/// Short enough that an edit moves little, long enough that finding a rank skips quickly.
const CHUNK: usize = 1024;

/// Holds only the items. Their order comes from a key that the caller supplies each time.
#[derive(Debug)]
pub struct RankedList<T> {
    /// None is empty.
    chunks: Vec<Vec<T>>,
    len: usize,
}

impl<T: Copy + PartialEq> RankedList<T> {
    pub fn new(sorted: &[T]) -> Self {
        Self { chunks: sorted.chunks(CHUNK).map(<[T]>::to_vec).collect(), len: sorted.len() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn read(&self, ranks: Range<usize>) -> impl Iterator<Item = T> {
        self.chunks.iter().flatten().skip(ranks.start).take(ranks.len()).copied()
    }

    pub fn rank<K: Ord>(&self, item: T, key: impl Fn(T) -> K) -> Option<usize> {
        let (chunk, at) = self.locate(item, key);
        let earlier: usize = self.chunks[..chunk].iter().map(Vec::len).sum();
        (self.chunks.get(chunk)?.get(at) == Some(&item)).then_some(earlier + at)
    }

    /// Adds or removes an item, unless it is already as wanted.
    pub fn set<K: Ord>(&mut self, item: T, is_member: bool, key: impl Fn(T) -> K) {
        let (index, at) = self.locate(item, key);
        if self.chunks.is_empty() {
            self.chunks.push(Vec::new());
        }
        let chunk = &mut self.chunks[index];
        match (chunk.get(at) == Some(&item), is_member) {
            (false, true) => {
                chunk.insert(at, item);
                self.len += 1;
            }
            (true, false) => {
                chunk.remove(at);
                self.len -= 1;
            }
            _ => {}
        }
        if chunk.is_empty() {
            self.chunks.remove(index);
        } else if chunk.len() == 2 * CHUNK {
            let upper = chunk.split_off(CHUNK);
            self.chunks.insert(index + 1, upper);
        }
    }

    /// The chunk, and the place in it, where an item is or would go.
    fn locate<K: Ord>(&self, item: T, key: impl Fn(T) -> K) -> (usize, usize) {
        let wanted = key(item);
        let index = self.chunks.partition_point(|chunk| key(chunk[0]) <= wanted).saturating_sub(1);
        let place = |chunk: &Vec<T>| chunk.partition_point(|&other| key(other) < wanted);
        (index, self.chunks.get(index).map_or(0, place))
    }
}

#[cfg(test)]
mod tests;
