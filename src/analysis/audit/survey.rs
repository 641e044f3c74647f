//! Grows the state graph within a budget, and asks the heuristic about each state.

use petgraph::graph::NodeIndex;
use web_time::{Duration, Instant};

use super::Audit;
use crate::ground::{Halt, Progress};
use crate::heuristics::BuiltIn;
use crate::model::{World, round};
use crate::planner::{Limits, Run};
use crate::search::{Search, SearchRules, Status, Strategy};
use crate::space::StateGraph;

const USUAL_STATES: usize = 1_000_000;
const USUAL_TIME: Duration = Duration::from_secs(30);
/// Findings are drawn up at this many states, and again at each fourfold of it.
const FIRST_ROUND: usize = 4096;
/// Once the heuristic is refuted, more states than this would only add to the plot.
const ENOUGH_WHEN_REFUTED: usize = 250_000;
/// How many successors the scout may generate, and for how long.
const SCOUT_BUDGET: (u64, Duration) = (50_000, Duration::from_secs(3));

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub states: usize,
    pub deadline: Option<Instant>,
    pub bytes: usize,
}

impl From<Limits> for Budget {
    /// Iterations count states here. The usual budget holds unless a count or a time is given.
    fn from(limits: Limits) -> Self {
        // Finding the true costs takes as much memory again as the graph.
        let bytes = limits.megabytes << 19;
        match (limits.iterations, limits.deadline) {
            (None, None) => {
                Self { states: USUAL_STATES, deadline: Some(Instant::now() + USUAL_TIME), bytes }
            }
            (count, deadline) => {
                Self { states: count.map_or(usize::MAX, |count| count as usize), deadline, bytes }
            }
        }
    }
}

pub(super) struct Survey {
    /// Lends its space and its heuristic, and is never stepped.
    pub run: Run,
    pub start: World,
    pub states: StateGraph,
    /// For the states that have been checked, which are the first in the graph.
    pub estimates: Vec<f64>,
}

/// Takes a run of [`Audit::subject`], and the full state from which it starts.
///
/// A cancelled audit, like one out of budget, reports what it has checked. `interim` is shown
/// the findings of each round but the last.
pub fn audit(
    run: Run,
    start: World,
    budget: Budget,
    progress: &Progress,
    mut interim: impl FnMut(Audit),
) -> Result<Audit, Halt> {
    let states = StateGraph::new(&*run.space);
    let mut survey = Survey { run, start, states, estimates: Vec::new() };
    survey.scout(progress)?;
    let mut round = FIRST_ROUND;
    loop {
        let can_go_on =
            survey.grow(Budget { states: round.min(budget.states), ..budget }, progress)?;
        let audit = survey.findings();
        let is_settled = audit.overestimate.is_some() && round >= ENOUGH_WHEN_REFUTED;
        if !can_go_on || is_settled || round >= budget.states {
            return Ok(audit);
        }
        interim(audit);
        round = round.saturating_mul(4);
    }
}

impl Survey {
    /// In a large task the states near the start say nothing about overestimates, since no goal
    /// is among them. So the graph also spreads from every state of one quickly found plan.
    fn scout(&mut self, progress: &Progress) -> Result<(), Halt> {
        let guide = BuiltIn::named("hff").expect("hff is built in");
        let guide = (guide.build)(&self.run.space, progress)?;
        let rules = SearchRules { strategy: Strategy::Greedy, ..SearchRules::default() };
        let mut search = Search::new(self.run.space.clone(), guide, rules, &mut ());
        let (most, deadline) = (SCOUT_BUDGET.0, Instant::now() + SCOUT_BUDGET.1);
        while search.step(&mut ()) == Status::Searching
            && search.counters().generated < most
            && Instant::now() < deadline
            && !progress.is_cancelled()
        {}
        if let Status::Solved(goal) = search.status() {
            let path = search.nodes().path(goal);
            for &(_, node) in &path {
                self.states.intern(&*self.run.space, search.nodes().state(node));
            }
            // Whatever the budget, every state in the graph must have a way to it.
            while self.states.expanded < path.len() {
                self.states.expand_next(&*self.run.space)?;
            }
        }
        Ok(())
    }

    /// Says whether a larger count of states would let it grow further.
    fn grow(&mut self, budget: Budget, progress: &Progress) -> Result<bool, Halt> {
        loop {
            let is_late = budget.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let checked = self.estimates.len();
            progress.report(checked);
            if is_late || progress.is_cancelled() {
                return Ok(false);
            } else if checked < self.states.graph.node_count() {
                if checked >= budget.states {
                    return Ok(true);
                }
                let state = self.states.state(NodeIndex::new(checked));
                self.estimates.push(round(self.run.search.heuristic_mut().estimate(state)));
            } else if self.states.is_complete() || self.states.bytes() > budget.bytes {
                return Ok(false);
            } else {
                self.states.expand_next(&*self.run.space)?;
            }
        }
    }
}
