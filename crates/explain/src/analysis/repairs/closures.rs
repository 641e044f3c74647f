//! Completes a static relation that was written as if the planner would infer the rest: roads
//! given one way only, or sizes given only between neighbours.

use std::collections::BTreeMap;

use petgraph::algo::is_cyclic_directed;
use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{Dfs, Walker};

use super::candidates::{Candidate, Family, Fit};
use super::edit::{Edit, Setting};
use super::settings::Start;
use crate::model::{Action, Expr, ExprKind, ObjectId, Sort, SymbolId, Variable};

/// A larger relation was generated, and has no such slips.
const MOST_PAIRS: usize = 1000;

pub fn closure(start: &Start<'_>, symbol: SymbolId) -> Option<Candidate> {
    let (task, entries) = (start.task, &start.entries[symbol]);
    let (declared, name) = (&task.symbols[symbol], &task.symbols[symbol].name);
    let [from, to] = declared.params[..] else { return None };
    (from == to && !start.changing[symbol] && entries.len() <= MOST_PAIRS).then_some(())?;
    let value = |args| task.read(&task.initial, symbol, args);
    let given: BTreeMap<_, _> = entries.iter().map(|it| ([it[0], it[1]], value(it))).collect();

    let is_map = task.actions.iter().any(|action| moves_along(action, symbol));
    let (pairs, property) = match declared.sort {
        Sort::Truth if !is_map => (transitive(&given)?, "transitive"),
        _ => (given.iter().map(|(&[a, b], &value)| ([b, a], value)).collect(), "symmetric"),
    };
    let missing = pairs.into_iter().filter(|(pair, _)| !given.contains_key(pair));
    let settings: Vec<Setting> =
        missing.map(|(it, value)| (Variable::new(symbol, &it), value)).collect();
    // A one-way road may be meant, which a gap in an order or in a table of lengths is not.
    let fit = if is_map && declared.sort == Sort::Truth { Fit::Neutral } else { Fit::FillsGap };
    (2..=MOST_PAIRS).contains(&settings.len()).then(|| Candidate {
        remark: format!(" to make `{name}` {property}"),
        has_precedent: true,
        ..Candidate::new(Edit::Start(settings), Family::Closure(symbol), fit)
    })
}

/// A new road together with its way back, on a map where every road has one.
pub fn both_ways(start: &Start<'_>, one_way: &Candidate) -> Option<Candidate> {
    let Edit::Start(settings) = &one_way.edit else { return None };
    let [(road, 1.0)] = &settings[..] else { return None };
    let [from, to] = road.args[..] else { return None };
    let (task, entries) = (start.task, &start.entries[road.symbol]);
    let declared = &task.symbols[road.symbol];
    let is_two_way = from != to
        && !start.changing[road.symbol]
        && declared.sort == Sort::Truth
        && declared.params[0] == declared.params[1]
        && (1..=MOST_PAIRS).contains(&entries.len())
        && entries.iter().all(|it| entries.contains(&[it[1], it[0]][..]))
        && task.actions.iter().any(|action| moves_along(action, road.symbol));
    let both = vec![(road.clone(), 1.0), (Variable::new(road.symbol, &[to, from]), 1.0)];
    is_two_way.then(|| Candidate {
        has_precedent: true,
        ..Candidate::new(Edit::Start(both), one_way.family, one_way.fit)
    })
}

/// `None` if the relation has a cycle, and so is no order.
fn transitive(given: &BTreeMap<[ObjectId; 2], f64>) -> Option<BTreeMap<[ObjectId; 2], f64>> {
    let graph = DiGraphMap::<_, ()>::from_edges(given.keys().map(|&[a, b]| (a, b)));
    let below = |a| Dfs::new(&graph, a).iter(&graph).skip(1).map(move |b| ([a, b], 1.0));
    (!is_cyclic_directed(&graph)).then(|| graph.nodes().flat_map(below).collect())
}

/// Whether an action takes something from one end of the relation to the other.
pub fn moves_along(action: &Action, relation: SymbolId) -> bool {
    let slot = |expr: &Expr| if let ExprKind::Param(slot) = expr.kind { Some(slot) } else { None };
    let is_written_alike = |a: usize, b: usize| {
        let effects = action.assignments();
        let place = |slot_wanted| {
            let at = move |args: &[Expr]| args.iter().position(|it| slot(it) == Some(slot_wanted));
            effects.iter().filter_map(move |it| Some((it.symbol, at(&it.args)?)))
        };
        place(a).any(|written| place(b).any(|other| other == written))
    };
    let mut moves = false;
    action.precondition.visit(&mut |part| match &part.kind {
        // An end that is no parameter is a scenario's variable, as in `road(at, place)`.
        ExprKind::Read(symbol, ends) if *symbol == relation => {
            moves |= slot(&ends[0]).zip(slot(&ends[1])).is_none_or(|(a, b)| is_written_alike(a, b));
        }
        _ => {}
    });
    moves
}
