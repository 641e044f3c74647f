//! One goal's search, which continues for as long as the gate rejects its plans.

use std::sync::Arc;
use std::time::Duration;

use super::equal_cost_paths::{EqualCostPaths, Route};
use super::planning_call::GoalSearch;
use super::{CompiledAgent, GoalSearchResult, PlanningCall};
use crate::ground::OperatorId;
use crate::limits::{self, Halt, Limits};
use crate::model::{GroundAction, exact};
use crate::planner::{Run, Termination};
use crate::search::NodeId;
use crate::space::ForwardSpace;

impl PlanningCall {
    pub(super) fn goal_search(
        &self,
        compiled: &CompiledAgent,
        goal: usize,
        uses_time_budget: bool,
    ) -> Result<GoalSearch, Halt> {
        let (behaviour, (blank, spec)) = (compiled.behaviour(), &compiled.searches[goal]);
        let space = Arc::new(self.space(blank));
        let heuristic = spec.build(&space)?;
        let mut run = Run::new(&compiled.config, space, heuristic, &mut ());

        let budget = Duration::from_secs_f64(behaviour.planning.milliseconds / 1e3);
        let time = uses_time_budget.then_some(budget);
        let _scope = Limits { time, ..compiled.limits }.enter();
        let (mut candidates, mut ties, mut rejected_nodes) = (vec![], EqualCostPaths::default(), 0);
        let result = loop {
            let node = match run.advance(&compiled.limits, &mut ties) {
                Termination::Solved(node) => node,
                Termination::Unsolvable => break GoalSearchResult::NoPlan,
                Termination::Limit(limit) => break GoalSearchResult::Stopped(limit),
                Termination::Failed(error) => return Err(error.into()),
            };
            let mut passes = |route| {
                let plan = self.roll_out(&compiled.task, goal, steps(&run, route));
                let passes =
                    behaviour.gate.as_ref().is_none_or(|gate| plan.satisfaction >= gate.accept);
                candidates.push(plan);
                passes
            };
            let own_route = run.search.nodes().path(node);
            if passes(own_route) || ties.to(node, &run.search).into_iter().any(passes) {
                break GoalSearchResult::Found;
            }
            rejected_nodes += 1;
            if let Err(limit) = limits::poll() {
                break GoalSearchResult::Stopped(limit);
            }
            run.search.reject_goal(&mut ());
        };
        let (initial_h, counters) = (run.search.initial_h(), run.search.counters());
        Ok(GoalSearch { goal, initial_h, counters, candidates, rejected_nodes, result })
    }

    fn space(&self, blank: &ForwardSpace) -> ForwardSpace {
        let (ground, models) = (blank.ground().clone(), self.cost_models.clone());
        let blocked = self.blocked_steps.clone();
        let reprice = move |operator: OperatorId, cost| {
            let call = &ground.operators[operator].call;
            if blocked.contains(call) { f64::INFINITY } else { models[call.action].of(cost) }
        };
        blank.clone().with_start(&self.belief).with_costs(Arc::new(reprice))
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
