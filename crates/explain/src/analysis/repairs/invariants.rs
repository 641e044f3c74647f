//! The mutex groups that a model plainly means to keep, such as a robot's places.
//!
//! A mistake makes groups of its own: one coin that buys an axe or a rope puts all three in one. So
//! an atom that no action deletes is taken for an achievement, and not for one more place.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ground::{FactId, Grounding, OperatorId, Relevant};
use crate::limits;
use crate::model::{ExprKind, SymbolId, Task, Variable};
use crate::space::mutex_groups;

pub struct Invariants {
    groups: Vec<Vec<Variable>>,
    /// For each group, whether one of its atoms always holds.
    is_filled: Vec<bool>,
    groups_of: FxHashMap<Variable, Vec<usize>>,
}

impl Invariants {
    pub fn of(ground: &Grounding) -> Self {
        let (facts, is_deleted) = (&ground.variables.facts, deleted_symbols(&ground.task));
        let mut groups = proved_groups(&ground.task, ground);
        for group in &mut groups {
            group.retain(|&fact| is_deleted[facts[fact].variable.symbol]);
        }
        groups.retain(|group| group.len() > 1);
        let mut groups_of = FxHashMap::<_, Vec<_>>::default();
        let atoms =
            |group: &Vec<FactId>| group.iter().map(|&it| facts[it].variable.clone()).collect();
        let mut is_filled = Vec::from_iter(
            groups.iter().map(|it| it.iter().any(|&fact| ground.initial.facts[fact])),
        );
        let groups: Vec<Vec<_>> = groups.iter().map(atoms).collect();
        for (at, group) in groups.iter().enumerate() {
            group.iter().for_each(|atom| groups_of.entry(atom.clone()).or_default().push(at));
        }
        let around = |fact: &FactId| groups_of.get(&facts[*fact].variable).into_iter().flatten();
        for operator in ground.operators.iter().take_while(|_| limits::spend(4).is_ok()) {
            let adds = || operator.effects.iter().flat_map(|it| &it.adds).flat_map(around);
            for left in operator.effects.iter().flat_map(|it| &it.deletes).flat_map(around) {
                is_filled[*left] &= adds().any(|entered| entered == left);
            }
        }
        Self { groups, is_filled, groups_of }
    }

    fn around(&self, atom: &Variable) -> impl Iterator<Item = usize> + use<'_> {
        self.groups_of.get(atom).into_iter().flatten().copied()
    }

    /// The atoms that must not hold beside this one, some more than once.
    pub fn rivals<'a>(&'a self, atom: &'a Variable) -> impl Iterator<Item = &'a Variable> {
        self.around(atom).flat_map(|at| &self.groups[at]).filter(move |it| *it != atom)
    }

    /// Whether deleting the atom, and adding no other, would leave something nowhere.
    pub fn is_a_place(&self, atom: &Variable) -> bool {
        self.around(atom).any(|at| self.is_filled[at])
    }

    /// Whether a changed task starts with at most one atom of each group.
    pub fn hold_at_start(&self, changed: &Task) -> bool {
        let holds = |atom: &&Variable| changed.value_of(&changed.initial, atom) == 1.0;
        self.groups.iter().all(|group| group.iter().filter(holds).count() <= 1)
    }

    /// Whether the groups with atoms of a symbol are all within those `proved` of a changed task.
    /// With `is_alone`, only the atoms of that symbol count.
    pub fn survive(
        &self,
        symbol: SymbolId,
        is_alone: bool,
        changed: &Grounding,
        proved: &[Vec<FactId>],
    ) -> bool {
        let atom = |fact: &FactId| &changed.variables.facts[*fact].variable;
        let proved: Vec<FxHashSet<_>> =
            proved.iter().map(|it| it.iter().map(atom).collect()).collect();
        let mut touched = self.groups.iter().filter(|it| it.iter().any(|it| it.symbol == symbol));
        touched.all(|group| {
            limits::spend(proved.len()).is_ok()
                && proved.iter().any(|wider| {
                    group
                        .iter()
                        .all(|atom| is_alone && atom.symbol != symbol || wider.contains(atom))
                })
        })
    }
}

