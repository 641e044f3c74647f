//! Ranks many changes to the start with one grounding, in which an extra action makes each.
//!
//! A change is dropped if it is irrelevant to the goal, or leaves it out of reach even when nothing
//! is deleted. The mutex groups say whether it fills a gap, or puts one thing in two places.

use ordered_float::OrderedFloat;

use super::candidates::{Candidate, Family, Fit};
use super::edit::{Edit, Setting};
use super::invariants::{added_symbols, deleted_symbols, proved_groups};
use super::trial::{Trials, estimate_work};
use crate::ground::{Cond, FactId, Grounding, VariableSlot};
use crate::heuristics::BuiltIn;
use crate::limits;
use crate::model::{
    Action, Assignment, Change, Effect, Expr, ExprKind, Role, Sort, Symbol, SymbolId, Task,
    Variable,
};
use crate::planner::{GroundTask, SearchRequest};
use crate::sort::StableSort;
use crate::space::{Space, Successors};

/// How many candidates go on unscreened, if the task is too large for this.
const MOST_UNSCREENED: usize = 20;
/// The most gaps that are filled at once.
const LARGEST_BUNDLE: usize = 24;

/// The candidates that may work, the likeliest first. Each sets one variable. With them comes one
/// that fills every gap, for a start that lacks several things.
pub fn screen(
    ground: &Grounding,
    mut candidates: Vec<Candidate>,
    trials: &mut Trials<'_>,
) -> Vec<Candidate> {
    // Whole actions may leave out of reach what overlapping ones get to.
    let split =
        ground.task.is_durative().then(|| GroundTask::new(ground.task.clone())?.with_overlap());
    let task =
        split.and_then(Result::ok).map_or_else(|| ground.task.clone(), |it| it.task().clone());
    let task = &*task;
    let Some(mut run) = trials.start(
        widened(task, &candidates),
        &SearchRequest::plain(BuiltIn::Hff, crate::search::Strategy::ASTAR),
    ) else {
        candidates.stable_sort_by_key(|it| it.fit);
        candidates.truncate(MOST_UNSCREENED);
        return candidates;
    };
    let space = run.space.clone();
    let bundle = judge_by_invariants(task, space.ground(), &mut candidates);

    let (mut successors, mut starts) = (Successors::default(), vec![None; candidates.len()]);
    let _ = space.successors(space.start(), &mut successors);
    for (edge, state) in successors.iter_mut() {
        let action = space.ground().operators[edge.operator].call.action;
        if let Some(position) = action.index().checked_sub(task.actions.len()) {
            space.complete(state);
            starts[position] = Some(&*state);
        }
    }
    let mut relevant: Vec<_> =
        candidates.into_iter().zip(starts).filter_map(|(it, start)| Some((it, start?))).collect();
    relevant.retain(|(it, _)| it.fit != Fit::BreaksInvariant);
    relevant.stable_sort_by_key(|(it, _)| it.fit);

    // If the relaxed goal was out of reach, the change that leaves most to do is nearest to the
    // root cause. If it was not, the change that brings it nearest is likeliest to matter.
    let sign =
        if ground.goals.iter().all(|goal| ground.bounds.can_hold(goal)) { 1.0 } else { -1.0 };
    let (mut hopeful, work) = (Vec::new(), estimate_work(&run));
    for (position, (candidate, start)) in relevant.into_iter().enumerate() {
        if limits::poll().is_err() || position >= MOST_UNSCREENED && trials.is_half_spent() {
            break;
        }
        trials.spend(work);
        let h = run.search.heuristic_mut().estimate(start);
        hopeful.extend((h < f64::INFINITY).then_some((candidate, OrderedFloat(sign * h))));
    }
    hopeful.stable_sort_by_key(|(candidate, h)| (candidate.fit, *h));
    hopeful.into_iter().map(|(candidate, _)| candidate).chain(bundle).collect()
}

