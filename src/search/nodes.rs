//! Every node ever pushed, and the best-cost map over them.
//!
//! A node is a record in one pool: its g, its parent and operator, then its packed state, so that
//! a duplicate check finds all it needs in one cache line. Records never change their path: a
//! cheaper path makes a new node, which is what lets a timeline look back.
//!
//! The map is an open-addressing table of four bytes a slot. The low bits hold a node id plus
//! one, and the bits that ids do not need yet hold part of the state's hash.

use super::memory::{prefer_huge_pages, prefetch};
use crate::ground::OperatorId;
use crate::model::id_type;
use crate::space::append;

id_type!(
    /// Nodes are numbered in the order of their pushes, from 0 for the start.
    NodeId
);

const FIRST_SLOTS: usize = 256;
const HEADER_WORDS: usize = 2;
const OPERATOR_BITS: u64 = (1 << 30) - 1;
const IN_MAP: u64 = 1 << 30;
const CLOSED: u64 = 1 << 31;

pub struct Nodes {
    pool: Vec<u64>,
    len: usize,
    record_words: usize,
    key_words: usize,
    table: Vec<u32>,
}

/// The result of looking a state up: where it belongs in the map, and the node that is there.
#[derive(Clone, Copy)]
pub struct Lookup {
    slot: usize,
    tag: u32,
    pub known: Option<NodeId>,
}

#[derive(Debug)]
pub struct OutOfMemory;

impl Nodes {
    pub(super) fn new(state_words: usize, key_words: usize) -> Self {
        let record_words = HEADER_WORDS + state_words;
        let pool = Vec::with_capacity(FIRST_SLOTS * record_words);
        Self { pool, len: 0, record_words, key_words, table: vec![0; FIRST_SLOTS] }
    }

    /// Keeps the buffers, for the next search.
    pub(super) fn clear(&mut self) {
        self.table.truncate(FIRST_SLOTS);
        self.table.fill(0);
        self.pool.clear();
        self.len = 0;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn at(&self, node: NodeId) -> usize {
        node.index() * self.record_words
    }

    #[inline(always)]
    pub fn g(&self, node: NodeId) -> f64 {
        f64::from_bits(self.pool[self.at(node)])
    }

    #[inline(always)]
    pub fn state(&self, node: NodeId) -> &[u64] {
        &self.pool[self.at(node)..][HEADER_WORDS..self.record_words]
    }

    #[inline(always)]
    fn links(&self, node: NodeId) -> u64 {
        self.pool[self.at(node) + 1]
    }

    /// The node that this one came from, and by which operator. The start has neither.
    pub fn parent(&self, node: NodeId) -> Option<(NodeId, OperatorId)> {
        let links = self.links(node);
        (node.0 > 0)
            .then_some((NodeId((links >> 32) as u32), OperatorId((links & OPERATOR_BITS) as u32)))
    }

    /// The steps from the start: each operator with the node that it led to.
    pub fn path(&self, mut node: NodeId) -> Vec<(OperatorId, NodeId)> {
        let mut steps = Vec::new();
        while let Some((parent, operator)) = self.parent(node) {
            steps.push((operator, std::mem::replace(&mut node, parent)));
        }
        steps.reverse();
        steps
    }

    /// The node that the best-cost map holds for a state.
    pub fn best(&self, state: &[u64]) -> Option<NodeId> {
        self.look_up(state, self.hash(state)).known
    }

    #[inline(always)]
    pub(super) fn is_in_map(&self, node: NodeId) -> bool {
        self.links(node) & IN_MAP != 0
    }

    #[inline(always)]
    pub(super) fn is_closed(&self, node: NodeId) -> bool {
        self.links(node) & CLOSED != 0
    }

    #[inline(always)]
    fn links_mut(&mut self, node: NodeId) -> &mut u64 {
        let at = self.at(node) + 1;
        &mut self.pool[at]
    }

    pub(super) fn close(&mut self, node: NodeId) {
        *self.links_mut(node) |= CLOSED;
    }

    #[inline(always)]
    pub(super) fn add(
        &mut self,
        state: &[u64],
        g: f64,
        parent: NodeId,
        operator: OperatorId,
    ) -> NodeId {
        self.pool.extend([g.to_bits(), u64::from(parent.0) << 32 | u64::from(operator.0)]);
        append(&mut self.pool, state);
        self.len += 1;
        NodeId::new(self.len - 1)
    }

    /// Points the map at `node`. Nothing may have been recorded since the look-up.
    #[inline(always)]
    pub(super) fn record(&mut self, lookup: Lookup, node: NodeId) {
        if let Some(superseded) = lookup.known {
            *self.links_mut(superseded) &= !IN_MAP;
        }
        *self.links_mut(node) |= IN_MAP;
        self.table[lookup.slot] = lookup.tag | (node.0 + 1);
    }

    #[inline(always)]
    pub(super) fn hash(&self, state: &[u64]) -> u64 {
        let mix = |hash: u64, word: u64| {
            let wide = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (wide >> 64) as u64 ^ wide as u64
        };
        let folded = match state[..self.key_words] {
            [only] => mix(0x243f_6a88_85a3_08d3, only),
            ref key => key.iter().copied().fold(0x243f_6a88_85a3_08d3, mix),
        };
        mix(folded, 0)
    }

    /// The first slot to try, and the tag.
    #[inline(always)]
    fn home(&self, hash: u64) -> (usize, u32) {
        let mask = self.table.len() - 1;
        (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32))
    }

