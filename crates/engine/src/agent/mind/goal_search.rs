//! One goal's search, which continues for as long as the gate rejects its plans.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::compiled::CompiledGoal;
use super::equal_cost_paths::{EqualCostPaths, Route};
use super::planning_call::GoalSearch;
use super::{
    Allowance, Body, CandidatePlan, CompiledAgent, CostModel, GoalSearchResult, PlanningCall,
};
use crate::ground::{OperatorId, Valuation};
use crate::limits::{self, Halt, Limit, Limits};
use crate::model::{GroundAction, exact};
use crate::planner::{Run, Termination};
use crate::search::NodeId;
use crate::space::{CostOverrides, ForwardSpace};

/// All that decides how a goal's search ends, apart from the gate and the clock.
#[derive(Clone, PartialEq)]
pub struct SearchInputs {
    /// Only what can matter to the goal is in it.
    start: Vec<u64>,
    cost_models: Arc<[CostModel]>,
    /// The steps that have just failed, and what the game has said.
    overrides: CostOverrides,
}

impl SearchInputs {
    pub fn new(
        goal: &CompiledGoal,
        belief: &Valuation,
        call: &PlanningCall,
        body: &mut impl Body,
    ) -> Self {
        let overrides = CostOverrides::ask(goal.space.ground(), goal.space.operators(), |step| {
            match call.blocked_steps.contains(step) {
                true => Some(f64::INFINITY),
                false => body.planning_cost(step),
            }
        });
        let start = goal.space.pack(belief);
        Self { start, cost_models: call.cost_models.clone(), overrides }
    }

    pub fn reaches_the_same_states(&self, other: &Self) -> bool {
        self.start == other.start && self.overrides.barred().eq(other.overrides.barred())
    }

    /// The cost in force. `None` if that follows from a written one that is not given.
    pub fn cost(&self, id: OperatorId, call: &GroundAction, written: Option<f64>) -> Option<f64> {
        let model = self.cost_models[call.action];
        self.overrides.of(id).or_else(|| written.or(model.measured).map(|cost| model.of(cost)))
    }

    fn space(&self, blank: &ForwardSpace) -> ForwardSpace {
        let (ground, Self { start, cost_models, overrides }) =
            (blank.ground().clone(), self.clone());
        let reprice = move |operator: OperatorId, cost| {
            let learned = || cost_models[ground.operators[operator].call.action].of(cost);
            overrides.of(operator).unwrap_or_else(learned)
        };
        blank.clone().with_packed_start(&start).with_costs(Arc::new(reprice))
    }
}

pub struct OngoingSearch {
    pub goal: usize,
    inputs: SearchInputs,
    run: Run,
    ties: EqualCostPaths,
    candidates: Vec<CandidatePlan>,
    rejected_nodes: usize,
    /// The time that it has had in earlier ticks.
    spent: Duration,
    given_up_after: Option<u64>,
}

impl OngoingSearch {
    pub fn new(goal: usize, compiled: &CompiledGoal, inputs: SearchInputs) -> Result<Self, Halt> {
        let space = Arc::new(inputs.space(&compiled.space));
        let run = Run::new(compiled.config.clone(), space, &mut ())?;
        let (ties, candidates, rejected_nodes, spent, given_up_after) = Default::default();
        Ok(Self { goal, inputs, run, ties, candidates, rejected_nodes, spent, given_up_after })
    }

    /// `None` if the tick's allowance ran out before the search's own budget did.
    pub fn advance(
        &mut self,
        call: &PlanningCall,
        compiled: &CompiledAgent,
        uses_time_budget: bool,
        allowance: &mut Allowance,
    ) -> Result<Option<GoalSearchResult>, Halt> {
        if allowance.is_spent() {
            return Ok(None);
        }
        let budget = Duration::from_secs_f64(compiled.behaviour().planning.milliseconds / 1e3);
        let time = uses_time_budget.then(|| budget.saturating_sub(self.spent));
        let (started, done) = (Instant::now(), self.run.search.finished_iterations());
        let limits = allowance.narrow(Limits { time, ..compiled.limits }, done);
        let result = self.search(call, compiled, limits)?;
        self.spent += started.elapsed();
        allowance.spend(self.run.search.finished_iterations() - done);
        let is_only_paused = match result {
            GoalSearchResult::Stopped(Limit::Iterations(_)) => {
                limits.iterations != compiled.limits.iterations
            }
            GoalSearchResult::Stopped(Limit::Time) => {
                allowance.is_spent() && !(uses_time_budget && self.spent >= budget)
            }
            _ => false,
        };
        let has_run_out =
            matches!(result, GoalSearchResult::Stopped(Limit::Iterations(_) | Limit::Time));
        let is_first = self.given_up_after.is_none() && self.candidates.is_empty();
        match &compiled.goals[self.goal].fallback {
            _ if is_only_paused => Ok(None),
            Some(quick) if has_run_out && is_first => {
                limits::poll()?;
                self.given_up_after = Some(self.run.search.counters().iterations);
                self.run = Run::new(quick.clone(), self.run.space.clone(), &mut ())?;
                (self.ties, self.spent) = Default::default();
                self.advance(call, compiled, uses_time_budget, allowance)
            }
            _ => Ok(Some(result)),
        }
    }

    fn search(
        &mut self,
        call: &PlanningCall,
        compiled: &CompiledAgent,
        limits: Limits,
    ) -> Result<GoalSearchResult, Halt> {
        let Self { goal, run, ties, candidates, rejected_nodes, .. } = self;
        let (gate, _scope) = (compiled.behaviour().gate.as_ref(), limits.enter());
        loop {
            let node = match run.advance_observed(&limits.untimed(), ties) {
                Termination::Solved(node) => node,
                Termination::Unsolvable => return Ok(GoalSearchResult::NoPlan),
                Termination::Limit(limit) => return Ok(GoalSearchResult::Stopped(limit)),
                Termination::GaveUp(cause) => return Ok(GoalSearchResult::GaveUp(cause)),
                Termination::Failed(error) => return Err(error.into()),
            };
            let mut passes = |route| {
                let plan = call.roll_out(&compiled.task, *goal, steps(run, route));
                let passes = gate.is_none_or(|gate| plan.satisfaction >= gate.accept);
                candidates.push(plan);
                passes
            };
            let own_route = run.search.nodes().path(node);
            if passes(own_route) || ties.to(node, &run.search).into_iter().any(passes) {
                return Ok(GoalSearchResult::Found);
            }
            *rejected_nodes += 1;
            run.search.reject_goal(&mut ());
            if let Err(limit) = limits::poll() {
                return Ok(GoalSearchResult::Stopped(limit));
            }
        }
    }

    pub fn finish(self, result: GoalSearchResult) -> (GoalSearch, SearchInputs) {
        let Self { goal, inputs, run, candidates, rejected_nodes, given_up_after, .. } = self;
        let (initial_h, counters) = (run.search.initial_h(), run.search.counters());
        let search = GoalSearch {
            goal,
            initial_h,
            counters,
            given_up_after,
            candidates,
            rejected_nodes,
            result,
        };
        (search, inputs)
    }
}

fn steps(Run { search, space, .. }: &Run, route: Route) -> Vec<(GroundAction, f64)> {
    let (nodes, mut before) = (search.nodes(), 0.0);
    let step = |(operator, node): (OperatorId, NodeId)| {
        let cost = exact::subtract(nodes.g(node), std::mem::replace(&mut before, nodes.g(node)));
        (space.ground().operators[operator].call.clone(), cost)
    };
    route.into_iter().map(step).collect()
}
