//! Tests whether a map lacks a way back: a road, or its length, given in one direction only.

use std::collections::{BTreeMap, BTreeSet};

use super::lifts::TestedCause;
use crate::analysis::Cause;
use crate::analysis::repairs::{Setting, Trials, list, moves_along, place};
use crate::explain::{Phrase, Tone};
use crate::limits;
use crate::model::{GroundAction, ObjectId, Sort, SymbolId, Task, Variable};
use crate::sort::StableSort;

/// A map with more one-way roads than this was meant to have them.
const MOST_MISSING: usize = 200;

type Relation = BTreeMap<[ObjectId; 2], f64>;

/// `is_two_way` picks the maps in which other roads do lead both ways, or else the rest.
pub fn cause(task: &Task, is_two_way: bool, trials: &mut Trials<'_>) -> Option<TestedCause> {
    let mut missing = ways_back(task, is_two_way);
    (1..=MOST_MISSING).contains(&missing.len()).then_some(())?;
    let plan = trials.with_settings(&missing)?.plan.steps;
    for at in (0..missing.len()).rev() {
        let fewer = [&missing[..at], &missing[at + 1..]].concat();
        limits::poll().ok()?;
        trials.spend(task.initial.iter().count() + plan.len());
        if solves(task, &fewer, &plan) {
            missing = fewer;
        }
    }
    if missing.len() > 1 {
        trials.thin_out(&mut missing)?;
    }
    let (back, value) = missing.first()?;
    let there = Variable::new(back.symbol, &[back.args[1], back.args[0]]);
    let fault = match task.symbols[back.symbol].sort {
        Sort::Truth => Tone::Bad.of(task.show_variable(&there)) + " leads one way only",
        _ => Tone::Bad.of(task.show_variable(back)) + " has no starting value",
    };
    let text: Phrase = fault + ": with " + list(task, &missing) + " there would be a plan";
    let sentences = vec![Cause::new(text, &place(task, &(there, *value)))];
    Some(TestedCause { sentences, variable: back.clone() })
}

/// The entries that would make the maps and the tables of numbers symmetric, roads first.
fn ways_back(task: &Task, is_two_way: bool) -> Vec<Setting> {
    let changing = task.changing_symbols();
    let is_map = |&id: &SymbolId| {
        let symbol = &task.symbols[id];
        let is_travelled = || task.actions.iter().any(|action| moves_along(action, id));
        matches!(symbol.params[..], [from, to] if from == to)
            && !changing[id]
            && (symbol.sort == Sort::Number || symbol.sort == Sort::Truth && is_travelled())
    };
    let maps = SymbolId::all(task.symbols.len()).filter(is_map);
    let mut maps: BTreeMap<_, _> = maps.map(|id| (id, Relation::new())).collect();
    for (variable, value) in task.initial.iter() {
        if let Some(map) = maps.get_mut(&variable.symbol) {
            map.insert([variable.args[0], variable.args[1]], value);
        }
    }
    let mut missing = Vec::new();
    for (symbol, map) in maps {
        let has_way_back = |&[a, b]: &[ObjectId; 2]| map.contains_key(&[b, a]);
        let is_road = task.symbols[symbol].sort == Sort::Truth;
        if map.keys().any(|it| it[0] != it[1] && has_way_back(it)) == is_two_way
            && !(is_road && is_a_count(&map))
        {
            let one_way = map.iter().filter(|(pair, _)| !has_way_back(pair));
            missing
                .extend(one_way.map(|(&[a, b], &value)| (Variable::new(symbol, &[b, a]), value)));
        }
    }
    missing.stable_sort_by_key(|(it, _)| task.symbols[it.symbol].sort != Sort::Truth);
    missing
}

/// Whether it only ever leads on to one next object, as fuel levels and hours do.
fn is_a_count(map: &Relation) -> bool {
    let is_unique =
        |end: usize| BTreeSet::from_iter(map.keys().map(|it| it[end])).len() == map.len();
    map.len() > 1
        && is_unique(0)
        && is_unique(1)
        && !map.keys().any(|&[a, b]| map.contains_key(&[b, a]))
}

fn solves(task: &Task, settings: &[Setting], plan: &[GroundAction]) -> bool {
    let mut world = task.initial.clone();
    settings.iter().for_each(|(variable, value)| task.assign(&mut world, variable.clone(), *value));
    task.derive(&mut world);
    plan.iter().all(|call| task.apply(&mut world, call).is_ok()) && task.is_goal(&world)
}
