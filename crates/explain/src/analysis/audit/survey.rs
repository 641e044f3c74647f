//! Grows the state graph within a budget, and asks the heuristic about each state.

use petgraph::graph::NodeIndex;
use web_time::{Duration, Instant};

use super::Audit;
use crate::heuristics::BuiltIn;
use crate::limits::{self, Halt, Limit, Limits};
use crate::model::World;
use crate::planner::{Run, SearchRequest, Termination};
use crate::search::{SearchStatus, Strategy};
use crate::space::StateGraph;

const USUAL_STATES: usize = 1_000_000;
const USUAL_TIME: Duration = Duration::from_secs(30);
/// Findings are computed at this many states, and again whenever the count has quadrupled.
const FIRST_ROUND: usize = 4096;
/// Once the heuristic is refuted, more states than this would only add to the plot.
const ENOUGH_WHEN_REFUTED: usize = 250_000;
/// How many successors the greedy search for a first plan may generate, and for how long.
const SCOUT_BUDGET: (u64, Duration) = (50_000, Duration::from_secs(3));

pub(super) struct Survey {
    /// Supplies the state space and the heuristic, and is never stepped.
    pub run: Run,
    pub start: World,
    pub states: StateGraph,
    /// For the states that have been checked, which are the first in the graph.
    pub estimates: Vec<f64>,
}

/// Takes a run of [`Audit::subject`], and the full state from which it starts.
///
/// Iterations count states here, and the usual limits hold unless a count or a time is given. At a
/// limit it reports what it has checked. `interim` is shown the findings of each round but the last.
pub fn audit(
    run: Run,
    start: World,
    limits: Limits,
    mut interim: impl FnMut(Audit),
) -> Result<Audit, Halt> {
    let (most_states, time) = match (limits.iterations, limits.time) {
        (None, None) => (USUAL_STATES, Some(USUAL_TIME)),
        (count, time) => (count.map_or(usize::MAX, |count| count as usize), time),
    };
    let started = Instant::now();
    let rest =
        || Limits { time: time.map(|time| time.saturating_sub(started.elapsed())), ..limits };
    let states = StateGraph::new(&*run.space);
    let mut survey = Survey { run, start, states, estimates: Vec::new() };
    survey.scout(rest())?;
    let mut round = FIRST_ROUND;
    loop {
        let can_go_on = survey.grow(round.min(most_states), rest())?;
        let audit = survey.findings();
        let is_settled = audit.overestimate.is_some() && round >= ENOUGH_WHEN_REFUTED;
        if !can_go_on || is_settled || round >= most_states {
            return Ok(audit);
        }
        interim(audit);
        round = round.saturating_mul(4);
    }
}

impl Survey {
    /// In a large task the states near the start say nothing about overestimates, since no goal
    /// is among them. So the graph also spreads from every state of one quickly found plan.
    fn scout(&mut self, limits: Limits) -> Result<(), Halt> {
        let time = Some(limits.time.map_or(SCOUT_BUDGET.1, |time| time.min(SCOUT_BUDGET.1)));
        let _scope = Limits { time: None, ..limits }.enter();
        let greedy = SearchRequest::plain(BuiltIn::Hff, Strategy::Greedy);
        let mut scout = match limits.within(|| greedy.start_in(self.run.space.clone())) {
            Err(Halt::Stopped(_)) => return Ok(()),
            started => started?,
        };
        let _scope = Limits { time, ..limits }.enter();
        while scout.search.counters().generated < SCOUT_BUDGET.0 {
            let iterations = Some(scout.search.counters().iterations + 1);
            let ending = scout.advance(&Limits { iterations, time: None, ..limits });
            if !matches!(ending, Termination::Limit(Limit::Iterations(_))) {
                break;
            }
        }
        let search = &scout.search;
        if let SearchStatus::Solved(goal) = search.status() {
            let path = search.nodes().path(goal);
            for &(_, node) in &path {
                self.states.intern(&*self.run.space, search.nodes().state(node));
            }
            // Whatever the budget, every state in the graph must be reachable from the start.
            while self.states.expanded < path.len() {
                self.states.expand_next(&*self.run.space)?;
            }
        }
        Ok(())
    }

    /// Says whether a larger count of states would let it grow further.
    fn grow(&mut self, most_states: usize, limits: Limits) -> Result<bool, Halt> {
        // Finding the true costs takes as much memory again as the graph.
        let most_bytes = limits.megabytes << 19;
        let _scope = Limits { megabytes: usize::MAX, ..limits }.enter();
        loop {
            let checked = self.estimates.len();
            limits::report(checked);
            if limits::poll().is_err() {
                return Ok(false);
            } else if checked < self.states.graph.node_count() {
                if checked >= most_states {
                    return Ok(true);
                }
                let state = self.states.state(NodeIndex::new(checked));
                let h = self.run.search.heuristic_mut().estimate(state);
                self.estimates.extend(limits::stopped().is_none().then_some(h));
            } else if self.states.is_complete() || self.states.bytes() > most_bytes {
                return Ok(false);
            } else {
                match self.states.expand_next(&*self.run.space) {
                    Err(Halt::Stopped(_) | Halt::GaveUp(_)) => return Ok(false),
                    expanded => expanded?,
                }
            }
        }
    }
}
