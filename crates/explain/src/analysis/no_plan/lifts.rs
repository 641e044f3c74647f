//! The cause that a search confirms: lifting it, with every invariant kept, gives a plan.

use super::{lost, one_way};
use crate::analysis::Cause;
use crate::analysis::repairs::Trials;
use crate::ground::Grounding;
use crate::model::{SymbolId, Variable};

/// The lifts get this part of the work that repairs may take.
const BUDGET_PARTS: usize = 2;

pub struct TestedCause {
    pub sentences: Vec<Cause>,
    /// What it is about.
    pub variable: Variable,
}

/// For a goal that is out of reach even if nothing is deleted, so that nothing was lost.
pub fn of_unreachable_goal(ground: &Grounding) -> Option<TestedCause> {
    let trials = &mut Trials::new(ground, BUDGET_PARTS)?;
    [true, false]
        .into_iter()
        .find_map(|is_two_way| one_way::cause(&ground.task, is_two_way, trials))
}

/// For a search that ran out of states. The `suspects` are tried before other symbols.
pub fn of_dead_end(ground: &Grounding, suspects: &[SymbolId]) -> Option<TestedCause> {
    let trials = &mut Trials::new(ground, BUDGET_PARTS)?;
    one_way::cause(&ground.task, true, trials)
        .or_else(|| lost::cause(ground, suspects, trials))
        .or_else(|| one_way::cause(&ground.task, false, trials))
}
