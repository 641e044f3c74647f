//! The finite-domain view of a task (Helmert, 2009): variables that each hold one of several facts.

use super::mutexes;
use crate::ground::{Cond, FactId, Grounding, Relevant, Starts};
use crate::sort::StableSort;

/// A mutex group, an enumeration, or a lone fact. No reachable state holds two of its facts.
#[derive(Clone, Debug)]
pub struct FdVariable {
    pub facts: Vec<FactId>,
    /// Whether it has one more value, "none of those".
    pub can_be_none: bool,
    /// Whether it is a lone fact of a mutex group, whose other facts went to other variables.
    pub is_remainder: bool,
}

impl FdVariable {
    /// Variables that cover every relevant fact that is not derived, in the order of their first
    /// facts. Mutex groups hold from the task's own start, so a grounding for any start has none.
    pub fn all(ground: &Grounding, kept: &Relevant) -> Vec<Self> {
        Self::cover(ground, kept, ground.starts == Starts::Given, &|_| false)
    }

    /// A cover that prefers groups whose facts have one first argument, as people do: where a
    /// block is, and not what is on it.
    pub fn by_subject(ground: &Grounding, kept: &Relevant) -> Vec<Self> {
        let subject = |fact: FactId| ground.variables.facts[fact].variable.args.first();
        let has_subject = |it: &[FactId]| it.iter().all(|&fact| subject(fact) == subject(it[0]));
        Self::cover(ground, kept, ground.starts == Starts::Given, &has_subject)
    }

    /// A cover in which each true-or-false fact is a variable of its own.
    pub fn as_declared(ground: &Grounding, kept: &Relevant) -> Vec<Self> {
        Self::cover(ground, kept, false, &|_| false)
    }

    pub fn domain_size(&self) -> usize {
        self.facts.len() + usize::from(self.can_be_none)
    }

    fn cover(
        ground: &Grounding,
        kept: &Relevant,
        use_mutexes: bool,
        is_preferred: &dyn Fn(&[FactId]) -> bool,
    ) -> Vec<Self> {
        let variables = &ground.variables;
        let enumeration_of = |fact: &FactId| variables.enumeration_of(*fact);
        let (members, plain): (Vec<_>, Vec<_>) = FactId::all(variables.facts.len())
            .filter(|&fact| kept.variables.facts[fact] && !variables.facts[fact].is_derived)
            .partition(|fact| enumeration_of(fact).is_some());
        let proved = if use_mutexes { mutexes::groups(ground, kept, &plain) } else { Vec::new() };
        let mut is_grouped = vec![false; variables.facts.len()];
        proved.iter().flatten().for_each(|&fact| is_grouped[fact] = true);
        let mut groups = mutexes::partition(ground, proved, &plain, is_preferred);
        groups.extend(
            members.chunk_by(|a, b| enumeration_of(a) == enumeration_of(b)).map(<[_]>::to_vec),
        );
        groups.stable_sort_by_key(|group| group[0]);

        let mut variable_of = vec![None; variables.facts.len()];
        let mut view = Vec::new();
        for facts in groups {
            facts.iter().for_each(|&fact| variable_of[fact] = Some(view.len()));
            let can_be_none =
                facts.len() == 1 || !facts.iter().any(|&fact| ground.initial.facts[fact]);
            let is_remainder = facts.len() == 1 && is_grouped[facts[0]];
            view.push(Self { facts, can_be_none, is_remainder });
        }
        for effects in kept.operators.iter().map(|&id| &ground.operators[id].effects) {
            let certain_adds =
                || effects.iter().filter(|e| e.when == Cond::TRUE).flat_map(|e| &e.adds);
            for at in effects.iter().flat_map(|e| &e.deletes).filter_map(|&fact| variable_of[fact])
            {
                view[at].can_be_none = view[at].can_be_none
                    || !certain_adds().any(|&fact| variable_of[fact] == Some(at));
            }
        }
        view
    }
}
