//! One goal's search, which goes on for as long as the gate turns its plans down.

use std::sync::Arc;
use std::time::Duration;

use super::deliberation::Attempt;
use super::detours::{Detours, Route};
use super::{Deliberation, Script, Verdict};
use crate::ground::OperatorId;
use crate::limits::{self, Halt, Limits};
use crate::model::GroundAction;
use crate::planner::{Run, Termination};
use crate::search::NodeId;
use crate::space::ForwardSpace;

impl Deliberation {
    pub(super) fn attempt(
        &self,
        script: &Script,
        goal: usize,
        heeds_the_clock: bool,
    ) -> Result<Attempt, Halt> {
        let (behaviour, (blank, spec)) = (script.behaviour(), &script.searches[goal]);
        let space = Arc::new(self.space(blank));
        let heuristic = spec.build(&space)?;
        let mut run = Run::new(&script.config, space, heuristic, &mut ());

        let budget = Duration::from_secs_f64(behaviour.planning.milliseconds / 1e3);
        let time = heeds_the_clock.then_some(budget);
        let _scope = Limits { time, ..script.limits }.enter();
        let (mut candidates, mut detours, mut rejected_nodes) = (Vec::new(), Detours::default(), 0);
        let verdict = loop {
            let node = match run.advance(&script.limits, &mut detours) {
                Termination::Solved(node) => node,
                Termination::Unsolvable => break Verdict::NoPlan,
                Termination::Limit(limit) => break Verdict::Stopped(limit),
                Termination::Failed(error) => return Err(error.into()),
            };
            let mut passes = |route| {
                let plan = self.try_out(&script.task, goal, steps(&run, route));
                let passes =
                    behaviour.gate.as_ref().is_none_or(|gate| plan.satisfaction >= gate.accept);
                candidates.push(plan);
                passes
            };
            if passes(run.search.nodes().path(node))
                || detours.to(node, &run.search).into_iter().any(passes)
            {
                break Verdict::Found;
            }
            rejected_nodes += 1;
            if let Err(limit) = limits::poll() {
                break Verdict::Stopped(limit);
            }
            run.search.reject_goal(&mut ());
        };
        let (initial_h, counters) = (run.search.initial_h(), run.search.counters());
        Ok(Attempt { goal, initial_h, counters, candidates, rejected_nodes, verdict })
    }

    fn space(&self, blank: &ForwardSpace) -> ForwardSpace {
        let (ground, prices, set_aside) =
            (blank.ground().clone(), self.prices.clone(), self.set_aside.clone());
        let reprice = move |operator: OperatorId, cost| {
            let call = &ground.operators[operator].call;
            if set_aside.contains(call) { f64::INFINITY } else { prices[call.action].of(cost) }
        };
        blank.clone().with_start(&self.belief).with_costs(Arc::new(reprice))
    }
}

fn steps(Run { search, space, .. }: &Run, route: Route) -> Vec<(GroundAction, f64)> {
    let (nodes, mut before) = (search.nodes(), 0.0);
    let step = |(operator, node): (OperatorId, NodeId)| {
        let cost = nodes.g(node) - std::mem::replace(&mut before, nodes.g(node));
        (space.ground().operators[operator].call.clone(), cost)
    };
    route.into_iter().map(step).collect()
}
