//! Shows a search's nodes, whether they are states or subgoals.

mod columns;
mod demands;
mod states;
mod subgoals;

use std::ops::Range;

pub use states::StateFormatter;
pub use subgoals::SubgoalFormatter;

use super::{NearMiss, Phrase, Table};
use crate::ground::OperatorId;
use crate::model::{Expr, NodeProperty, World};

/// An operator on a path, and the cost so far after it.
pub type PathStep = (OperatorId, f64);

/// Turns the packed words of a node into text. Panes know nothing else of the space searched.
pub trait NodeFormatter: Send {
    /// The natural name of a state, such as its town.
    fn name(&self, state: &[u64]) -> Option<String>;

    /// A row for each state, with columns from which a screen can choose to tell them apart.
    fn contrast(&self, states: &[&[u64]]) -> Table;

    /// Why a filter or a breakpoint cannot be tested on this search's nodes, if it cannot.
    fn objection(&self, condition: &Expr) -> Option<String>;

    fn holds(&self, condition: &Expr, state: &[u64], meter: &dyn Fn(NodeProperty) -> f64) -> bool;

    /// Selects the node at the end of a path. The methods below describe that node.
    fn focus(&mut self, path: &[PathStep], state: &[u64]);

    /// Selects a state to which no path from the start is known.
    fn jump_to(&mut self, _state: &[u64]) {}

    /// Some rows of the plan table, where row `n` is the node `n` steps along the path.
    fn plan(&self, rows: Range<usize>) -> Table;

    /// The node in full, a line for each part, with what its last step changed marked.
    fn state(&self) -> Vec<Phrase>;

    /// What an operator that applies would change.
    fn effect(&self, operator: OperatorId) -> Phrase;

    /// The actions that are not among those `tried`, each with the reason.
    fn misses(&self, tried: &[OperatorId]) -> Vec<NearMiss>;

    /// The full state, if the node is one.
    fn world(&self) -> Option<&World>;

    /// What the last step changed in that state.
    fn last_deltas(&self) -> &[super::Delta] {
        &[]
    }
}