/// The task with an action for each candidate, of which only one can be taken.
fn widened(original: &Task, candidates: &[Candidate]) -> Task {
    let (mut task, span) = (original.clone(), &original.goal.span);
    let unused = Variable::new(SymbolId::new(task.symbols.len()), &[]);
    task.symbols.push(Symbol::new("unchanged", Vec::new(), Sort::Truth, span));
    task.set_initial(unused.clone(), 1.0);
    for setting in candidates.iter().map(Candidate::setting) {
        task.symbols[setting.0.symbol].role = Role::State;
        let effect = |(variable, value): &Setting| {
            let (symbol, expr) = (variable.symbol, |kind| Expr::new(kind, span));
            let args = variable.args.iter().map(|&it| expr(ExprKind::Object(it))).collect();
            let value = expr(ExprKind::literal(task.symbols[symbol].sort, *value));
            Effect::Assign(Assignment {
                symbol,
                args,
                change: Change::Set,
                value,
                span: span.clone(),
            })
        };
        let effects = vec![effect(setting), effect(&(unused.clone(), 0.0))];
        let precondition = Expr::new(ExprKind::Read(unused.symbol, Vec::new()), span);
        task.actions.push(Action {
            precondition,
            effects,
            ..Action::new("change", Vec::new(), span)
        });
    }
    task
}

/// Corrects each atom's fit by the mutex groups that the task's own actions keep.
fn judge_by_invariants(
    task: &Task,
    wide: &Grounding,
    candidates: &mut [Candidate],
) -> Option<Candidate> {
    let (facts, is_deleted) = (&wide.variables.facts, deleted_symbols(task));
    let (groups, is_added) = (proved_groups(task, wide), added_symbols(task));
    let mut groups_of = vec![Vec::new(); facts.len()];
    for (group, members) in groups.iter().enumerate() {
        members.iter().for_each(|&fact| groups_of[fact].push(group));
    }
    let holder = |group: &Vec<FactId>| group.iter().copied().find(|&it| wide.initial.facts[it]);
    let holders: Vec<_> = groups.iter().map(holder).collect();

    let goals = wide.goals.iter().flat_map(|goal| goal.conjuncts());
    let goals: Vec<_> = goals.collect();
    let (mut is_filled, mut bundle) = (vec![false; groups.len()], Vec::<Setting>::new());
    for candidate in candidates {
        let (variable, value) = candidate.setting().clone();
        let fact = match wide.variables.slot(variable.symbol, &variable.args) {
            Some(VariableSlot::Fact(fact)) => Some(fact),
            _ => None,
        };
        let groups = fact.map_or(&[][..], |fact| &groups_of[fact]);
        let mut rivals = groups.iter().filter_map(|&group| holders[group]).peekable();
        // What no action makes can come only from the start, so a gap outweighs a chance rival.
        let is_supply =
            !is_added.contains(&variable.symbol) && groups.iter().any(|&it| holders[it].is_none());
        if rivals.peek().is_some() && !(is_supply && value == 1.0) {
            let is_place = |symbol: SymbolId| is_deleted[symbol];
            let is_meant =
                is_place(variable.symbol) && rivals.any(|it| is_place(facts[it].variable.symbol));
            candidate.fit = if is_meant { Fit::BreaksInvariant } else { Fit::Unusual };
        } else if !groups.is_empty() {
            candidate.fit = Fit::FillsGap;
        }
        let is_goal = fact.is_some_and(|it| goals.contains(&&Cond::Fact(it, true)));
        let is_taken = groups.iter().any(|&group| is_filled[group])
            || bundle.last().is_some_and(|last| last.0 == variable);
        let is_few = !groups.is_empty() || variable.args.len() < 2;
        if candidate.fit == Fit::FillsGap && is_few && !is_goal && !is_taken {
            groups.iter().for_each(|&group| is_filled[group] = true);
            bundle.push((variable, value));
        }
    }
    let is_worthwhile = (2..=LARGEST_BUNDLE).contains(&bundle.len());
    is_worthwhile.then(|| Candidate::new(Edit::Start(bundle), Family::Gaps, Fit::Neutral))
}
