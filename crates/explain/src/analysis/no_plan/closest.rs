//! Picks the state that came closest to the goal.

use std::cell::OnceCell;
use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::analysis::distance::{Distance, distance};
use crate::ground::{Cond, GroundEffect, Operator};
use crate::heuristics::BuiltIn;
use crate::limits::{self, Limits};
use crate::model::GroundAction;
use crate::planner::{Run, SearchRequest};
use crate::search::{NodeId, Strategy};

/// The iterations of the blind search that is run when the failed search saw few states.
const SURVEY_ITERATIONS: u64 = 5000;
/// The most tied states, and the most achievers of a goal, that are compared.
const MOST_TIES: usize = 1000;

/// The steps from the start to the closest state.
pub fn path(run: &Run) -> Vec<GroundAction> {
    // The survey is dropped, so what it reserved must not outlast this scope.
    let _scope = Limits { megabytes: usize::MAX, ..Limits::default() }.enter();
    let survey = survey(run);
    let searches = survey.iter().chain([run]).filter(|run| run.backward.is_none());
    searches.map(closest).min_by_key(|(distance, _)| *distance).unwrap_or_default().1
}

/// A backward search has no states, IDA* keeps few, and a strong heuristic gives up before it shows any.
fn survey(run: &Run) -> Option<Run> {
    let is_needed = run.backward.is_some()
        || run.search.rules().holds_one_path()
        || run.search.counters().iterations < SURVEY_ITERATIONS;
    (is_needed && limits::poll().is_ok()).then_some(())?;
    let blind = SearchRequest::plain(BuiltIn::Zero, Strategy::ASTAR);
    let mut survey = blind.start_beside(run).ok()?;
    let limits = Limits { iterations: Some(SURVEY_ITERATIONS), megabytes: 32, ..Limits::default() };
    survey.advance(&limits);
    Some(survey)
}

fn closest(run: &Run) -> (Distance, Vec<GroundAction>) {
    let nodes = run.search.nodes();
    let view = |node| run.space.layout().view(nodes.state(node));
    let goals: Vec<_> = run.space.goals().iter().flat_map(Cond::conjuncts).collect();
    let distance = |node| distance(&goals, &view(node));
    let all = || NodeId::all(nodes.len()).take_while(|_| limits::spend(1 + goals.len()).is_ok());
    let Some(least) = all().map(distance).min() else {
        return Default::default();
    };

    // On a tie, prefer the state where an achiever of a goal is nearest to applying, then the latest.
    let ties = all().filter(|&node| distance(node) == least).take(MOST_TIES);
    let writers: Vec<_> =
        goals.iter().take(MOST_TIES).map(|goal| (goal, OnceCell::new())).collect();
    let obstacles = |node: NodeId| {
        limits::poll().ok()?;
        let state = view(node);
        let lacking = writers.iter().find(|(goal, _)| !goal.holds(&state));
        let helpers = lacking.map(|(goal, found)| found.get_or_init(|| writers_of(goal, run)));
        let unmet = |helper: &&Operator| {
            helper.precondition.conjuncts().iter().filter(|part| !part.holds(&state)).count()
        };
        helpers.into_iter().flatten().map(unmet).min()
    };
    // Where a number grows without end, the latest is only the one that has gathered most.
    let age = |node| run.ignored_numbers.is_none().then_some(Reverse(node));
    let best = ties.min_by_key(|&node| (obstacles(node), age(node)));
    (least, best.map(|node| run.plan(node)).unwrap_or_default())
}

/// The operators that add or delete a fact as a goal wants it, or that change what it reads.
fn writers_of<'r>(goal: &Cond, run: &'r Run) -> Vec<&'r Operator> {
    let mut reads = FxHashSet::default();
    goal.visit_reads(&mut |read| _ = reads.insert(read));
    let helps = |effect: &GroundEffect| match goal {
        Cond::Fact(fact, true) => effect.adds.contains(fact),
        Cond::Fact(fact, false) => effect.deletes.contains(fact),
        _ => effect.writes().any(|written| reads.contains(&written)),
    };
    let operators = run.space.operators().iter().map(|&id| &run.space.ground().operators[id]);
    operators.filter(|operator| operator.effects.iter().any(helps)).take(MOST_TIES).collect()
}
