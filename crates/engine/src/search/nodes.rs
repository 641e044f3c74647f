//! Every node ever pushed, and the best-cost map over them.
//!
//! A node never changes its path: a cheaper path makes a new node, which is what lets a timeline
//! look back.
//!
//! The map is an open-addressing table of four bytes a slot. The low bits hold a node id plus
//! one, and the bits that ids do not need yet hold part of the state's hash. On a terrain the hash
//! is the number of the cell, so none collide, and neighbours share a cache line.

use super::memory::{prefer_huge_pages, prefetch};
use super::pool::{NodeFlag, Path, Pool};
use crate::ground::OperatorId;
use crate::model::id_type;
use crate::space::Grid;

id_type!(
    /// Nodes are numbered in the order of their pushes, from 0 for the start.
    NodeId
);

const FIRST_SLOTS: usize = 256;

/// On a terrain, every cell has a slot from the start.
fn first_slots(grid: Option<Grid>) -> usize {
    grid.map_or(0, Grid::cells).next_power_of_two().max(FIRST_SLOTS)
}

pub struct Nodes {
    pool: Pool,
    key_words: usize,
    table: Vec<u32>,
    grid: Option<Grid>,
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
    pub(super) fn new(state_words: usize, key_words: usize, grid: Option<Grid>) -> Self {
        Self { pool: Pool::new(state_words), key_words, table: vec![0; first_slots(grid)], grid }
    }

    /// Keeps the buffers, for the next search.
    pub(super) fn clear(&mut self) {
        // Filling a new table would touch every page of it.
        if self.len() == 0 {
            return;
        }
        self.table.truncate(first_slots(self.grid));
        self.table.fill(0);
        self.pool.clear();
    }

    /// Frees the newest nodes, none of which may be in the map.
    pub(super) fn truncate(&mut self, len: usize) {
        self.pool.truncate(len);
    }

    #[allow(clippy::len_without_is_empty, reason = "a search only ever counts them")]
    pub fn len(&self) -> usize {
        self.pool.len()
    }

    #[inline(always)]
    pub fn g(&self, node: NodeId) -> f64 {
        self.pool.g(node)
    }

    pub(super) fn set_g(&mut self, node: NodeId, g: f64) {
        self.pool.set_g(node, g);
    }

    #[inline(always)]
    pub fn state(&self, node: NodeId) -> &[u64] {
        self.pool.state(node)
    }

    /// The node that this one came from, and by which operator. The start, in any round, has neither.
    pub fn parent(&self, node: NodeId) -> Option<(NodeId, OperatorId)> {
        let Path { parent, operator, .. } = self.pool.path(node);
        (parent != node).then_some((parent, operator))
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

    /// A node, then its parent, and so on back to the start.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| Some(self.parent(node)?.0))
    }

    /// The node that has a state, on the path that ends at `last`.
    pub fn on_path(&self, last: NodeId, state: &[u64]) -> Option<NodeId> {
        let key = &state[..self.key_words];
        self.ancestry(last).find(|&node| key.iter().zip(self.state(node)).all(|(a, b)| a == b))
    }

    /// The node that the best-cost map holds for a state.
    pub fn best(&self, state: &[u64]) -> Option<NodeId> {
        self.look_up(state, self.hash(state)).known
    }

    #[inline(always)]
    pub(super) fn is_in_map(&self, node: NodeId) -> bool {
        self.pool.has(node, NodeFlag::InMap)
    }

    #[inline(always)]
    pub fn is_closed(&self, node: NodeId) -> bool {
        self.pool.has(node, NodeFlag::Closed)
    }

    pub(super) fn close(&mut self, node: NodeId) {
        self.pool.toggle(node, NodeFlag::Closed);
    }

    pub(super) fn unclose(&mut self, node: NodeId) {
        if self.is_closed(node) {
            self.pool.toggle(node, NodeFlag::Closed);
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, state: &[u64], path: Path) -> NodeId {
        self.pool.add(state, path)
    }

    /// Points the map at `node`. Nothing may have been recorded since the look-up.
    #[inline(always)]
    pub(super) fn record(&mut self, lookup: Lookup, node: NodeId) {
        if let Some(superseded) = lookup.known {
            self.pool.toggle(superseded, NodeFlag::InMap);
        }
        self.pool.toggle(node, NodeFlag::InMap);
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
            [x, y] if let Some(grid) = self.grid => return grid.cell([x, y]),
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
                let key = &self.state(node)[..self.key_words];
                if key.iter().zip(state).all(|(a, b)| a == b) {
                    return Lookup { slot, tag, known: Some(node) };
                }
            }
            slot = (slot + 1) & mask;
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_node(&self, node: NodeId) {
        self.pool.prefetch(node);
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
        if let Some(grid) = self.grid {
            return hashes.extend(states.map(|state| grid.cell([state[0], state[1]])));
        }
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
        let needed = self.len() + count;
        if !self.pool.has_room_for(needed) || needed > self.table.len() / 4 * 3 {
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
        // A terrain's table is large from the start, however few nodes are made.
        let nodes = (slots / 4 * 3).clamp(needed, 2 * needed + (1 << 17));
        self.pool.reserve_for(nodes).map_err(|_| OutOfMemory)?;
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
        for first in (0..self.len()).step_by(BATCH) {
            let batch = (first..self.len().min(first + BATCH)).map(NodeId::new);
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
        self.pool.bytes() + size_of_val(&self.table[..])
    }
}
