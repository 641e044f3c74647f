//! Tests a formula against the true costs once it has led to a plan, so that on a small task
//! "optimal" needs no audit. The budget is of counted work, so every host comes to the same verdict.

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::{HeuristicSpec, Run};
use crate::heuristics::Guarantee;
use crate::limits::{self, Halt};
use crate::model::exact;
use crate::search::{NodeId, SearchStatus};
use crate::source::text::{number, numbers_apart};
use crate::space::StateGraph;

/// In states, edges and the formula's reads, a few milliseconds' worth.
const MOST_WORK: usize = 60_000;
/// A read of a variable takes about this share of the work of an edge.
const READS_PER_EDGE: usize = 8;

pub(super) enum FormulaTest {
    Proved(Guarantee),
    /// With a clause on the worst state.
    Refuted(String),
    Undecided,
}

impl Run {
    /// What the heuristic claims for itself or, once there is a plan, what a test has shown of it.
    pub fn guarantee(&self) -> Guarantee {
        match self.formula_test() {
            Some(FormulaTest::Proved(guarantee)) => *guarantee,
            _ => self.search.heuristic().guarantee(),
        }
    }

    /// Where the formula breaks A*'s guarantee, if the test has found it to.
    pub fn formula_fault(&self) -> Option<String> {
        match self.formula_test()? {
            FormulaTest::Refuted(fault) => Some(fault.clone()),
            _ => None,
        }
    }

    fn formula_test(&self) -> Option<&FormulaTest> {
        let SearchStatus::Solved(goal) = self.search.status() else { return None };
        let is_due = self.config.tests_formula
            && self.config.spec.has_formula()
            && !matches!(self.config.spec, HeuristicSpec::Own(_))
            && self.search.heuristic().guarantee() != Guarantee::Consistent
            && self.timed.is_none()
            && !self.space.has_rewards();
        let test = || limits::at_most(MOST_WORK * 100, || self.test_formula(goal)).0?.ok();
        let test = || limits::lifted(test).unwrap_or(FormulaTest::Undecided);
        is_due.then(|| self.formula_test.get_or_init(test))
    }

    fn test_formula(&self, goal: NodeId) -> Result<FormulaTest, Halt> {
        let mut states = self.nearby_states(goal)?;
        let (costs, mut heuristic) = (states.costs_to_goal(), self.config.spec.build(&self.space)?);
        let (graph, mut estimates) = (&states.graph, Vec::new());
        estimates.extend(graph.node_indices().map(|it| heuristic.estimate(states.state(it))));
        let (h, cost) = (|it: NodeIndex| estimates[it.index()], |it: NodeIndex| costs[it.index()]);

        let excess = |it| ordered_float::OrderedFloat(h(it) - cost(it));
        let over = graph.node_indices().filter(|&it| h(it) > cost(it));
        if let Some(worst) = over.max_by_key(|&it| excess(it)) {
            let ([shown, real], at) = (numbers_apart(h(worst), cost(worst)), states.state(worst));
            let fault = format!(
                "h overestimates {}, giving {shown} where {real} is enough",
                self.place(at)
            );
            let is_clear = exact::is_clearly_less(cost(worst), h(worst));
            return Ok(if is_clear { FormulaTest::Refuted(fault) } else { FormulaTest::Undecided });
        }
        if let Some(goal) = graph.node_indices().find(|&it| graph[it] && h(it) < 0.0) {
            let fault = format!("h is {} at a goal, where A* needs it to be 0", number(h(goal)));
            return Ok(FormulaTest::Refuted(fault));
        }
        let mut edges = graph.edge_references();
        Ok(match states.is_complete() {
            false => FormulaTest::Undecided,
            true if edges
                .all(|it| h(it.source()) <= exact::add(it.weight().cost, h(it.target()))) =>
            {
                FormulaTest::Proved(Guarantee::Consistent)
            }
            true => FormulaTest::Proved(Guarantee::Admissible),
        })
    }

    /// All the states, or else those around the plan, from which a goal is known to be near.
    fn nearby_states(&self, goal: NodeId) -> Result<StateGraph, Halt> {
        let (mut states, nodes) = (StateGraph::new(&*self.space), self.search.nodes());
        for (_, node) in nodes.path(goal) {
            states.intern(&*self.space, nodes.state(node));
        }
        let per_state = 1 + self.config.spec.reads().len() / READS_PER_EDGE;
        let work = |it: &StateGraph| it.graph.node_count() * per_state + it.graph.edge_count();
        while !states.is_complete() && work(&states) < MOST_WORK {
            states.expand_next(&*self.space)?;
        }
        Ok(states)
    }

    fn place(&self, state: &[u64]) -> String {
        let task = &self.space.ground().task;
        let name = task.name_state(&self.space.values(state));
        name.map_or("in some state".into(), |name| format!("at {name}"))
    }
}
