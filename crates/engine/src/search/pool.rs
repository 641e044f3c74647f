//! Nodes as records in one buffer: a header, then the packed state, so that a duplicate check finds
//! all it needs in one cache line.
//!
//! The header is one word while costs are small whole numbers and operators are few, as in most
//! large searches. The first node that does not fit gives every record a second word, for g.

use std::collections::TryReserveError;

use super::NodeId;
use super::memory::{prefer_huge_pages, prefetch};
use crate::ground::OperatorId;
use crate::space::append;

/// The first word holds the parent in its upper half, then two flags, then 30 bits for the
/// operator or, in a short header, for g and the operator together.
const PAYLOAD: u64 = (1 << 30) - 1;
const SHORT_OPERATOR_BITS: u32 = 16;
const SHORT_OPERATOR: u64 = (1 << SHORT_OPERATOR_BITS) - 1;
const SHORT_G: u64 = PAYLOAD >> SHORT_OPERATOR_BITS;

#[derive(Clone, Copy)]
#[repr(u64)]
pub enum NodeFlag {
    InMap = 1 << 30,
    Closed = 1 << 31,
}

/// A node's parent, the operator that led from it, and g. A root is its own parent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Path {
    pub parent: NodeId,
    pub operator: OperatorId,
    pub g: f64,
}

pub struct Pool {
    words: Vec<u64>,
    len: usize,
    header_words: usize,
    record_words: usize,
}

impl Pool {
    pub fn new(state_words: usize) -> Self {
        Self { words: Vec::new(), len: 0, header_words: 1, record_words: 1 + state_words }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.len = 0;
    }

    pub fn truncate(&mut self, len: usize) {
        self.words.truncate(len * self.record_words);
        self.len = len;
    }

    #[inline(always)]
    fn at(&self, node: NodeId) -> usize {
        node.index() * self.record_words
    }

    #[inline(always)]
    fn is_short(&self) -> bool {
        self.header_words == 1
    }

    #[inline(always)]
    pub fn g(&self, node: NodeId) -> f64 {
        match self.is_short() {
            true => short_g(self.words[self.at(node)]),
            false => f64::from_bits(self.words[self.at(node) + 1]),
        }
    }

    pub fn set_g(&mut self, node: NodeId, g: f64) {
        if self.is_short() {
            self.lengthen_headers();
        }
        let at = self.at(node);
        self.words[at + 1] = g.to_bits();
    }

    pub fn path(&self, node: NodeId) -> Path {
        let header = self.words[self.at(node)];
        let operator = header & if self.is_short() { SHORT_OPERATOR } else { PAYLOAD };
        Path {
            parent: NodeId((header >> 32) as u32),
            operator: OperatorId(operator as u32),
            g: self.g(node),
        }
    }

    #[inline(always)]
    pub fn state(&self, node: NodeId) -> &[u64] {
        &self.words[self.at(node)..][self.header_words..self.record_words]
    }

    #[inline(always)]
    pub fn has(&self, node: NodeId, mark: NodeFlag) -> bool {
        self.words[self.at(node)] & mark as u64 != 0
    }

    #[inline(always)]
    pub fn toggle(&mut self, node: NodeId, mark: NodeFlag) {
        let at = self.at(node);
        self.words[at] ^= mark as u64;
    }

    #[inline(always)]
    pub fn prefetch(&self, node: NodeId) {
        prefetch(&self.words[self.at(node)]);
        prefetch(&self.words[self.at(node) + self.record_words - 1]);
    }

    #[inline(always)]
    pub fn add(&mut self, state: &[u64], path: Path) -> NodeId {
        let header = u64::from(path.parent.0) << 32 | u64::from(path.operator.0);
        let g = u64::from(path.g as u16) & SHORT_G;
        if self.is_short() && g as f64 == path.g && u64::from(path.operator.0) <= SHORT_OPERATOR {
            self.words.push(header | g << SHORT_OPERATOR_BITS);
        } else {
            if self.is_short() {
                self.lengthen_headers();
            }
            self.words.extend([header, path.g.to_bits()]);
        }
        append(&mut self.words, state);
        self.len += 1;
        NodeId::new(self.len - 1)
    }

    /// Moves the records apart in place, the last one first.
    #[cold]
    fn lengthen_headers(&mut self) {
        let (short, long) = (self.record_words, self.record_words + 1);
        self.words.resize(self.len * long, 0);
        for node in (0..self.len).rev() {
            let header = self.words[node * short];
            self.words.copy_within(node * short + 1..(node + 1) * short, node * long + 2);
            self.words[node * long] = header & !(SHORT_G << SHORT_OPERATOR_BITS);
            self.words[node * long + 1] = short_g(header).to_bits();
        }
        (self.header_words, self.record_words) = (2, long);
    }

    /// Whether this many nodes fit, even if their headers must be lengthened.
    #[inline(always)]
    pub fn has_room_for(&self, nodes: usize) -> bool {
        self.longest(nodes) <= self.words.capacity()
    }

    /// Memory that is reserved costs nothing until it is written.
    pub fn reserve_for(&mut self, nodes: usize) -> Result<(), TryReserveError> {
        self.words.try_reserve_exact(self.longest(nodes) - self.words.len())?;
        prefer_huge_pages(&mut self.words);
        Ok(())
    }

    #[inline(always)]
    fn longest(&self, nodes: usize) -> usize {
        nodes * (self.record_words + usize::from(self.is_short()))
    }
}

#[inline(always)]
fn short_g(header: u64) -> f64 {
    f64::from((header >> SHORT_OPERATOR_BITS & SHORT_G) as u32)
}

#[cfg(test)]
mod tests;
