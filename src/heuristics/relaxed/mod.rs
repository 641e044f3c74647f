//! Heuristics that ignore deletes: once something has held, it holds for good.
//!
//! [`task`] reduces every feature of the language to propositions and steps between them, so the
//! algorithms here are the ones taught for STRIPS, with one addition: a step towards a numeric
//! condition may have to be repeated.

mod additive;
mod builder;
mod explore;
mod lists;
mod lmcut;
mod queue;
mod rounds;
mod task;

pub use additive::{Method, Relaxed};
pub use lmcut::LmCut;