    #[inline(always)]
    pub(super) fn look_up(&self, state: &[u64], hash: u64) -> Lookup {
        let mask = self.table.len() - 1;
        let (mut slot, tag) = self.home(hash);
        loop {
            let entry = self.table[slot];
            if entry == 0 {
                return Lookup { slot, tag, known: None };
            }
            if (entry ^ tag) as usize <= mask {
                let node = NodeId((entry ^ tag) - 1);
                let key = &self.pool[self.at(node) + HEADER_WORDS..][..self.key_words];
                if key.iter().zip(state).all(|(a, b)| a == b) {
                    return Lookup { slot, tag, known: Some(node) };
                }
            }
            slot = (slot + 1) & mask;
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_node(&self, node: NodeId) {
        prefetch(&self.pool[self.at(node)]);
        prefetch(&self.pool[self.at(node) + self.record_words - 1]);
    }

    /// Hashes a batch of states, and overlaps the cache misses that looking them up will take:
    /// first their slots, then the records that those point to.
    #[inline]
    pub(super) fn prepare<'a>(
        &self,
        states: impl Iterator<Item = &'a [u64]>,
        hashes: &mut Vec<u64>,
    ) {
        hashes.clear();
        hashes.extend(
            states
                .map(|state| self.hash(state))
                .inspect(|&hash| prefetch(&self.table[self.home(hash).0])),
        );
        let mask = self.table.len() as u32 - 1;
        for &hash in hashes.iter() {
            let (slot, tag) = self.home(hash);
            let entry = self.table[slot] ^ tag;
            let id = if entry <= mask { entry.saturating_sub(1) } else { 0 };
            self.prefetch_node(NodeId(id));
        }
    }

    /// Makes sure that `count` more nodes fit.
    #[inline]
    pub(super) fn make_room(&mut self, count: usize) -> Result<(), OutOfMemory> {
        let needed = self.len + count;
        if needed * self.record_words > self.pool.capacity() || needed > self.table.len() / 4 * 3 {
            self.grow(needed)?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<(), OutOfMemory> {
        let slots = (needed * 4 / 3 + 1).next_power_of_two().max(self.table.len());
        if slots > 1 << 31 {
            return Err(OutOfMemory);
        }
        let pool_words = (slots / 4 * 3).max(needed) * self.record_words;
        self.pool.try_reserve_exact(pool_words - self.pool.len()).map_err(|_| OutOfMemory)?;
        prefer_huge_pages(&mut self.pool);
        if slots > self.table.len() {
            // The new table is touched only once the old one is freed, which keeps the peak low.
            let mut table = Vec::new();
            table.try_reserve_exact(slots).map_err(|_| OutOfMemory)?;
            prefer_huge_pages(&mut table);
            self.table = table;
            self.table.resize(slots, 0);
            self.refill_table();
        }
        Ok(())
    }

    fn refill_table(&mut self) {
        const BATCH: usize = 32;
        let mask = self.table.len() - 1;
        let mut homes = Vec::with_capacity(BATCH);
        for first in (0..self.len).step_by(BATCH) {
            let batch = (first..self.len.min(first + BATCH)).map(NodeId::new);
            for node in batch.filter(|&node| self.is_in_map(node)) {
                let (slot, tag) = self.home(self.hash(self.state(node)));
                prefetch(&self.table[slot]);
                homes.push((slot, tag | (node.0 + 1)));
            }
            for (mut slot, entry) in homes.drain(..) {
                while self.table[slot] != 0 {
                    slot = (slot + 1) & mask;
                }
                self.table[slot] = entry;
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.pool[..]) + size_of_val(&self.table[..])
    }
}
