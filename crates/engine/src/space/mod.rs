//! State spaces: what a search explores.
//!
//! A state is a few machine words. Its leading *key* words say which state it is; the rest
//! hold derived facts and, under buckets, the exact numbers.

mod applicable;
mod atoms;
mod axioms;
mod backward;
mod cost_overrides;
mod covering;
pub mod factored;
mod finite_domain;
mod forward;
mod graph;
mod guard;
mod layout;
mod mutexes;
mod precision;
mod projection;
mod rounding;
mod stubborn;
#[cfg(test)]
mod tests;
pub mod timed;
mod transitions;
mod two_way;
mod value_index;
mod walk;

pub use atoms::Atoms;
pub use backward::{BackwardSpace, Condition};
pub use cost_overrides::CostOverrides;
pub use covering::Covering;
pub use finite_domain::FdVariable;
pub use forward::ForwardSpace;
pub use graph::StateGraph;
pub use layout::{Bits, StateValues};
pub use rounding::Doubt;
pub use stubborn::StubbornSets;
pub use two_way::TwoWaySpace;
pub use walk::{Grid, Position};
pub use {layout::Layout, mutexes::groups as mutex_groups};

use crate::ground::OperatorId;
use crate::limits::GaveUp;
use crate::source::Error;

pub trait Space: Send + Sync {
    fn start(&self) -> &[u64];

    /// Where a bidirectional search begins its other side.
    fn far_roots(&self) -> &[Vec<u64>] {
        &[]
    }

    /// How many leading words identify a state.
    fn key_words(&self) -> usize;

    /// Set if each state is a square of a terrain.
    fn grid(&self) -> Option<Grid> {
        None
    }

    /// False if states that differ can share a key, as under buckets.
    fn is_exact(&self) -> bool {
        true
    }

    fn is_goal(&self, state: &[u64]) -> bool;

    /// Replaces the contents of `successors`, trying the operators in order.
    fn successors(&self, state: &[u64], successors: &mut Successors) -> Result<(), Error>;

    /// An error if some successor has a negative cost, even one that is a reward.
    fn refuse_negative_costs(&self, _successors: &Successors) -> Result<(), Error> {
        Ok(())
    }

    /// What ends work that cannot do without the step that a doubt has left out.
    fn undecided(&self, _doubt: Doubt) -> GaveUp {
        GaveUp::Rounding("a number".into())
    }

    /// Fills in the words of a successor that follow from its key. Duplicates skip this.
    fn complete(&self, _state: &mut [u64]) {}

    /// The alphabetical rank of a state's name, or else of the operator that led to it.
    fn name_rank(&self, state: &[u64], via: OperatorId) -> f64;

    /// The memory that grows with the states that it has made.
    fn bytes(&self) -> usize {
        0
    }

    /// What novelty is counted over. Only states have any.
    fn atoms(&self) -> Atoms {
        Atoms::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub operator: OperatorId,
    pub cost: f64,
}

/// The successors of one state, side by side in a buffer that is used again and again.
#[derive(Clone, Debug, Default)]
pub struct Successors {
    width: usize,
    words: Vec<u64>,
    edges: Vec<Edge>,
    /// The operators whose precondition held, but whose cost or effect came out undefined.
    undefined: Vec<OperatorId>,
    /// Set if a step was left out, or the state was not taken for a goal, because of rounding.
    pub doubt: Option<Doubt>,
}

impl Successors {
    pub fn reset(&mut self, width: usize) {
        self.width = width;
        self.words.clear();
        self.edges.clear();
        self.undefined.clear();
        self.doubt = None;
    }

    /// Adds a copy of `parent`, to be changed in place.
    #[inline(always)]
    pub fn push(&mut self, edge: Edge, parent: &[u64]) -> &mut [u64] {
        let start = self.words.len();
        self.edges.push(edge);
        append(&mut self.words, parent);
        &mut self.words[start..]
    }

    /// Takes back the last successor.
    pub fn pop(&mut self) {
        self.edges.pop();
        self.words.truncate(self.edges.len() * self.width);
    }

    /// Keeps the successors that pass a test, which may change them.
    fn retain(&mut self, mut keep: impl FnMut(&mut Edge, &mut [u64]) -> bool) {
        let (width, mut kept) = (self.width, 0);
        for at in 0..self.edges.len() {
            if keep(&mut self.edges[at], &mut self.words[at * width..][..width]) {
                self.edges[kept] = self.edges[at];
                self.words.copy_within(at * width..(at + 1) * width, kept * width);
                kept += 1;
            }
        }
        self.edges.truncate(kept);
        self.words.truncate(kept * width);
    }

    #[allow(clippy::len_without_is_empty, reason = "an expansion only ever counts them")]
    pub fn len(&self) -> usize {
        self.edges.len()
    }

    pub fn states(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.width)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Edge, &[u64])> {
        self.edges.iter().copied().zip(self.words.chunks_exact(self.width))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Edge, &mut [u64])> {
        self.edges.iter().copied().zip(self.words.chunks_exact_mut(self.width))
    }
}

/// Most states are a few words, which a call to `memcpy` would take longer to copy.
#[inline(always)]
pub fn append(words: &mut Vec<u64>, state: &[u64]) {
    match *state {
        [only] => words.push(only),
        [first, second] => words.extend([first, second]),
        [first, second, third] => words.extend([first, second, third]),
        [first, second, third, fourth] => words.extend([first, second, third, fourth]),
        _ => words.extend_from_slice(state),
    }
}
