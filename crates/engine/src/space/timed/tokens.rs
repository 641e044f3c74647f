//! Mutex groups that a running action belongs to because its start has taken a token: the one free
//! hand, or the place that a traveller has left.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::task::TimedTask;
use crate::ground::{Cond, FactId, Operator, OperatorId};

/// The operators that may be looked at, over all groups.
const MOST_WORK: usize = 2_000_000;

/// For the actions that `known` puts in no group.
pub fn groups(task: &TimedTask, known: &[Vec<FactId>]) -> Vec<Vec<FactId>> {
    let ground = &*task.ground;
    let mut adders = vec![Vec::new(); ground.variables.facts.len()];
    for id in OperatorId::all(ground.operators.len()) {
        added(&ground.operators[id]).for_each(|fact| adders[fact].push(id));
    }
    let (mut is_running, mut is_grouped) = (vec![false; adders.len()], vec![false; adders.len()]);
    task.activities.iter().flat_map(|it| &it.run).for_each(|run| is_running[run.fact] = true);
    known.iter().filter(|it| it.len() > 1).flatten().for_each(|&fact| is_grouped[fact] = true);

    // A group grows until each operator that adds to it takes from it.
    let mut work = 0;
    let mut grow = |seed: [FactId; 2]| {
        let mut group = IndexSet::<_, FxBuildHasher>::from_iter(seed);
        let mut next = 0;
        while let Some(&fact) = group.get_index(next) {
            for operator in adders[fact].iter().map(|&id| &ground.operators[id]) {
                work += 1;
                (work <= MOST_WORK).then_some(())?;
                if !taken(operator).any(|it| group.contains(&it)) {
                    group.insert(taken(operator).min_by_key(|&it| !is_running[it])?);
                }
            }
            next += 1;
        }
        let adds_one = |&id: &OperatorId| {
            added(&ground.operators[id]).filter(|it| group.contains(it)).count() == 1
        };
        let is_sound = group.iter().filter(|&&it| ground.initial.facts[it]).count() <= 1
            && group.iter().all(|&fact| adders[fact].iter().all(adds_one));
        is_sound.then(|| Vec::from_iter(group))
    };
    let mut found = Vec::new();
    for activity in &task.activities {
        let (Some(run), [start, ..]) = (&activity.run, &activity.operators[0][..]) else {
            continue;
        };
        let mut tokens = taken(&ground.operators[*start]).filter(|_| !is_grouped[run.fact]);
        let group = tokens.find_map(|token| grow([run.fact, token]));
        drop(tokens);
        if let Some(mut group) = group {
            group.iter().for_each(|&fact| is_grouped[fact] = true);
            group.sort_unstable();
            found.push(group);
        }
    }
    found
}

fn added(operator: &Operator) -> impl Iterator<Item = FactId> {
    operator.effects.iter().flat_map(|effect| effect.adds.iter().copied())
}

/// The facts that it needs, and is sure to delete.
fn taken(operator: &Operator) -> impl Iterator<Item = FactId> {
    let deletes = |fact: &FactId| {
        operator.effects.iter().any(|it| it.when == Cond::TRUE && it.deletes.contains(fact))
    };
    operator.required().filter(|it| it.1).map(|it| it.0).filter(deletes)
}
