//! Drops what cannot affect the goal, working back from it through effects and conditions.
//!
//! An enumeration is kept or dropped whole, so a road that leads nowhere is still explored.

use super::{
    Cond, FactId, Grounding, NumberId, OperatorId, PerVariable, Read, RelevanceWalk, Wanted,
};
use crate::model::{Role, SymbolId};

/// The part of a ground task that one search works with. Ids keep their meaning.
#[derive(Clone, Debug)]
pub struct Relevant {
    pub variables: PerVariable<bool>,
    /// In rising order.
    pub operators: Vec<OperatorId>,
}

impl Relevant {
    /// What the goals depend on, along with `also` and all that it depends on.
    pub fn to(ground: &Grounding, goals: &[Cond], also: &[Read]) -> Self {
        let mut variables = also.to_vec();
        if !goals.contains(&Cond::FALSE) {
            goals.iter().for_each(|goal| goal.visit_reads(&mut |read| variables.push(read)));
        }
        // Without repeats, an idle action may be needed just to stand between two others. One
        // that might cost less than nothing has to be met to be reported.
        Self::closure(ground, variables, |id| {
            ground.task.no_repeats || ground.may_cost_less_than_zero(id)
        })
    }

    /// Every operator, and every variable that can change and is not a tally.
    pub fn everything(ground: &Grounding) -> Self {
        let Grounding { task, variables, bounds, .. } = ground;
        let is_state = |symbol: SymbolId| task.symbols[symbol].role != Role::Tally;
        let facts = FactId::all(variables.facts.len()).filter(|&id| {
            bounds.fixed(id).is_none() && is_state(variables.facts[id].variable.symbol)
        });
        let numbers = NumberId::all(variables.numbers.len())
            .filter(|&id| is_state(variables.numbers[id].symbol));
        Self::closure(ground, facts.map(Read::Fact).chain(numbers.map(Read::Number)), |_| true)
    }

    /// Some variables and operators, with all that they depend on.
    fn closure(
        ground: &Grounding,
        seeds: impl IntoIterator<Item = Read>,
        is_seed: impl Fn(OperatorId) -> bool,
    ) -> Self {
        let (mut walk, mut variables) =
            (RelevanceWalk::new(ground), ground.variables.per_variable(false));
        let mut is_kept = vec![false; ground.operators.len()];
        let mut keep = |id: OperatorId, walk: &mut RelevanceWalk<'_>| {
            if !std::mem::replace(&mut is_kept[id], true) {
                ground.operators[id].precondition.visit_reads(&mut |read| walk.want_change(read));
                ground.visit_cost_and_definedness(id, &mut |read| walk.want_change(read));
            }
        };
        let all = || OperatorId::all(ground.operators.len());
        all().filter(|&id| is_seed(id)).for_each(|id| keep(id, &mut walk));
        seeds.into_iter().for_each(|variable| walk.want_change(variable));
        while let Some((Wanted::Change(variable), writers)) = walk.step() {
            let is_new = !std::mem::replace(&mut variables[variable], true);
            if is_new && let Read::Fact(fact) = variable {
                let others = ground.variables.other_values(fact);
                for other in others.filter(|&other| ground.bounds.can_be(other, true)) {
                    variables.facts[other] = true;
                    walk.want_change(Read::Fact(other));
                }
            }
            for (id, effect) in writers {
                effect.when.visit_reads(&mut |read| walk.want_change(read));
                for update in effect.updates.iter().filter(|u| Read::Number(u.target) == variable) {
                    update.value.visit_reads(&mut |read| walk.want_change(read));
                }
                keep(id, &mut walk);
            }
        }
        Self { variables, operators: all().filter(|&id| is_kept[id]).collect() }
    }
}