/// For each symbol, whether some action may make an atom of it false.
pub fn deleted_symbols(task: &Task) -> Vec<bool> {
    let mut is_deleted = vec![false; task.symbols.len()];
    for effect in task.actions.iter().flat_map(|action| action.assignments()) {
        is_deleted[effect.symbol] |= !matches!(effect.value.kind, ExprKind::Truth(true));
    }
    is_deleted
}

/// The symbols of which some action may make an atom true.
pub fn added_symbols(task: &Task) -> BTreeSet<SymbolId> {
    let effects = task.actions.iter().flat_map(|action| action.assignments());
    effects
        .filter(|it| !matches!(it.value.kind, ExprKind::Truth(false)))
        .map(|it| it.symbol)
        .collect()
}

/// The mutex groups that a task's own actions keep, in a grounding that may have more actions.
pub fn proved_groups(task: &Task, ground: &Grounding) -> Vec<Vec<FactId>> {
    if limits::poll().is_err() {
        return Vec::new();
    }
    let (facts, changing) = (&ground.variables.facts, task.changing_symbols());
    let action = |id: &OperatorId| ground.operators[*id].call.action;
    let is_own = |id: &OperatorId| action(id).index() < task.actions.len();
    let operators = OperatorId::all(ground.operators.len()).filter(is_own).collect();
    let own = Relevant { variables: ground.variables.per_variable(true), operators };
    let is_plain = |id: &FactId| {
        let fact = &facts[*id];
        fact.member.is_none()
            && !fact.is_derived
            && changing.get(fact.variable.symbol.index()) == Some(&true)
    };
    let plain = Vec::from_iter(FactId::all(facts.len()).filter(is_plain));
    let mut groups = mutex_groups(ground, &own, &plain);
    let actions = Vec::from_iter(own.operators.chunk_by(|a, b| action(a) == action(b)));
    groups.retain(|group| {
        limits::spend(group.len() + actions.len()).is_ok() && !is_vacuous(ground, &actions, group)
    });
    without_mergers(task, ground, groups)
}

/// Leaves out the groups that hold of all the parcels together only because the start has just one.
/// Such a group has another of the same predicates inside it, or else no action adds to it and
/// another cuts across it.
fn without_mergers(task: &Task, ground: &Grounding, groups: Vec<Vec<FactId>>) -> Vec<Vec<FactId>> {
    let symbol = |fact: &FactId| ground.variables.facts[*fact].variable.symbol;
    let symbols = |group: &[FactId]| BTreeSet::from_iter(group.iter().map(symbol));
    let added = added_symbols(task);
    let mut groups_of = FxHashMap::<_, Vec<_>>::default();
    for group in &groups {
        group.iter().for_each(|&fact| groups_of.entry(fact).or_default().push(group));
    }
    let is_merger = |group: &&Vec<FactId>| {
        let (members, own) = (FxHashSet::from_iter(group.iter()), symbols(group));
        groups_of[&group[0]].iter().take_while(|it| limits::spend(it.len()).is_ok()).any(|other| {
            let shared = other.iter().filter(|fact| members.contains(fact)).count();
            shared < group.len()
                && (own.is_disjoint(&added) || shared == other.len() && symbols(other) == own)
        })
    };
    groups.iter().filter(|group| !is_merger(group)).cloned().collect()
}

/// Whether a group holds only because it would keep some action from ever applying, as a group
/// may where the start lacks what that action needs.
fn is_vacuous(ground: &Grounding, actions: &[&[OperatorId]], group: &[FactId]) -> bool {
    let needs_two = |id: &OperatorId| {
        let required = ground.operators[*id].required();
        let mut members = required.filter(|(fact, holds)| *holds && group.contains(fact));
        members.next().is_some_and(|first| members.any(|other| other != first))
    };
    actions.iter().any(|calls| calls.iter().all(needs_two))
}
