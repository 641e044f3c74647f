//! The statements that make a scenario a living agent, and give it a simulated world.
//!
//! Things, sensors and modes are read twice: early for their names, which any formula may use,
//! and later for their blocks, which may use any name.

pub mod agent_goal;
pub mod checklist;
pub mod events;
pub mod execution;
pub mod map;
pub mod sensor;
pub mod stages;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::import::refuse_beside_pddl;
use crate::goap::syntax::{Application, Formula, Line, formula};
use crate::goap::{Access, Checked, ScenarioReader, check_range, repeated};
use crate::model::{Role, Sort, Variable};

const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const SECONDS: RangeInclusive<f64> = 0.0..=1e9;
const CELLS: RangeInclusive<f64> = 1.0..=1000.0;

/// Clauses that add to one another. Any other may be given once in a block.
const REPEATABLE: [&str; 7] = ["when", "then", "if", "for", "varies", "removes", "spawns"];

/// Runs a step on each line of a block, with the one of `keywords` that it starts with.
fn clauses(
    reader: &mut ScenarioReader<'_>,
    block: &Line,
    (place, keywords): (&str, &[&'static str]),
    mut step: impl FnMut(&mut ScenarioReader<'_>, &str, &Line) -> Checked,
) -> Checked {
    refuse_beside_pddl(reader, block)?;
    let mut seen = FxHashMap::default();
    reader.each_line(block, |reader, clause| {
        let keyword = clause.keyword(keywords, place)?;
        match seen.insert(keyword, clause.start().clone()) {
            Some(earlier) if !REPEATABLE.contains(&keyword) => {
                Err(repeated(&format!("`{keyword}`"), clause.start(), Some(&earlier)).into())
            }
            _ => step(reader, keyword, clause),
        }
    })
}

impl ScenarioReader<'_> {
    fn number_in(&self, formula: &Formula, range: RangeInclusive<f64>) -> Checked<f64> {
        let value = self.scope(Access::Constants).constant(formula, Sort::Number)?;
        check_range(value, Some(range.into_inner()), &formula.span)?;
        Ok(value)
    }

    fn count(&self, formula: &Formula, range: RangeInclusive<f64>) -> Checked<u32> {
        let value = self.number_in(formula, range)?;
        if value.fract() != 0.0 {
            return formula.span.refuse("this must be a whole number", "leave out the fraction");
        }
        Ok(value as u32)
    }

    /// The number that is all the rest of a clause.
    fn clause_number(&self, clause: &Line, range: RangeInclusive<f64>) -> Checked<f64> {
        self.number_in(&clause.rest(formula())?, range)
    }

    fn clause_count(&self, clause: &Line, range: RangeInclusive<f64>) -> Checked<u32> {
        self.count(&clause.rest(formula())?, range)
    }

    /// One numeric variable, such as `hp` or `fuel(truck)`, that is to have noise on it.
    fn noisy_variable(&self, target: &Application) -> Checked<Variable> {
        let mut scope = self.scope(Access::Constants);
        let (symbol, args) = scope.target(target)?;
        let declared = &self.task.symbols[symbol];
        if (declared.sort, declared.role) != (Sort::Number, Role::State) {
            let message = format!("`{}` cannot have noise on it", declared.name);
            return target.name.span.refuse(message, "name a numeric `var`");
        }
        scope.ground_variable(symbol, &args)
    }
}
